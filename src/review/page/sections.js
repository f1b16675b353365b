// Fills the page: the figures at the top, the plan, and a table for each kind of result.
/* global summary, sessions, played, eventsOf, make, byId, clock, counted, momentsOf, player, PlanView, chartOf */

/** @typedef {{cells: (Node | string)[], watch?: () => void}} Row */

/** It shows some rows, and more on request. */
function tableOf(/** @type {string[]} */ headings, /** @type {Row[]} */ rows) {
  const isUsed = headings.map((_, column) => rows.some((row) => row.cells[column] !== ""));
  const used = (/** @type {(Node | string)[]} */ cells) => cells.filter((_, column) => isUsed[column]);
  const body = make("tbody", {});
  const more = make("button", { onclick: () => addRows(500) });
  const addRows = (/** @type {number} */ count) => {
    for (const { cells, watch } of rows.slice(body.rows.length, body.rows.length + count)) {
      const row = make("tr", {}, ...used(cells).map((cell) => make("td", {}, cell)));
      const onkeydown = (/** @type {KeyboardEvent} */ event) =>
        event.key === "Enter" && event.target === row && watch?.();
      body.append(watch ? Object.assign(row, { tabIndex: 0, onclick: watch, onkeydown }) : row);
    }
    more.textContent = `Show more (${rows.length - body.rows.length} left)`;
    more.hidden = body.rows.length === rows.length;
  };
  addRows(25);
  const head = make("thead", {}, make("tr", {}, ...used(headings).map((heading) => make("th", {}, heading))));
  return make("div", {}, make("div", { className: "table" }, make("table", {}, head, body)), more);
}

/** A section with no rows is left out. */
function addSection(
  /** @type {string} */ title,
  /** @type {string} */ help,
  /** @type {string[]} */ headings,
  /** @type {Row[]} */ rows,
) {
  if (rows.length > 0) {
    byId("sections").append(
      make("section", {}, make("h2", {}, title), make("p", { className: "faint" }, help), tableOf(headings, rows)),
    );
  }
}

function meterOf(/** @type {number} */ count, /** @type {number} */ all, warnsBelow = 0) {
  const fill = make("i", { className: count < warnsBelow * all ? "low" : "" });
  fill.style.width = `${(100 * count) / all}%`;
  const words = `${count} of ${all} (${Math.round((100 * count) / all)}%)`;
  return make("div", { className: "meter" }, make("span", {}, fill), words);
}

/** A button within a row that has another use. */
function watchButton(/** @type {string} */ label, /** @type {Moment[]} */ moments) {
  const onclick = (/** @type {Event} */ event) => (event.stopPropagation(), player.watch(moments));
  return moments.length > 0 ? make("button", { onclick }, label) : "";
}

function watcher(/** @type {PlayEvent[]} */ events, first = 0) {
  return events.length > 0 ? () => player.watch(momentsOf(events), first) : undefined;
}

/** @template Item */
function groupsOf(/** @type {Item[]} */ items, /** @type {(item: Item) => string} */ keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  items.forEach((item) => groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]));
  return groups;
}

function addFigures() {
  document.title = `Review of ${summary.game}`;
  byId("title").textContent = summary.sessions > 0 ? document.title : "No replay could be played";
  const before = summary.finished_before === null ? "" : `, and ${summary.finished_before} before the edit`;
  const noun = (/** @type {number} */ count, /** @type {string} */ word) => (count === 1 ? word : `${word}s`);
  const tally = (/** @type {number} */ count, /** @type {string} */ word) => [count || "", noun(count, word)];
  const figures = [
    [
      summary.sessions,
      noun(summary.sessions, "session") + (summary.versions > 1 ? `, in ${summary.versions} versions` : ""),
    ],
    [summary.finished, `finished${before}`],
    [clock(summary.median_seconds), "median length"],
    tally(eventsOf("death").length, "death"),
    tally(eventsOf("note").length, "note"),
    tally(summary.errors.length, "script error"),
    tally(sessions.length - played.length, "left-out file"),
  ];
  byId("figures").append(
    ...figures
      .filter(([figure]) => figure !== "")
      .map(([figure, words]) => make("div", {}, make("b", {}, String(figure)), String(words))),
  );
  if (played.some((session) => !session.tape)) {
    const words =
      `To keep the page small, only ${played.filter((session) => session.tape).length} sessions have their ` +
      "paths and moments in it. The funnel, the jumps and the heat count them all.";
    byId("figures").after(make("p", { className: "faint" }, words));
  }
}

