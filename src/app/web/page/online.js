/**
 * The dialog for hosting and joining, and links that end in `join=CODE&relay=URL`.
 * @param {string} usualRelay
 */
function setUpOnline(usualRelay) {
  const dialog = element("meeting");
  const { relay, code, players, fault } = dialog.querySelector("form").elements;
  relay.value = usualRelay;

  const meet = (/** @type {number} */ seats) => {
    try {
      if (location.protocol === "https:" && /^ws:\/\/(?!localhost\b|127\.)/i.test(relay.value.trim())) {
        throw new Error("This page came by https, so the browser allows only a relay that starts with wss://");
      }
      const game = tickyard.games.length > 1 ? `game=${encodeURIComponent(tickyard.game.name)}&` : "";
      const link = `${location.href.split("#")[0]}#${game}`;
      tickyard.call("meet", { relay: relay.value.trim(), code: code.value.trim(), players: seats, link });
      dialog.close();
    } catch (error) {
      fault.value = error.message;
      dialog.open || dialog.showModal();
    }
  };

  dialog.onsubmit = (event) => {
    event.preventDefault();
    const choice = event.submitter.value;
    choice === "cancel" ? dialog.close() : meet(choice === "host" ? Number(players.value) : 0);
  };
  element("online").onclick = () => {
    fault.value = "";
    if (tickyard.status().online) {
      tickyard.call("leave");
      location.hash = location.hash.replace(/&?(join|relay)=[^&]*/g, "");
    } else {
      dialog.showModal();
    }
  };

  const followLink = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    if (link.has("join")) {
      code.value = link.get("join");
      relay.value = link.get("relay") ?? usualRelay;
      meet(0);
    }
  };
  addEventListener("hashchange", followLink);
  followLink();
}
