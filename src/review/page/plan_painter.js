// Draws one level on a canvas: its ground, and what the testers did there.
/* global summary, kinds, make */
/* exported PlanPainter */

/** From the least time to the most. The window has the same. */
const heatColours = ["#3359e64d", "#26b3bf61", "#d9d93373", "#ff8c1a85", "#ff261a99"];

class PlanPainter {
  static mostStrokedPoints = 30_000;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Plan} plan
   * @param {(point: Point) => [number, number]} place From the world to the canvas.
   * @param {number} scale Pixels for one of the world's units.
   * @param {(point: Point) => boolean} isShown Whether it is on the chosen storey.
   */
  constructor(context, plan, place, scale, isShown) {
    this.context = context;
    this.plan = plan;
    this.place = place;
    this.scale = scale;
    this.isShown = isShown;
    /** @type {[number, number, number][]} The middle and the half width of each label so far. */
    this.labelled = [];
  }

  square(/** @type {Point} */ at, /** @type {number} */ side, /** @type {string} */ colour) {
    const [x, y] = this.place(at).map((value) => value - (side * this.scale) / 2);
    const size = (/** @type {number} */ start) => Math.round(start + side * this.scale) - Math.round(start) || 1;
    this.context.fillStyle = colour;
    this.context.fillRect(Math.round(x), Math.round(y), size(x), size(y));
  }

  /** Where labels crowd, only the first is drawn. */
  label(/** @type {string} */ text, /** @type {[number, number]} */ [x, y], colour = "#c9d2e3") {
    const { context } = this;
    Object.assign(context, { font: "12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    const half = context.measureText(text).width / 2 + 4;
    if (
      text.length > 1 &&
      !this.labelled.some(([ox, oy, other]) => Math.abs(x - ox) < half + other && Math.abs(y - oy) < 16)
    ) {
      this.labelled.push([x, y, half]);
      context.fillStyle = "#0b0d13cc";
      context.fillRect(x - half, y - 8, 2 * half, 16);
      context.fillStyle = colour;
      context.fillText(text, x, y + 0.5);
    }
  }

  dot(/** @type {Point} */ at, /** @type {number} */ radius, /** @type {string} */ colour) {
    const { context } = this;
    context.beginPath();
    context.arc(...this.place(at), radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: colour, strokeStyle: "#000c", lineWidth: 1.2 });
    context.fill();
    context.stroke();
  }

  line(/** @type {Point[]} */ points, /** @type {string} */ colour, width = 1.3) {
    const { context } = this;
    context.beginPath();
    points.forEach((point, index) => {
      const isJoined = index > 0 && (this.isShown(point) || this.isShown(points[index - 1]));
      isJoined ? context.lineTo(...this.place(point)) : context.moveTo(...this.place(point));
    });
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    context.stroke();
  }

  /** @param {HTMLImageElement} [picture] */
  room(picture) {
    const { context, plan, scale } = this;
    const [width, height] = plan.size ?? [0, 0];
    context.fillStyle = "#232838";
    context.fillRect(...this.place([0, 0, 0]), width * scale, height * scale);
    if (picture?.naturalWidth) {
      context.globalAlpha = 0.6;
      context.drawImage(picture, ...this.place([0, 0, 0]), width * scale, height * scale);
      context.globalAlpha = 1;
    }
    plan.borders?.forEach((border) => this.line(border, "#8fa0c880"));
    for (const [, corner, size] of plan.things ?? []) {
      Object.assign(context, { strokeStyle: "#c9d2e366", lineWidth: 1 });
      context.strokeRect(...this.place(corner), size[0] * scale, size[1] * scale);
    }
  }

  /** In 3D, higher is lighter. */
  ground(/** @type {number} */ ceiling, /** @type {boolean} */ isTurned) {
    const { context, plan, scale } = this;
    const floor = (plan.view === "side" ? [] : (plan.floor ?? [])).filter((at) => at[2] < ceiling);
    floor.sort((a, b) => a[2] - b[2]);
    const [low, high] = [floor[0]?.[2] ?? 0, floor.at(-1)?.[2] ?? 0];
    const side = plan.floor_size ?? 1;
    for (const at of floor) {
      const light = this.isShown(at) ? 22 + 20 * Math.sqrt((at[2] - low) / (high - low + 1)) : 13;
      // One that is off the grid stands for a ledge that is narrower than a cell.
      const isNarrow = !plan.is_flat && [0, 1].some((axis) => Math.abs(Math.abs((at[axis] / side) % 1) - 0.5) > 0.02);
      this.square(at, isNarrow ? 0.3 : side, `hsl(224 14% ${light}%)`);
    }
    context.fillStyle = plan.is_flat ? "#4a5169" : "#aab3c7";
    for (const [at, size, angle] of plan.walls ?? []) {
      if (this.isShown([at[0], at[1], at[2] + 0.5])) {
        const [width, height] = [Math.max(size[0] * scale + 0.6, 2), Math.max(size[1] * scale + 0.6, 2)];
        context.save();
        context.translate(...this.place(at));
        context.rotate(((plan.is_flat ? angle : (isTurned ? 90 : 0) - angle) * Math.PI) / 180);
        context.fillRect(-width / 2, -height / 2, width, height);
        context.restore();
      }
    }
  }

  heat() {
    const most = this.plan.heat.reduce((greatest, [, seconds]) => Math.max(greatest, seconds), 1e-6);
    for (const [at, seconds] of this.plan.heat.filter(([at]) => this.isShown(at))) {
      const rank = Math.min(Math.floor(6 * Math.sqrt(seconds / most)), heatColours.length - 1);
      this.square(at, this.plan.cell, heatColours[rank]);
    }
  }

  /** The more there are, the fainter each one is. */
  paths(/** @type {Path[]} */ paths, /** @type {number} */ sessionCount, /** @type {string} */ colour) {
    if (paths.reduce((sum, path) => sum + path.points.length, 0) > PlanPainter.mostStrokedPoints) {
      this.density(paths, colour);
      return;
    }
    this.context.globalAlpha = Math.min(Math.max(1.3 / Math.sqrt(sessionCount), 0.04), 0.85);
    paths.forEach((path) => this.line(path.points, colour));
    this.context.globalAlpha = 1;
  }

  /** Counts the paths through each pixel. So many strokes would take many seconds, and hide the heat under them. */
  density(/** @type {Path[]} */ paths, /** @type {string} */ colour) {
    const { clientWidth: width, clientHeight: height } = this.context.canvas;
    const counts = new Uint32Array(width * height);
    for (const { points } of paths) {
      let [ax, ay] = this.place(points[0] ?? [0, 0, 0]);
      for (const point of points) {
        const [bx, by] = this.place(point);
        const isOutside =
          Math.max(ax, bx) < 0 || Math.min(ax, bx) > width || Math.max(ay, by) < 0 || Math.min(ay, by) > height;
        const steps = isOutside || !this.isShown(point) ? 0 : Math.min(Math.ceil(Math.hypot(bx - ax, by - ay)), 4000);
        for (let step = 0; step < steps; ++step) {
          const x = Math.floor(ax + ((bx - ax) * step) / steps);
          const y = Math.floor(ay + ((by - ay) * step) / steps);
          x >= 0 && x < width && y >= 0 && y < height && ++counts[y * width + x];
        }
        [ax, ay] = [bx, by];
      }
    }
    const most = counts.reduce((greatest, count) => Math.max(greatest, count), 1);
    const image = new ImageData(width, height);
    counts.forEach((count, pixel) => (image.data[4 * pixel + 3] = count && 14 + 220 * (count / most) ** 0.6));
    const layer = /** @type {CanvasRenderingContext2D} */ (make("canvas", { width, height }).getContext("2d"));
    layer.putImageData(image, 0, 0);
    Object.assign(layer, { globalCompositeOperation: "source-in", fillStyle: colour }).fillRect(0, 0, width, height);
    this.context.drawImage(layer.canvas, 0, 0);
  }

  events(/** @type {PlayEvent[]} */ events) {
    for (const [kind, { colour }] of Object.entries(kinds)) {
      const own = events.filter((event) => event.kind === kind);
      own.forEach(
        ({ at }) => at && (own.length > 500 ? this.square(at, 2.5 / this.scale, colour) : this.dot(at, 4.5, colour)),
      );
    }
  }

  names() {
    const { plan } = this;
    const above = (/** @type {Point} */ at) => {
      const [x, y] = this.place(at);
      return /** @type {[number, number]} */ ([x, y - 15]);
    };
    summary.jumps.forEach(({ level, from, to, tries, made }, index) => {
      if (level === plan.level && made < tries && this.isShown(from)) {
        const middle = /** @type {Point} */ (from.map((value, axis) => (value + to[axis]) / 2));
        this.label(`jump ${index + 1}`, above(middle), "#8fe3b0");
      }
    });
    for (const [name, at] of (plan.goals ?? []).filter(([, at]) => this.isShown(at))) {
      this.dot(at, 3, "#ffd973");
      this.label(name, above(at), "#ffd973");
    }
    for (const [name, at] of (plan.signs ?? []).filter(([, at]) => this.isShown(at))) {
      this.square(at, 4 / this.scale, "#c9d2e3");
      this.label(name, above(at));
    }
    plan.things?.forEach(([name, [x, y], size]) => this.label(name, above([x + size[0] / 2, y, 0])));
  }
}
