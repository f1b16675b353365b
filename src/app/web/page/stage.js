// Starts the runtime, gives it its frames, and works the buttons under the picture.

const element = (/** @type {string} */ id) => document.getElementById(id);
const stage = element("stage");
const canvas = element("canvas");

/** What other scripts on the page, and tests, may use. */
const tickyard = (window.tickyard = {
  /** @type {Game[]} */
  games: [],
  /** @type {Game} The one that is open. */
  game: null,
  /** @type {Store} */
  store: null,
  runtime: null,

  /** One of those in calls.cpp. */
  call(/** @type {string} */ name, request = {}) {
    const reply = JSON.parse(this.runtime.ccall("call", "string", ["string", "string"], [name, JSON.stringify(request)]));
    if ("error" in reply) {
      throw new Error(reply.error);
    }
    return reply.value;
  },

  status() {
    return this.call("status");
  },

  probe(path = "") {
    return this.call("probe", { path });
  },

  /** @param {Game} game */
  open(game) {
    this.game = game;
    this.call("open", game);
    element("cover").hidden = true;
  },

  /** @returns {Uint8Array} */
  read(/** @type {string} */ path) {
    return this.runtime.FS.readFile(path);
  },

  /** A file of the game's that is written is reloaded, as it would be from a disk. */
  write(/** @type {string} */ path, /** @type {Uint8Array | string} */ bytes) {
    this.runtime.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.runtime.FS.writeFile(path, bytes);
  },
});

/** In place of the game. */
function showTrouble(/** @type {string} */ text) {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("message").textContent = text;
}

let remarkTimer = 0;

function remark(/** @type {string} */ text) {
  element("remark").textContent = text;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => (element("remark").textContent = ""), 8000);
}

function download(/** @type {string} */ path) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([tickyard.read(path)]));
  link.download = path.split("/").pop();
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function sendKey(/** @type {string} */ code, /** @type {boolean} */ down) {
  canvas.dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code }));
}

/** Presses one of the window's own keys, which needs a modifier if the game has taken any of them. */
function pressWindowKey(/** @type {string} */ code) {
  const { modifier } = tickyard.status();
  modifier && sendKey(modifier, true);
  sendKey(code, true);
  modifier && sendKey(modifier, false);
}

function tapKey(/** @type {string} */ code) {
  pressWindowKey(code);
  sendKey(code, false);
}

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen?.();
  change?.catch(() => remark("The page round this one does not allow full screen"));
}

/** Why this browser cannot run the game, if it cannot. */
function whatIsLacking() {
  // A function that makes a vector inside a `try`.
  const sample = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 12, 1, 10, 0, 6, 64, 65, 0, 253, 15, 26, 11, 11];
  if (!window.WebAssembly?.validate(new Uint8Array(sample))) {
    return "This game needs WebAssembly with SIMD, which this browser lacks. Chrome 95, Firefox 113, Safari 16.4 and later have it.";
  }
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context ? "" : "This game needs WebGL 2, which is missing or switched off here. Switch on hardware acceleration in the browser's settings, or try another browser.";
}

/** The runtime writes a file beside its place and then renames it, so a rename is a file that is ready. */
async function keepFiles(/** @type {Store[]} */ stores) {
  const { FS } = tickyard.runtime;
  const data = tickyard.call("data_folder");
  for (const store of stores) {
    for (const { path, bytes, time } of await store.all()) {
      tickyard.write(path, bytes);
      FS.utime(path, time, time);
    }
  }
  // Other tabs of this game see a file at once, as other windows would on a disk.
  const tabs = new BroadcastChannel(tickyard.store.database?.name ?? location.pathname);
  tabs.onmessage = ({ data: { path, bytes } }) => tickyard.write(path, bytes);
  const rename = FS.rename;
  FS.rename = (from, to) => {
    rename(from, to);
    if (to.startsWith(data)) {
      tabs.postMessage({ path: to, bytes: tickyard.read(to) });
      tickyard.store.keep(to, tickyard.read(to)).then((kept) => kept || remark("This browser will not keep saves after the page is closed"));
    } else if (dispatchEvent(new CustomEvent("filewritten", { detail: to, cancelable: true }))) {
      download(to);
    }
  };
}

