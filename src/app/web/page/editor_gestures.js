// Fingers in the visual editor. One is the mouse's left button, two are its right button, and a pinch is its wheel.
/* global tickyard, stage, canvas */
/* exported EditorGestures */

/** @typedef {{ clientX: number, clientY: number }} FingerPlace */

class EditorGestures {
  /** In CSS pixels. Until the first finger has moved this far, it presses nothing, since a second may follow it. */
  static slop = 6;
  /** How much a pinch widens for one notch of the wheel. A room is zoomed by just this much. */
  static widthPerNotch = 1.2;
  /** What SDL takes for one notch. */
  static pixelsPerNotch = 100;

  constructor() {
    /** @type {Map<number, FingerPlace>} */
    this.fingers = new Map();
    /**
     * It is "spent" from when one of two fingers lifts until the other does.
     * @type {"waiting" | "dragging" | "looking" | "spent"}
     */
    this.phase = "waiting";
    /** @type {(handle: (event: PointerEvent) => void) => (event: PointerEvent) => void} */
    const ifFollowed = (handle) => (event) => this.fingers.has(event.pointerId) && handle.call(this, event);
    stage.addEventListener("pointerdown", (event) => this.press(event), true);
    canvas.addEventListener("pointermove", ifFollowed(this.move));
    canvas.addEventListener("pointerup", ifFollowed(this.lift));
    canvas.addEventListener("pointercancel", ifFollowed(this.lift));
  }

  /**
   * @param {"move" | "down" | "up"} what
   * @param {FingerPlace} place
   */
  static mouse(what, { clientX, clientY }, button = 0) {
    for (const type of new Set(["mousemove", `mouse${what}`])) {
      canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY, button, bubbles: true }));
    }
  }

  /** @type {(a: FingerPlace, b: FingerPlace) => number} */
  static distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  /** The middle between two fingers, and how far apart they are. */
  get pair() {
    const [a, b] = this.fingers.values();
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    return { middle, width: Math.max(EditorGestures.distance(a, b), 1) };
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.target !== canvas || event.pointerType !== "touch" || !tickyard.status().editing) {
      return;
    }
    // The game's own touch controls must not follow this finger too.
    event.stopPropagation();
    canvas.focus();
    if (this.fingers.size === 0) {
      this.fingers.set(event.pointerId, event);
      this.phase = "waiting";
    } else if (this.phase === "waiting") {
      this.fingers.set(event.pointerId, event);
      this.phase = "looking";
      EditorGestures.mouse("down", this.pair.middle, 2);
    }
  }

  /** @param {PointerEvent} event */
  move(event) {
    const before = this.fingers.get(event.pointerId) ?? event;
    if (this.phase === "waiting" && EditorGestures.distance(before, event) > EditorGestures.slop) {
      this.phase = "dragging";
      EditorGestures.mouse("down", before);
    }
    if (this.phase === "dragging") {
      EditorGestures.mouse("move", event);
    } else if (this.phase === "looking") {
      const widthBefore = this.pair.width;
      this.fingers.set(event.pointerId, event);
      const { middle, width } = this.pair;
      const notches = Math.log(width / widthBefore) / Math.log(EditorGestures.widthPerNotch);
      EditorGestures.mouse("move", middle);
      canvas.dispatchEvent(new WheelEvent("wheel", { ...middle, deltaY: -notches * EditorGestures.pixelsPerNotch }));
    }
  }

  /** @param {PointerEvent} event */
  lift(event) {
    if (this.phase === "waiting" && event.type === "pointerup") {
      EditorGestures.mouse("down", event);
      EditorGestures.mouse("up", event);
    } else if (this.phase === "dragging") {
      EditorGestures.mouse("up", event);
    } else if (this.phase === "looking") {
      EditorGestures.mouse("up", this.pair.middle, 2);
    }
    this.phase = "spent";
    this.fingers.delete(event.pointerId);
  }
}
