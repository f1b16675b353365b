// The question whether a tester's play may be sent, and the box for a note. host/feedback.cpp does the sending.
/* global tickyard, element, remark, download */
/* exported FeedbackDialogs */

/**
 * @typedef {object} FeedbackState
 * @property {string} collector
 * @property {boolean} must_ask
 * @property {boolean} sending
 * @property {boolean} undelivered
 * @property {string} explanation
 */

class FeedbackDialogs {
  constructor() {
    this.consent = /** @type {HTMLDialogElement} */ (element("consent"));
    this.note = /** @type {HTMLDialogElement} */ (element("note"));
    this.text = /** @type {HTMLTextAreaElement} */ (element("note-text"));
    this.sending = /** @type {HTMLInputElement} */ (element("sending"));
    /** A dialog is closed a moment before it says so. */
    this.isAsking = false;

    this.consent.addEventListener("close", () => {
      this.update({ consent: this.consent.returnValue === "yes" });
      this.isAsking = false;
    });
    this.note.addEventListener("close", () => {
      if (this.note.returnValue === "done") {
        this.update({ consent: this.sending.checked, note: this.text.value.trim() });
        this.text.value = "";
      }
    });
    // To stop counts at once, but to begin only with Send.
    this.sending.onchange = () => this.update(this.sending.checked ? {} : { consent: false });
    element("feedback").onclick = () => {
      this.sending.checked = this.update().sending;
      this.show(this.note);
    };

    // A phone may end a hidden page without a word.
    const leave = () => tickyard.status().playing && tickyard.call("feedback", { leaving: true });
    addEventListener("pagehide", leave);
    document.addEventListener("visibilitychange", leave);
  }

  /** @param {HTMLDialogElement} dialog */
  show(dialog) {
    document.exitPointerLock?.();
    dialog.returnValue = "";
    dialog.showModal();
    this.update();
  }

  /** A few times a second, and for whatever the tester asks. */
  update(request = {}) {
    /** @type {FeedbackState} */
    const state = tickyard.call("feedback", request);
    if (state.undelivered) {
      download(tickyard.call("replay"));
      remark("A file has been saved. Please send it to the game's author");
    }
    if (state.must_ask && !this.isAsking) {
      this.isAsking = true;
      this.show(this.consent);
    }
    const open = [this.consent, this.note].find((dialog) => dialog.open);
    const write = (/** @type {Element | null} */ place, /** @type {string} */ text) =>
      place && place.textContent !== text && (place.textContent = text);
    if (open) {
      write(open.querySelector(".explanation"), state.explanation);
      write(element("collector"), state.collector);
      write(element("note-done"), this.sending.checked ? "Send" : "Save a file");
      /** @type {HTMLElement} */ (this.sending.parentElement).hidden = !state.collector;
    }
    return state;
  }
}
