/** Sticks and buttons for the controls that a game has, and a finger on the picture as the mouse. */
class TouchControls {
  static degreesPerPixel = 0.3;
  /** How long a press is, ms, that in an adventure looks at a thing. */
  static longPress = 450;

  constructor() {
    this.state = { left: [0, 0], right: [0, 0], buttons: 0, actions: {} };
    this.status = {};
    this.layout = "";
    this.used = matchMedia("(pointer: coarse)").matches;
    addEventListener("pointerdown", (event) => (this.used ||= event.pointerType === "touch"), true);
    addEventListener("keydown", (event) => (this.used &&= !event.isTrusted || event.target !== canvas), true);
    // SDL would make a mouse of the first finger down, which is usually on a stick.
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      const hide = (/** @type {Event} */ event) => {
        if (event.target === canvas) {
          event.preventDefault();
          event.stopPropagation();
        }
      };
      addEventListener(type, hide, { capture: true, passive: false });
    }
    this.watchStick("left");
    this.watchStick("right");
    this.watchPicture();
  }

  /**
   * Follows one finger at a time on an element, wherever it then goes.
   * @param {HTMLElement} target
   * @param {(event: PointerEvent, phase: "down" | "move" | "up") => void} follow
   */
  static track(target, follow) {
    let finger = null;
    target.addEventListener("pointerdown", (event) => {
      if (finger === null && (target !== canvas || event.pointerType === "touch")) {
        finger = event.pointerId;
        target.setPointerCapture(finger);
        follow(event, "down");
      }
    });
    target.addEventListener("pointermove", (event) => event.pointerId === finger && follow(event, "move"));
    for (const type of ["pointerup", "pointercancel"]) {
      target.addEventListener(type, (event) => {
        if (event.pointerId === finger) {
          finger = null;
          follow(event, "up");
        }
      });
    }
  }

  send(look = [0, 0]) {
    if (this.status.playing && this.used) {
      tickyard.call("touch", { ...this.state, look });
    }
  }

  /** @param {"left" | "right"} side */
  watchStick(side) {
    const stick = element(side);
    TouchControls.track(stick, (event, phase) => {
      const box = stick.getBoundingClientRect();
      const reach = box.width * 0.36;
      const x = (event.clientX - box.left - box.width / 2) / reach;
      const y = (box.top + box.height / 2 - event.clientY) / reach;
      const scale = phase === "up" ? 0 : 1 / Math.max(Math.hypot(x, y), 1);
      this.state[side] = [x * scale, y * scale];
      stick.firstElementChild.style.translate = `${x * scale * reach}px ${-y * scale * reach}px`;
      this.send();
    });
  }

  watchPicture() {
    let first, last, looking;
    const mouse = (type, { clientX, clientY }, button = 0) =>
      canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY, button, bubbles: true }));
    TouchControls.track(canvas, (event, phase) => {
      if (phase === "down") {
        canvas.focus();
        first = last = event;
        looking = this.status.playing && !this.status.points;
      }
      if (this.status.help) {
        phase === "up" && tapKey("F1");
      } else if (looking) {
        const turn = [event.clientX - last.clientX, last.clientY - event.clientY];
        this.send(turn.map((pixels) => pixels * TouchControls.degreesPerPixel));
      } else if (this.status.kind === "adventure" && !this.status.paused) {
        const button = event.timeStamp - first.timeStamp > TouchControls.longPress ? 2 : 0;
        for (const type of phase === "up" ? ["mousemove", "mousedown", "mouseup"] : ["mousemove"]) {
          mouse(type, event, button);
        }
      } else {
        mouse("mousemove", event);
        phase !== "move" && mouse(`mouse${phase}`, event);
      }
      last = event;
    });
  }

  /** It shows the control's key too, since that is what the game's own hints name. */
  makeButton({ bit, name: own, key, action }) {
    const button = document.createElement("button");
    const name = document.createElement("b");
    name.textContent = key.split(" or ")[0];
    const words = action.replace(/^inputs.*\.|^hold to |\b(the|an?) /g, "").replace(", or else", " or");
    button.append(words.split(/[;:,(]/)[0].split(" ").slice(0, 3).join(" "), name);
    button.tabIndex = -1;
    TouchControls.track(button, (_, phase) => {
      button.classList.toggle("held", phase !== "up");
      if (own) {
        this.state.actions[own] = phase !== "up";
      } else {
        this.state.buttons = phase === "up" ? this.state.buttons & ~(1 << bit) : this.state.buttons | (1 << bit);
      }
      this.send();
    });
    return button;
  }

  update(status) {
    if (status.in_menu && !this.status.in_menu) {
      // A menu hides the controls, and a hidden control never hears its finger lift.
      this.state = { left: [0, 0], right: [0, 0], buttons: 0, actions: {} };
      this.layout = "";
    }
    this.status = status;
    stage.classList.toggle("touched", this.used);
    // An adventure is played by pointing alone.
    element("touch").hidden = !this.used || !status.playing || status.kind === "adventure" || status.in_menu || status.editing;
    // They keep their room, so that the picture keeps its size.
    element("touch").classList.toggle("resting", status.help || status.paused);
    const controls = status.controls ?? [];
    const has = (/** @type {string} */ kind) => controls.some((control) => control.kind === kind);
    element("left").hidden = !has("left");
    element("right").hidden = !has("right") || status.pointer || !status.mouse_points;
    if (this.layout !== JSON.stringify(controls)) {
      this.layout = JSON.stringify(controls);
      this.state.buttons = 0;
      this.state.actions = {};
      element("buttons").replaceChildren(...controls.filter(({ kind }) => kind === "button").map(this.makeButton, this));
      this.send();
    }
  }
}