function setUpInput() {
  // Before SDL sees them.
  const intercept = (/** @type {KeyboardEvent} */ event) => {
    if (event.code === "F11") {
      event.preventDefault();
      event.repeat || toggleFullScreen();
    }
    // The browser makes a paste of it only if SDL lets it be.
    const pastes = ((event.ctrlKey && event.key.toLowerCase() === "v") || (event.shiftKey && event.key === "Insert")) && tickyard.status().typing;
    if (event.code === "F11" || (event.code === "F12" && event.isTrusted) || event.metaKey || pastes) {
      event.stopPropagation();
    }
  };
  stage.addEventListener("keydown", intercept, true);
  document.addEventListener("paste", (event) => {
    if (document.activeElement === canvas && tickyard.status().typing) {
      tickyard.call("paste", { text: event.clipboardData.getData("text") });
    }
  });
  // Some browsers give the whole layout. In the others each key's name is learnt as it is pressed.
  const signs = { Comma: ",", Period: ".", Slash: "/", Semicolon: ";", Quote: "'", BracketLeft: "[", BracketRight: "]", Minus: "-", Equal: "=" };
  const nameKey = (/** @type {string} */ name, /** @type {string} */ code) => {
    const place = code.match(/^Key(.)$/)?.[1] ?? signs[code];
    place && [...name].length === 1 && tickyard.call("name_key", { place, name: name.toUpperCase() });
  };
  navigator.keyboard?.getLayoutMap?.().then((layout) => layout.forEach(nameKey), () => {});
  canvas.addEventListener("keydown", (event) => event.shiftKey || event.altKey || event.ctrlKey || nameKey(event.key, event.code));
  // A key that goes up elsewhere would be held for ever.
  const held = new Set();
  canvas.addEventListener("keydown", (event) => event.isTrusted && held.add(event.code));
  canvas.addEventListener("keyup", (event) => held.delete(event.code));
  canvas.addEventListener("blur", () => held.forEach((code) => sendKey(code, false)));
  canvas.addEventListener("mousedown", () => canvas.focus());
  element("screen").addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("pointerlockchange", () => {
    if (!document.pointerLockElement && tickyard.status().playing) {
      tickyard.call("free_mouse");
    }
  });
  new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(canvas);
}

function setUpTools() {
  const tools = element("tools");
  tools.hidden = false;
  // The keys stay with the game.
  tools.onmousedown = (event) => (event.preventDefault(), canvas.focus());
  for (const button of tools.querySelectorAll("[data-key]")) {
    const { key } = button.dataset;
    if (key === "KeyR") {
      TouchControls.track(button, (_, phase) => phase !== "move" && (phase === "down" ? pressWindowKey(key) : sendKey(key, false)));
    } else {
      button.onclick = () => tapKey(key);
    }
  }
  if (tickyard.games[0].release) {
    const more = element("more");
    const show = (/** @type {boolean} */ open) => more.setAttribute("aria-expanded", String(open));
    stage.classList.add("release");
    more.hidden = false;
    more.onmousedown = tools.onmousedown;
    more.onclick = () => show(more.getAttribute("aria-expanded") === "false");
    tools.onclick = element("screen").onpointerdown = () => show(false);
  }
  element("replay").onclick = () => {
    const path = tickyard.call("replay");
    path ? download(path) : remark("Nothing has been played yet");
  };
  element("about").onclick = () => element("notices").showModal();
  element("full").onclick = toggleFullScreen;
  element("full").hidden = !document.fullscreenEnabled;
  for (const dialog of stage.querySelectorAll("dialog")) {
    dialog.onclose = () => canvas.focus();
  }
}

