// The charts of --watch: one line for each session, against the time played.
/* global played, make, clock, player */
/* exported chartOf */

/** A click plays the moment of the nearest line. */
function chartOf(/** @type {string} */ path) {
  const lines = played.flatMap((session) =>
    session.series
      .filter((series) => series.path === path && series.least !== null)
      .map((series) => ({ session, series, tickSeconds: session.seconds / Math.max(session.ticks, 1) })),
  );
  const values = lines.flatMap(({ series }) => series.values.filter((value) => typeof value === "number"));
  const low = values.reduce((least, value) => Math.min(least, value), Infinity);
  const high = values.reduce((greatest, value) => Math.max(greatest, value), -Infinity);
  const longest = lines.reduce((most, { session }) => Math.max(most, session.seconds), 0.1);
  const canvas = make("canvas", { className: "chart" });
  const [left, margin] = [64, 22];
  const xOf = (/** @type {number} */ seconds) => left + (seconds / longest) * (canvas.clientWidth - left - margin);
  const yOf = (/** @type {unknown} */ value) =>
    margin + (high > low ? (high - Number(value)) / (high - low) : 0.5) * (canvas.clientHeight - 2.4 * margin);

  new ResizeObserver(() => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, { font: "12px system-ui, sans-serif", fillStyle: "#9eabc2", textAlign: "right" });
    new Set([low, high]).forEach((value) =>
      context.fillText(String(Number(value.toPrecision(5))), left - 8, yOf(value) + 4),
    );
    context.textAlign = "center";
    [0, 0.25, 0.5, 0.75, 1].forEach((share) =>
      context.fillText(clock(share * longest), xOf(share * longest), canvas.clientHeight - 8),
    );
    const globalAlpha = Math.min(Math.max(1.3 / Math.sqrt(lines.length), 0.06), 0.9);
    Object.assign(context, { strokeStyle: "#ffd973", lineWidth: 1.4, globalAlpha });
    for (const { session, series, tickSeconds } of lines) {
      context.beginPath();
      series.values.forEach((value, index) => {
        context.lineTo(xOf(series.ticks[index] * tickSeconds), yOf(value));
        context.lineTo(xOf((series.ticks[index + 1] ?? session.ticks) * tickSeconds), yOf(value));
      });
      context.stroke();
    }
  }).observe(canvas);

  canvas.onclick = ({ offsetX, offsetY }) => {
    const seconds = Math.max((offsetX - left) / (xOf(1) - left), 0);
    const moments = lines
      .filter(({ session }) => session.seconds >= seconds)
      .map(({ session, series, tickSeconds }) => {
        const tick = Math.round(seconds / tickSeconds);
        const value = series.values[Math.max(series.ticks.filter((each) => each <= tick).length - 1, 0)];
        return { session, tick, caption: `${path} is ${value}`, off: Math.abs(yOf(value) - offsetY) };
      });
    player.watch(moments.sort((a, b) => a.off - b.off));
  };
  return lines.length > 0 ? canvas : null;
}
