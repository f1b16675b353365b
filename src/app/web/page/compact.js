// The page on a small screen or under fingers: buttons for what is too small to tap in the picture, and help for touch.
/* global tickyard, element, stage, tapKey */
/* exported CompactLayout */

class CompactLayout {
  /** In CSS pixels. A narrower stage is laid out as a phone's, even for a mouse. */
  static widestPhone = 500;

  constructor() {
    this.help = /** @type {HTMLDialogElement} */ (element("touch-help"));
    this.listed = "";
    element("help").onclick = () => {
      const status = tickyard.status();
      stage.classList.contains("touched") && !status.editing ? this.showHelp(status) : tapKey("F1");
    };
    // The keys stay with the game.
    element("targets").onmousedown = (event) => event.preventDefault();
  }

  get isOn() {
    return stage.classList.contains("touched") || stage.clientWidth < CompactLayout.widestPhone;
  }

  /** @param {PageStatus} status */
  update(status) {
    const targets = (this.isOn && status.targets) || [];
    const [width, height] = status.picture ?? [0, 0];
    stage.classList.toggle("compact", this.isOn);
    stage.classList.toggle("sideways", stage.clientWidth > stage.clientHeight);
    stage.classList.toggle("flat", width > 0);
    // An adventure has no targets during a cutscene, and its picture must not jump.
    stage.classList.toggle("listing", targets.length > 0 || (this.isOn && status.kind === "adventure" && width > 0));
    stage.style.setProperty("--aspect", String(width > 0 ? width / height : 16 / 9));
    if (this.listed !== JSON.stringify(targets)) {
      this.listed = JSON.stringify(targets);
      element("targets").replaceChildren(...targets.map(CompactLayout.elementOf));
    }
    if (status.typing) {
      CompactLayout.askForField();
    }
  }

  /** A phone's keyboard does not open for a field that is drawn in the picture, but it does for the browser's box. */
  static askForField() {
    const before = tickyard.call("take_clicked_field");
    const text = typeof before === "string" && stage.classList.contains("touched") ? prompt("", before) : null;
    if (text !== null) {
      tickyard.call("fill_field", { text });
    }
  }

  /** @param {TapTarget} target */
  static elementOf({ label, pointer, state, swatch }) {
    if (state === "caption") {
      return Object.assign(document.createElement("p"), { textContent: label });
    }
    const button = Object.assign(document.createElement("button"), {
      textContent: label,
      disabled: state === "disabled",
      ariaPressed: String(state === "chosen"),
      onclick: () => tickyard.call("tap", { pointer }),
    });
    button.classList.toggle("swatch", swatch !== "");
    button.style.setProperty("--swatch", swatch);
    return button;
  }

  /** @param {PageStatus} status */
  showHelp(status) {
    const sticks = { left: "The left stick", right: status.mouse_points ? "The right stick" : "Drag on the picture" };
    const controls = status.controls.map(({ kind, key, action }) => [
      kind === "button" ? `The button marked ${key.split(" or ")[0]}` : sticks[kind],
      action,
    ]);
    const adventure = [
      ["Tap the picture", "walk there, or use what is there"],
      ["Press and hold", "look at a thing"],
      ["Tap a verb or an item", "use it on what you tap next"],
    ];
    const rows = status.kind === "adventure" ? adventure : controls;
    if (status.pointer && status.kind !== "adventure") {
      rows.unshift(["Tap or drag on the picture", "point and click, as with a mouse"]);
    }
    if (!tickyard.game.release) {
      rows.push(["Hold Rewind", "turn time back"]);
    }
    const cell = (/** @type {string} */ textContent, /** @type {number} */ column) =>
      Object.assign(document.createElement(column === 0 ? "dt" : "dd"), { textContent });
    element("touch-rows").replaceChildren(...rows.flatMap((row) => row.map(cell)));
    this.help.showModal();
  }
}