function showStatus(status) {
  for (const button of element("tools").querySelectorAll("[data-key], #replay, #feedback")) {
    button.hidden = !status.playing || (button.classList.contains("offline") && (status.online || (status.editing && button.id !== "edit")));
  }
  element("feedback").hidden ||= !!element("editor");
  element("menu").hidden ||= status.kind !== "adventure";
  element("edit").hidden ||= !element("editor") || !["course", "adventure"].includes(status.kind);
  element("keep-test").hidden ||= !element("editor");
  element("debug").hidden ||= !element("editor");
  const label = (id, text) => element(id).textContent !== text && (element(id).textContent = text);
  label("pause", status.paused ? "Play" : "Pause");
  label("edit", status.editing ? "Play" : "Edit");
  label("online", status.online ? "Leave" : "Online");
  const focused = document.hasFocus() && document.activeElement === canvas;
  element("unfocused").hidden = focused || !!status.errors || stage.classList.contains("touched") || !!stage.querySelector("dialog[open]");
}

/** @param {(status: object) => void} onStatus Is called a few times a second. */
function runFrames(onStatus) {
  let framedAt = 0;
  let reportedAt = 0;
  let stopped = false;
  const stop = (/** @type {string} */ why) => {
    stopped = true;
    document.exitPointerLock?.();
    showTrouble(`${why} Reload the page to go on; saves are kept.`);
  };
  const frame = (/** @type {boolean} */ seen) => {
    try {
      tickyard.call("frame", { seen, held: !!document.querySelector("dialog[open]:not(#meeting)"), compact: stage.classList.contains("compact") });
      framedAt = performance.now();
      if (framedAt - reportedAt > 100) {
        reportedAt = framedAt;
        onStatus(tickyard.status());
      }
    } catch (error) {
      stop(`The game has stopped: ${error.message}.`);
    }
  };
  const draw = () => stopped || (frame(true), requestAnimationFrame(draw));
  requestAnimationFrame(draw);
  canvas.addEventListener("webglcontextlost", () => stop("The browser has taken the graphics away from this page."));

  // A page that is out of sight gets no frames and slow timers, but other players wait for it. A worker's timer is
  // not slowed.
  try {
    const clock = new Worker(URL.createObjectURL(new Blob(["setInterval(() => postMessage(0), 12)"])));
    clock.onmessage = () => {
      if (!stopped && performance.now() - framedAt > (document.hidden ? 8 : 250) && tickyard.status().online) {
        frame(false);
      }
    };
  } catch {
    // The host forbids workers, so a hidden page will drop out.
  }
}

/**
 * @param {(archive: Archive) => unknown} openFirst
 * @param {(status: object) => void} [onStatus]
 */
async function launch(openFirst, onStatus) {
  try {
    const lack = whatIsLacking();
    if (lack) {
      throw new Error(lack);
    }
    const archive = await unpack(parts.splice(0));
    element("progress").value += 1;
    tickyard.games = archive.games;
    element("notices").querySelector("pre").textContent = new TextDecoder().decode(archive.files.get("notices.txt"));
    const compiled = await WebAssembly.compile(archive.files.get("runtime.wasm"));
    tickyard.runtime = await startRuntime({
      canvas,
      instantiateWasm: (imports, take) => WebAssembly.instantiate(compiled, imports).then(take),
      printErr: (line) => console.log(line),
      toggleFullScreen,
      copyText: (text) => (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => prompt("Copy this:", text)),
    });
    element("progress").value += 1;
    for (const [path, bytes] of archive.files) {
      path.startsWith("/") && tickyard.write(path, bytes);
    }
    const [first] = archive.games;
    // A game with an id keeps its files under that, and still finds those from before it had one.
    const names = element("editor") ? [`playground ${location.pathname}`] : [`${first.name} ${first.title}`, ...(first.id ? [`id ${first.id}`] : [])];
    const stores = await Promise.all(names.map((name) => Store.open(`tickyard ${name}`)));
    tickyard.store = stores.at(-1);
    await keepFiles(stores);
    setUpInput();
    setUpTools();
    const touch = new TouchControls();
    new EditorGestures();
    const layout = new CompactLayout();
    setUpBarKeys();
    await openFirst(archive);
    setUpOnline(archive.relay);
    canvas.focus({ preventScroll: true });
    const feedback = new FeedbackDialogs();
    runFrames((status) => {
      status.playing && feedback.update();
      touch.update(status);
      layout.update(status);
      showStatus(status);
      onStatus?.(status);
    });
  } catch (error) {
    showTrouble(error.message);
  }
}
