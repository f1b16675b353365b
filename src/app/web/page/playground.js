/** A game's text beside the game. It only writes files: reloading them is the runtime's work, as it is on a desktop. */
class Editor {
  /** After the last key, ms. */
  static patience = 120;

  /** @param {Archive} archive */
  constructor(archive) {
    this.originals = archive.files;
    this.path = "";
    this.timer = 0;
    /** Why the chosen game has yet to start. */
    this.fault = "";
    this.solver = new SolvePanel(new ToolRunner(archive.files), () => this.gameFiles());
    const [games, files, text] = [element("games"), element("files"), element("text")];
    games.append(...tickyard.games.map((game) => new Option(game.title, game.name)));
    games.onchange = () => this.choose(games.value);
    files.onchange = () => this.show(files.value);
    text.oninput = () => {
      this.number();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), Editor.patience);
    };
    text.onscroll = () => (element("numbers").scrollTop = text.scrollTop);
    text.onkeydown = (event) => this.press(event);
    element("revert").onclick = () => this.replaceText(this.original());
    element("download").onclick = () => (this.flush(), download(this.path));
    element("errors").onclick = () => this.goToError();
    addEventListener("filewritten", (event) => this.originals.has(event.detail) && (event.preventDefault(), this.adopt(event.detail)));
    tickyard.store.all().then((kept) => {
      const outdated = kept.filter(({ path, original }) => this.originals.has(path) && original !== this.original(path));
      const names = outdated.map(({ path }) => path.replace("/games/", "")).join(", ");
      element("outdated").textContent = names && `This page has a newer ${names} than your edit was made to. Revert shows it.`;
    });
    const named = new URLSearchParams(location.hash.slice(1)).get("game");
    this.choose([named, "rooftops"].find((name) => this.find(name)) ?? tickyard.games[0].name);
  }

  find(/** @type {string} */ name) {
    return tickyard.games.find((game) => game.name === name);
  }

  choose(/** @type {string} */ name) {
    this.flush();
    this.start(this.find(name));
    this.list(this.find(name));
    this.solver.noteEdit();
    if (!location.hash.includes("join=")) {
      history.replaceState(null, "", `#game=${encodeURIComponent(name)}`);
    }
  }

  /** @returns {Map<string, Uint8Array>} The chosen game's files as they are now, by their paths from its folder. */
  gameFiles() {
    this.flush();
    const folder = `${tickyard.game.folder}/`;
    const paths = [...this.originals.keys()].filter((path) => path.startsWith(folder));
    return new Map(paths.map((path) => [path.slice(folder.length), tickyard.read(path)]));
  }

  /** @param {Game} game */
  start(game) {
    try {
      tickyard.open(game);
      this.fault = "";
    } catch (error) {
      this.fault = error.message;
      showTrouble("This game starts once its text is mended, or reverted.");
    }
  }

  /** @param {Game} game */
  list(game) {
    const isText = (/** @type {string} */ path) => path.startsWith(`${game.folder}/`) && /\.(layout|lua|ya?ml)$/i.test(path);
    const paths = [...this.originals.keys()].filter(isText);
    element("games").value = game.name;
    element("files").replaceChildren(...paths.map((path) => new Option(path.slice(game.folder.length + 1), path)));
    this.show(game.file);
  }

  show(/** @type {string} */ path) {
    this.flush();
    this.path = element("files").value = path;
    element("text").value = new TextDecoder().decode(tickyard.read(path));
    element("text").setSelectionRange(0, 0);
    element("text").scrollTo(0, 0);
    this.number();
  }

  /** The runtime's own editor has saved a file. The line that it changed is brought into view. */
  adopt(/** @type {string} */ path) {
    const before = path === this.path ? element("text").value.split("\n") : [];
    clearTimeout(this.timer);
    this.timer = 0;
    this.show(path);
    this.scrollTo(element("text").value.split("\n").findIndex((line, index) => line !== before[index]));
    tickyard.store.keep(path, tickyard.read(path), this.original());
    this.solver.noteEdit();
  }

  scrollTo(/** @type {number} */ line) {
    const text = element("text");
    text.scrollTop = (line / text.value.split("\n").length) * text.scrollHeight - text.clientHeight / 2;
  }

  /** A text area has only one kind of line end. */
  original(path = this.path) {
    return new TextDecoder().decode(this.originals.get(path)).replace(/\r\n?/g, "\n");
  }

  number() {
    const { value } = element("text");
    element("numbers").textContent = value.split("\n").map((_, index) => index + 1).join("\n");
    element("revert").disabled = value === this.original();
  }

  flush() {
    this.timer && this.save();
  }

  save() {
    clearTimeout(this.timer);
    this.timer = 0;
    const { value } = element("text");
    const edited = value === this.original() ? null : new TextEncoder().encode(value);
    tickyard.write(this.path, edited ?? this.originals.get(this.path));
    tickyard.store.keep(this.path, edited, this.original()).then((kept) => kept || remark("This browser will not keep edits: download them"));
    this.fault && this.start(tickyard.game);
    this.solver.noteEdit();
  }

  /** As if it were typed, so that it can be undone. */
  replaceText(/** @type {string} */ text) {
    element("text").focus();
    element("text").select();
    document.execCommand("insertText", false, text);
    element("text").setSelectionRange(0, 0);
    element("text").scrollTo(0, 0);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { value, selectionStart, selectionEnd } = element("text");
    const line = value.slice(0, selectionStart).split("\n").pop();
    const typed = { Tab: "  ", Enter: `\n${line.match(/^\s*/)[0]}` }[event.key];
    if (event.key === "Tab" && selectionEnd > selectionStart) {
      event.preventDefault();
      const start = selectionStart - line.length;
      const lines = value.slice(start, selectionEnd);
      const shifted = event.shiftKey ? lines.replace(/^ {1,2}/gm, "") : lines.replace(/^(?=.)/gm, "  ");
      element("text").setSelectionRange(start, selectionEnd);
      document.execCommand("insertText", false, shifted);
      element("text").setSelectionRange(start, start + shifted.length);
    } else if (event.key === "Escape") {
      canvas.focus();
    } else if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
    } else if (typed && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      document.execCommand("insertText", false, typed);
    }
  }

  goToError() {
    const [, name, number] = element("errors").textContent.match(/^(.+?):(\d+):/m) ?? [];
    const path = `${tickyard.game.folder}/${name}`;
    if (this.originals.has(path)) {
      path === this.path || this.show(path);
      const text = element("text");
      const lines = text.value.split("\n").slice(0, Number(number));
      const end = lines.join("\n").length;
      text.focus();
      text.setSelectionRange(end - lines.at(-1).length, end);
      this.scrollTo(lines.length);
    }
  }

  update(status) {
    const errors = this.fault || status.errors || "";
    element("errors").hidden = !errors;
    if (element("errors").textContent !== errors) {
      element("errors").textContent = errors;
    }
    // The debug menu can change the game too.
    const playing = tickyard.games.find((game) => game.file === status.file);
    if (playing && playing !== tickyard.game && !this.fault) {
      this.choose(playing.name);
    }
  }
}

let editor;
launch((archive) => (editor = new Editor(archive)), (status) => editor.update(status));
