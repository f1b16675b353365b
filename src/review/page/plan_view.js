// The plan's controls: which level, storey, sessions and layers it shows, and what the pointer is on.
/* global summary, played, kinds, make, byId, clock, momentsOf, player, PlanPainter */
/* exported PlanView */

class PlanView {
  /** In pixels: the margin round a level, and how near the pointer must be to a dot or a path. */
  static margin = 34;
  static reach = 9;

  /** @param {Plan[]} plans */
  constructor(plans) {
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("plan"));
    this.storey = /** @type {HTMLSelectElement} */ (byId("storey"));
    this.only = /** @type {HTMLSelectElement} */ (byId("only"));
    this.plan = plans[0];
    /** @type {Set<string>} */
    this.hidden = new Set();
    /** The point of the world that is in the middle, and the pixels for one of its units. */
    this.middle = [0, 0];
    this.scale = 1;
    /** A 3D level that is long from south to north is turned on its side, so that north is to the right. */
    this.isTurned = false;
    this.picture = new Image();
    this.picture.onload = () => this.draw();
    this.isDue = false;

    byId("map").hidden = false;
    this.tabs = plans.map((plan) => make("button", { onclick: () => this.show(plan) }, plan.level || "The level"));
    byId("levels").append(...(plans.length > 1 ? this.tabs : []));
    this.only.append(new Option("All sessions"), new Option("Those that finished"), new Option("Those that did not"));
    played.forEach((session) => this.only.append(new Option(session.name)));
    this.only.onchange = this.storey.onchange = () => this.draw();
    const zoom = (/** @type {string} */ label, /** @type {() => void} */ onclick) => make("button", { onclick }, label);
    byId("frame").append(
      make(
        "div",
        { className: "zoom" },
        zoom("+", () => this.zoom(1.6)),
        zoom("−", () => this.zoom(1 / 1.6)),
        zoom("Fit", () => this.fit()),
      ),
    );
    this.listen();
    this.show(this.plan);
    addEventListener("resize", () => this.fit());
  }

  sessions() {
    const chosen = this.only.selectedIndex;
    return chosen > 2 ? [played[chosen - 3]] : played.filter((each) => !chosen || each.finished === (chosen === 1));
  }

  /** @param {"paths" | "former_paths"} which */
  paths(which, sessions = this.sessions()) {
    return sessions.flatMap((session) => session[which].filter((path) => path.level === this.plan.level));
  }

  events(sessions = this.sessions()) {
    return sessions.flatMap((session) =>
      session.events.filter((event) => event.at && event.level === this.plan.level && event.kind in kinds),
    );
  }

  shownEvents() {
    return this.events().filter(({ kind, at }) => !this.hidden.has(kind) && at && this.isShown(at));
  }

  show(/** @type {Plan} */ plan) {
    this.plan = plan;
    this.tabs.forEach((tab, index) => (tab.ariaPressed = String(summary.plans[index] === plan)));
    this.picture.src = `data:image/png;base64,${plan.picture ?? ""}`;
    const storeys = plan.storeys ?? [];
    this.storey.hidden = storeys.length === 0;
    this.storey.replaceChildren(
      new Option("All storeys"),
      new Option("Storey 1"),
      ...storeys.map((z, index) => new Option(`Storey ${index + 2}, from z = ${(z + 0.1).toFixed(1)}`)),
    );

    const events = this.events(played);
    const layers = [
      ["paths", "Paths", "#fff"],
      ["heat", "Heat", "linear-gradient(90deg, #3359e6, #d9d933, #ff261a)"],
    ];
    if (this.paths("former_paths", played).length > 0) {
      layers.push(["former_paths", "Paths before the edit", "#ff9d66"]);
    }
    for (const [kind, { label, colour }] of Object.entries(kinds).reverse()) {
      const count = events.filter((event) => event.kind === kind).length;
      count && layers.push([kind, `${label} (${count})`, colour]);
    }
    layers.push(["names", "Names", "#ffd973"]);
    byId("layers").replaceChildren(
      ...layers.map(([name, label, colour]) => {
        const onchange = () => (this.hidden.delete(name) || this.hidden.add(name), this.draw());
        const swatch = make("i", {});
        swatch.style.background = colour;
        return make(
          "label",
          {},
          make("input", { type: "checkbox", checked: !this.hidden.has(name), onchange }),
          swatch,
          label,
        );
      }),
    );
    this.fit();
  }

  /** @returns {Point[]} Those that the picture must hold. */
  extremes() {
    const { plan } = this;
    /** @type {Point[]} */
    const ground = plan.size ? [[0, 0, 0], plan.size] : [...(plan.floor ?? [])];
    for (const [[x, y], [width, height]] of plan.is_flat ? (plan.walls ?? []) : []) {
      ground.push([x - width / 2, y - height / 2, 0], [x + width / 2, y + height / 2, 0]);
    }
    // A fall off the bottom of a level says nothing about its size.
    const visited = plan.heat.map(([at]) => at).concat(this.events(played).map(({ at }) => at ?? [0, 0, 0]));
    const bottom = ground.reduce((lowest, at) => Math.max(lowest, at[1]), -Infinity);
    return ground.concat(visited.filter((at) => plan.view !== "side" || ground.length === 0 || at[1] < bottom));
  }

  fit() {
    const points = this.extremes();
    const spans = [0, 1].map((axis) =>
      points.reduce(
        ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
        [Infinity, -Infinity],
      ),
    );
    const sizes = spans.map(([low, high]) => Math.max(high - low, 4 * this.plan.cell));
    this.middle = spans.map(([low, high]) => (points.length > 0 ? (low + high) / 2 : 0));
    const room = [this.canvas.clientWidth, Math.max(innerHeight * 0.76, 300)].map((size) => size - 2 * PlanView.margin);
    const scaleFor = (/** @type {number[]} */ [width, height]) =>
      Math.min(room[0] / width, room[1] / height, 48 / this.plan.cell);
    this.isTurned = !this.plan.is_flat && scaleFor([sizes[1], sizes[0]]) > 1.15 * scaleFor(sizes);
    const [across, down] = this.isTurned ? sizes.reverse() : sizes;
    this.scale = scaleFor([across, down]);
    this.canvas.style.height = `${Math.max(Math.round(down * this.scale) + 2 * PlanView.margin, 260)}px`;
    this.draw();
  }

  /** @returns {[number, number]} A move on the canvas, for one in the world and the other way round. */
  turn(/** @type {number} */ x, /** @type {number} */ y) {
    return this.isTurned ? [y, x] : [x, this.plan.is_flat ? y : -y];
  }

  /** @returns {(point: Point) => [number, number]} */
  placer() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    return (point) => {
      const [x, y] = this.turn(point[0] - this.middle[0], point[1] - this.middle[1]);
      return [width / 2 + x * this.scale, height / 2 + y * this.scale];
    };
  }

  /** The heights between which the chosen storey lies. */
  heights() {
    const starts = [-Infinity, ...(this.plan.storeys ?? []), Infinity];
    const chosen = this.storey.selectedIndex;
    return chosen > 0 ? starts.slice(chosen - 1, chosen + 1) : [-Infinity, Infinity];
  }

  isShown(/** @type {Point} */ point, [low, high] = this.heights()) {
    return point[2] + 0.05 >= low && point[2] + 0.05 < high;
  }

  draw() {
    if (!this.isDue) {
      this.isDue = true;
      requestAnimationFrame(() => this.paint());
    }
  }

  paint() {
    const { canvas, plan } = this;
    this.isDue = false;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    context.scale(devicePixelRatio, devicePixelRatio);
    const heights = this.heights();
    const painter = new PlanPainter(context, plan, this.placer(), this.scale, (point) => this.isShown(point, heights));
    const count = this.sessions().length;
    plan.view === "room" ? painter.room(this.picture) : painter.ground(heights[1], this.isTurned);
    this.hidden.has("heat") || painter.heat();
    this.hidden.has("former_paths") || painter.paths(this.paths("former_paths"), count, "#ff9d66");
    this.hidden.has("paths") || painter.paths(this.paths("paths"), count, "#fff");
    this.hidden.has("names") || painter.names();
    painter.events(this.shownEvents());
    if (!plan.is_flat) {
      painter.label(this.isTurned ? "+y →" : "+y ↑", [30, canvas.clientHeight - 18]);
    }
  }

  pan(/** @type {number} */ x, /** @type {number} */ y) {
    this.middle = this.turn(x, y).map((pixels, axis) => this.middle[axis] - pixels / this.scale);
    this.draw();
  }

  /** About a point that counts from the middle of the canvas. */
  zoom(/** @type {number} */ factor, x = 0, y = 0) {
    this.pan(-x, -y);
    this.scale *= factor;
    this.pan(x, y);
  }

  /** @returns {Moment[]} The dots under the pointer, nearest first, or else the nearest point of a path. */
  momentsAt(/** @type {number} */ x, /** @type {number} */ y) {
    const place = this.placer();
    const distance = (/** @type {?Point} */ at) => (at ? Math.hypot(place(at)[0] - x, place(at)[1] - y) : Infinity);
    const dots = this.shownEvents().filter(({ at }) => distance(at) < PlanView.reach);
    if (dots.length > 0 || this.hidden.has("paths")) {
      return momentsOf(dots.sort((a, b) => distance(a.at) - distance(b.at)));
    }
    /** @type {Moment[]} */
    let found = [];
    let nearest = PlanView.reach;
    const heights = this.heights();
    for (const session of this.sessions()) {
      for (const { points, ticks } of this.paths("paths", [session])) {
        for (let index = 1; index < points.length; ++index) {
          const [[ax, ay], [bx, by]] = [place(points[index - 1]), place(points[index])];
          const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
          const share = Math.min(Math.max(along, 0), 1);
          const off = Math.hypot(ax + (bx - ax) * share - x, ay + (by - ay) * share - y);
          if (off < nearest && this.isShown(points[index], heights)) {
            nearest = off;
            const tick = Math.round(ticks[index - 1] + (ticks[index] - ticks[index - 1]) * share);
            found = [{ session, tick, caption: "Passed here" }];
          }
        }
      }
    }
    return found;
  }

  showTip(/** @type {number} */ x, /** @type {number} */ y) {
    const [first, ...rest] = this.momentsAt(x, y);
    const tip = byId("tip");
    tip.hidden = !first;
    this.canvas.style.cursor = first ? "pointer" : "grab";
    if (first) {
      const { session, tick, caption } = first;
      const time = clock((tick * session.seconds) / Math.max(session.ticks, 1));
      tip.textContent = `${caption}\n${session.name}, at ${time}${rest.length > 0 ? `\nand ${rest.length} more` : ""}`;
      tip.style.left = `${Math.max(Math.min(x + 14, this.canvas.clientWidth - tip.offsetWidth), 0)}px`;
      tip.style.top = `${y + 16}px`;
    }
  }

  listen() {
    const { canvas } = this;
    let dragged = 0;
    let tipTimer = 0;
    canvas.onpointerdown = () => (dragged = 0);
    canvas.onpointerleave = () => (clearTimeout(tipTimer), (byId("tip").hidden = true));
    canvas.onpointermove = (event) => {
      clearTimeout(tipTimer);
      if (event.buttons === 0) {
        tipTimer = setTimeout(() => this.showTip(event.offsetX, event.offsetY), 30);
      } else {
        dragged += Math.hypot(event.movementX, event.movementY);
        this.pan(event.movementX, event.movementY);
      }
    };
    canvas.onclick = (event) => dragged < 5 && player.watch(this.momentsAt(event.offsetX, event.offsetY));
    canvas.addEventListener(
      "wheel",
      (event) => {
        if (event.ctrlKey) {
          event.preventDefault();
          const factor = Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100);
          this.zoom(factor, event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
        }
      },
      { passive: false },
    );
  }
}