function addChanges() {
  const changes = eventsOf("change");
  const ending = (/** @type {?boolean} */ finished) => (finished ? "finished" : "did not finish");
  addSection(
    "What the edit changed",
    "Each session got the same input in both games. This is where they first differ.",
    ["Session", "Time", "Level", "Difference", "Before", "Now"],
    changes.map(({ session, seconds, level, text }, index) => ({
      cells: [session.name, clock(seconds), level, text, ending(session.finished_before), ending(session.finished)],
      watch: watcher(changes, index),
    })),
  );
}

function addFunnel() {
  const keyOf = (/** @type {{kind: string, level: string}} */ { kind, level }, /** @type {string} */ name) =>
    JSON.stringify([kind, name, kind === "goal" ? level : ""]);
  const steps = new Set(summary.funnel.map((step) => keyOf(step, step.name)));
  const firsts = played.map((session) =>
    [...groupsOf(session.events, (event) => keyOf(event, event.text))]
      .filter(([key]) => steps.has(key))
      .map(([, events]) => events[0]),
  );
  const arrivals = groupsOf(firsts.flat(), (event) => keyOf(event, event.text));
  const lastStep = (/** @type {PlayEvent} */ quit) => firsts[played.indexOf(quit.session)].at(-1) ?? quit;
  const quits = groupsOf(eventsOf("quit"), (quit) => keyOf(lastStep(quit), lastStep(quit).text));
  const isRoom = (/** @type {string} */ name) =>
    summary.plans.some((plan) => plan.level === name && plan.view === "room");
  addSection(
    "Funnel",
    "How many sessions reached each step, and how long they had played by then.",
    ["Step", "Reached", "Median", "Fastest", "Slowest", "Got no further"],
    summary.funnel.map((step) => {
      const { kind, name, level } = step;
      const noun = { level: isRoom(name) ? "Room" : "Level", goal: "Goal", item: "Item", when: "When" }[kind];
      const label = !noun ? "Finished" : name ? `${noun} ${name}${level ? `, in ${level}` : ""}` : "Started";
      const stuck = momentsOf(quits.get(keyOf(step, name)) ?? []);
      return {
        cells: [
          label,
          meterOf(step.reached, summary.sessions),
          clock(step.median),
          clock(step.fastest),
          clock(step.slowest),
          watchButton(counted(step.quit_after, "session"), stuck),
        ],
        watch: watcher(arrivals.get(keyOf(step, name)) ?? []),
      };
    }),
  );
}

function addJumps() {
  const rows = summary.jumps.map((jump, index) => {
    const moments = (/** @type {"made" | "missed"} */ which) =>
      summary.jump_moments[index][which].map(([session, tick]) => ({
        session: sessions[session],
        tick,
        caption: `Jump ${index + 1}, ${which}`,
      }));
    const isFlat = summary.plans.find((plan) => plan.level === jump.level)?.is_flat;
    const from = isFlat ? jump.from.slice(0, 2).map(Math.round) : jump.from.map((value) => Math.round(value * 10) / 10);
    return {
      missed: jump.tries - jump.made,
      cells: [
        String(index + 1),
        `${jump.level ? `${jump.level}: ` : ""}${from.join(", ")}`,
        meterOf(jump.made, jump.tries, 0.5),
        jump.window ? counted(jump.window, "frame") : "not on its routes",
        watchButton("Misses", moments("missed")),
      ],
      watch: () => player.watch([...moments("made"), ...moments("missed")]),
    };
  });
  addSection(
    "Jumps",
    "The window is the number of consecutive frames on which the solver's jump succeeds.",
    ["Jump", "From", "Made", "Solver's window", ""],
    rows.sort((a, b) => b.missed - a.missed),
  );
}

function addUnanswered() {
  const tries = groupsOf(eventsOf("unanswered"), (event) => event.text);
  addSection(
    "Tried with no answer",
    "The game gave one of its stock replies to these.",
    ["Action", "Room", "Sessions", "Times"],
    summary.unanswered.map(({ tried, level, count, sessions }) => ({
      cells: [tried, level, meterOf(sessions, summary.sessions), String(count)],
      watch: watcher(tries.get(tried) ?? []),
    })),
  );
}

