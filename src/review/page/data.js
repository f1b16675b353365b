// The results, as report_page.cpp wrote them, and the small helpers that the other scripts share.
/* exported summary, sessions, played, eventsOf, kinds, make, byId, clock, counted, describe, momentsOf */

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{level: string, steps: number[]}} PackedPath
 * @typedef {{level: string, ticks: number[], points: Point[]}} Path
 * @typedef {{path: string, ticks: number[], values: (number | string | boolean)[], least: ?number}} Series
 * @typedef {{session: Session, tick: number, caption: string}} Moment
 *
 * @typedef {object} PlayEvent
 * @property {Session} session
 * @property {string} kind
 * @property {number} tick
 * @property {number} seconds
 * @property {string} level
 * @property {?Point} at
 * @property {string} text For an error, its cause.
 * @property {number} duration
 *
 * @typedef {object} Session
 * @property {string} name
 * @property {string} fault
 * @property {number} ticks
 * @property {number} seconds
 * @property {boolean} finished
 * @property {?boolean} finished_before
 * @property {boolean} diverged
 * @property {PlayEvent[]} events
 * @property {Path[]} paths
 * @property {Path[]} former_paths
 * @property {Series[]} series
 * @property {string} [tape] In base64.
 *
 * @typedef {object} Plan
 * @property {string} level
 * @property {boolean} is_flat
 * @property {number} cell
 * @property {[Point, number][]} heat
 * @property {"space" | "above" | "side" | "room"} [view] Nothing is known of the ground without it.
 * @property {number} [floor_size]
 * @property {Point[]} [floor]
 * @property {[Point, Point, number][]} [walls] Each as its middle, its size and its angle.
 * @property {number[]} [storeys] The heights at which all but the first begin.
 * @property {[string, Point][]} [signs]
 * @property {[string, Point][]} [goals]
 * @property {Point} [size] A room has this and the rest.
 * @property {[string, Point, Point][]} [things]
 * @property {[Point, Point][]} [borders]
 * @property {string} [picture] In base64.
 *
 * @typedef {{kind: string, name: string, level: string, reached: number, quit_after: number, fastest: ?number,
 *   median: ?number, slowest: ?number}} FunnelStep
 * @typedef {{level: string, from: Point, to: Point, tries: number, made: number, window: ?number}} Jump
 * @typedef {{message: string, file: string, line: number, code: string, cause: string, count: number,
 *   sessions: number, test: ?string}} ScriptError
 *
 * @typedef {object} Summary
 * @property {string} game
 * @property {number} versions
 * @property {number} sessions
 * @property {number} finished
 * @property {?number} finished_before
 * @property {?number} median_seconds
 * @property {FunnelStep[]} funnel
 * @property {Jump[]} jumps
 * @property {{made: [number, number][], missed: [number, number][]}[]} jump_moments
 * @property {ScriptError[]} errors
 * @property {{tried: string, level: string, count: number, sessions: number}[]} unanswered
 * @property {Plan[]} plans
 * @property {number} steps_a_unit
 */

/** @returns {any[]} */
function dataOf(/** @type {string} */ name) {
  return [...document.querySelectorAll(`script.${name}`)].map((script) => JSON.parse(script.textContent ?? ""));
}

/** @type {Summary} */
const summary = dataOf("summary")[0];

/** @returns {Path} */
function unpackPath(/** @type {PackedPath} */ { level, steps }) {
  /** @type {Path} */
  const path = { level, ticks: [], points: [] };
  const sums = [0, 0, 0, 0];
  for (let start = 0; start + 3 < steps.length; start += 4) {
    sums.forEach((_, part) => (sums[part] += steps[start + part]));
    path.ticks.push(sums[0]);
    path.points.push(/** @type {Point} */ (sums.slice(1).map((sum) => sum / summary.steps_a_unit)));
  }
  return path;
}

/** @type {Session[]} With those that could not be played. */
const sessions = dataOf("session").map((session) => {
  session.events = session.events.map((/** @type {any[]} */ [kind, tick, seconds, level, at, text, duration]) => ({
    session,
    kind,
    tick,
    seconds,
    level,
    at,
    text,
    duration,
  }));
  session.paths = (session.paths ?? []).map(unpackPath);
  session.former_paths = (session.former_paths ?? []).map(unpackPath);
  session.series ??= [];
  return session;
});

const played = sessions.filter((session) => !session.fault);

function eventsOf(/** @type {string} */ kind) {
  return played.flatMap((session) => session.events.filter((event) => event.kind === kind));
}

/** @type {Record<string, {label: string, words: string, colour: string}>} Those that the plan shows, lowest first. */
const kinds = {
  mark: { label: "Marks", words: "Mark", colour: "#bf99ff" },
  when: { label: "Conditions", words: "Became true", colour: "#4de3e3" },
  unanswered: { label: "No answer", words: "No answer to", colour: "#ff9940" },
  still: { label: "Stood still", words: "Stood still", colour: "#ffcc4d" },
  rewind: { label: "Rewound", words: "Went back", colour: "#66b3ff" },
  death: { label: "Died", words: "Died", colour: "#ff4d4d" },
  quit: { label: "Quit", words: "Quit", colour: "#ffffff" },
  change: { label: "Changed", words: "Changed", colour: "#c6ff4d" },
  note: { label: "Notes", words: "Note", colour: "#73f299" },
  error: { label: "Errors", words: "Error", colour: "#ff66e6" },
};

function byId(/** @type {string} */ id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A string among the children is only ever text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  children.forEach((child) => made.append(child));
  return made;
}

function clock(/** @type {?number} */ seconds) {
  if (seconds === null) {
    return "";
  }
  const whole = Math.round(seconds);
  return whole < 60 ? `${seconds.toFixed(1)} s` : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function counted(/** @type {number} */ count, /** @type {string} */ noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function describe(/** @type {PlayEvent} */ { kind, text, duration }) {
  const words = kinds[kind]?.words ?? (kind === "finish" ? "Finished" : text ? "Reached" : "Started");
  const detail = kind === "error" ? summary.errors.find((error) => error.cause === text)?.message : text;
  return words + (duration ? ` for ${duration} s` : "") + (detail ? `: ${detail}` : "");
}

/** @returns {Moment[]} */
function momentsOf(/** @type {PlayEvent[]} */ events) {
  return events.map((event) => ({ session: event.session, tick: event.tick, caption: describe(event) }));
}
