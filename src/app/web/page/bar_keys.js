// Lets a keyboard reach the bar under the game, which otherwise keeps every key.
/* global tickyard, element, canvas, stage, pressWindowKey, sendKey */
/* exported setUpBarKeys */

function setUpBarKeys() {
  // If SDL does not see a Tab, the browser moves the focus. A game that uses Tab still gives up Shift+Tab.
  stage.addEventListener(
    "keydown",
    (event) => {
      if (event.target === canvas && event.key === "Tab" && !event.ctrlKey && !event.altKey) {
        const { wants_tab: wantsTab, typing, editing } = tickyard.status();
        if (!wantsTab) {
          event.stopPropagation();
        } else if (event.shiftKey && !typing && !editing) {
          event.stopPropagation();
          event.preventDefault();
          (tickyard.game.release ? element("more") : element("help")).focus();
        }
      }
    },
    true,
  );

  for (const bar of [element("tools"), element("more"), element("targets")]) {
    bar.addEventListener("keydown", (event) => event.key === "Escape" && canvas.focus());
  }

  const rewind = element("rewind");
  const presses = (/** @type {KeyboardEvent} */ event) => event.key === " " || event.key === "Enter";
  rewind.onkeydown = (event) => void (presses(event) && !event.repeat && pressWindowKey("KeyR"));
  rewind.onkeyup = rewind.onblur = () => sendKey("KeyR", false);
}