function addNotesAndErrors() {
  const notes = eventsOf("note");
  addSection(
    "Notes",
    "What testers wrote with the Feedback button.",
    ["Note", "Level", "Time", "Session"],
    notes.map(({ text, level, seconds, session }, index) => ({
      cells: [text || "(no words)", level, clock(seconds), session.name],
      watch: watcher(notes, index),
    })),
  );
  const errors = groupsOf(eventsOf("error"), (event) => event.text);
  addSection(
    "Script errors",
    "Each has a test that fails in the same way.",
    ["Error", "Where", "Sessions", "Test"],
    summary.errors.map(({ message, file, line, code, cause, sessions, test }) => ({
      cells: [
        message,
        make("span", {}, `${file}:${line}\n`, make("code", {}, code.trim())),
        meterOf(sessions, summary.sessions),
        test ? make("code", {}, `tickyard test ${test}`) : "",
      ],
      watch: watcher(errors.get(cause) ?? []),
    })),
  );
}

function addMarks() {
  const marks = groupsOf([...eventsOf("mark"), ...eventsOf("when")], (event) => event.text);
  addSection(
    "Marks",
    "From Mark in the game's scripts, and from --when.",
    ["Mark", "Sessions", "Times"],
    [...marks]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name, events]) => ({
        cells: [
          name,
          meterOf(new Set(events.map((event) => event.session)).size, summary.sessions),
          String(events.length),
        ],
        watch: watcher(events),
      })),
  );
}

function addWatched() {
  const all = played.flatMap((session) => session.series.map((series) => ({ session, series })));
  const parts = [...groupsOf(all, ({ series }) => series.path)].flatMap(([path, lines]) => {
    const last = groupsOf(lines, ({ series }) => String(series.values.at(-1) ?? "(none)"));
    const rows = [...last]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([value, own]) => ({
        cells: [value, meterOf(own.length, lines.length)],
        watch: () =>
          player.watch(
            own.map(({ session, series }) => ({
              session,
              tick: series.ticks.at(-1) ?? 0,
              caption: `${path} became ${value}`,
            })),
          ),
      }));
    return [make("h3", {}, path), chartOf(path) ?? tableOf(["Last value", "Sessions"], rows)];
  });
  if (parts.length > 0) {
    byId("sections").append(make("section", {}, make("h2", {}, "Watched"), ...parts));
  }
}

/** The window stops at an error, so one that a session ends on is why it ended. */
function endingOf(/** @type {Session} */ session) {
  const last = (/** @type {string} */ kind) =>
    momentsOf(session.events.filter((event) => event.kind === kind && event.tick === session.ticks));
  return session.finished
    ? "finished"
    : watchButton("script error", last("error")) || watchButton("quit", last("quit"));
}

function addSessions() {
  const count = (/** @type {Session} */ session, /** @type {string} */ kind) =>
    watchButton(
      String(session.events.filter((event) => event.kind === kind).length),
      momentsOf(session.events.filter((event) => event.kind === kind)),
    );
  addSection(
    "Sessions",
    "A click plays one from its start.",
    ["Session", "Length", "Ending", "Deaths", "Rewinds", "Stood still"],
    played.map((session) => ({
      cells: [
        session.name + (session.diverged ? "\n(It no longer plays as it was recorded.)" : ""),
        clock(session.seconds),
        endingOf(session),
        count(session, "death"),
        count(session, "rewind"),
        count(session, "still"),
      ],
      watch: () => player.watch([{ session, tick: 0, caption: "From the start" }]),
    })),
  );
  addSection(
    "Left out",
    "These files count for nothing above.",
    ["File", "Reason"],
    sessions.filter((session) => session.fault).map(({ name, fault }) => ({ cells: [name, fault] })),
  );
}

// A game with no player to follow may still have put marks somewhere.
for (const { level, at } of played.flatMap((session) => session.events)) {
  if (at && !summary.plans.some((plan) => plan.level === level)) {
    summary.plans.push({ level, is_flat: true, cell: 8, heat: [] });
  }
}
addFigures();
addChanges();
byId("sections").append(byId("map"));
if (summary.plans.length > 0) {
  new PlanView(summary.plans);
}
addFunnel();
addJumps();
addUnanswered();
addNotesAndErrors();
addMarks();
addWatched();
addSessions();
