// Plays moments in a dialog. The engine is a page of its own, which is started in a frame at the first click.
/* global make, byId, clock */
/* exported player */

class Player {
  /** It begins this long before a moment, to show what led to it. */
  static leadSeconds = 3;

  constructor() {
    this.dialog = /** @type {HTMLDialogElement} */ (byId("watching"));
    /** @type {Moment[]} */
    this.moments = [];
    this.index = 0;
    /** @type {Promise<typeof tickyard> | null} */
    this.engine = null;
    byId("previous").onclick = () => this.play(this.index - 1);
    byId("next").onclick = () => this.play(this.index + 1);
    byId("again").onclick = () => this.play(this.index);
    byId("close").onclick = () => this.dialog.close();
    this.dialog.onclose = () => {
      byId("screen").replaceChildren();
      this.engine = null;
    };
  }

  /** Previous and Next go through the list. */
  watch(/** @type {Moment[]} */ moments, first = 0) {
    if (moments.length > 0) {
      this.moments = moments;
      this.dialog.showModal();
      this.play(first);
    }
  }

  /** @returns {Promise<typeof tickyard>} */
  startEngine(/** @type {string} */ page) {
    const frame = make("iframe", { title: "The game", srcdoc: `<!doctype html>${page}`, allow: "fullscreen" });
    byId("screen").replaceChildren(frame);
    return new Promise((resolve) => {
      frame.addEventListener("ready", () => {
        frame.contentWindow?.addEventListener(
          "keydown",
          (event) => event.key === "Escape" && this.dialog.close(),
          true,
        );
        resolve(/** @type {any} */ (frame.contentWindow).tickyard);
      });
    });
  }

  async play(/** @type {number} */ index) {
    const moment = this.moments[(this.index = index)];
    const { session, tick, caption } = moment;
    const tickSeconds = session.seconds / Math.max(session.ticks, 1);
    byId("caption").replaceChildren(make("bdi", {}, caption), ` · ${session.name}, at ${clock(tick * tickSeconds)}`);
    byId("place").textContent = `${index + 1} of ${this.moments.length}`;
    /** @type {HTMLButtonElement} */ (byId("previous")).disabled = index === 0;
    /** @type {HTMLButtonElement} */ (byId("next")).disabled = index === this.moments.length - 1;
    byId("trouble").textContent = "";
    try {
      const page = this.engine ? "started" : byId("player").innerHTML;
      if (!page || !session.tape) {
        throw new Error(`This report cannot play that session. Run tickyard play on it, and go to tick ${tick}.`);
      }
      const engine = await (this.engine ??= this.startEngine(page));
      if (engine.games.length > 0 && this.moments[this.index] === moment) {
        const tape = `${engine.games[0].folder}/session.tape`;
        engine.write(
          tape,
          Uint8Array.from(atob(session.tape), (letter) => letter.charCodeAt(0)),
        );
        const lead = tickSeconds > 0 ? Math.round(Player.leadSeconds / tickSeconds) : 0;
        engine.call("watch_tape", { tape, tick: Math.max(tick - lead, 0) });
      }
    } catch (error) {
      byId("trouble").textContent = /** @type {Error} */ (error).message;
    }
  }
}

const player = new Player();
