// The playground's Solve button, and the panel that shows what `tickyard solve` printed and wrote.
/* global tickyard, element, canvas, remark, tapKey */
/* exported SolvePanel */

class SolvePanel {
  /**
   * @param {ToolRunner} runner
   * @param {() => Map<string, Uint8Array>} gameFiles The chosen game's files as they are now, from its folder.
   */
  constructor(runner, gameFiles) {
    this.runner = runner;
    this.gameFiles = gameFiles;
    /** @type {ToolRun | null} The search that is going on. */
    this.run = null;
    this.stopping = false;
    /** @type {{game: PageGame, files: Map<string, Uint8Array>} | null} What the panel tells of. */
    this.searched = null;
    /** @type {string[]} Those of the written files, which are revoked with the report. */
    this.addresses = [];
    this.zoomed = /** @type {HTMLDialogElement} */ (element("plan-view"));
    this.bar = /** @type {HTMLProgressElement} */ (element("solve-bar"));
    element("solve").onclick = () => this.solve();
    element("solve-stop").onclick = () => this.stop();
    element("solve-close").onclick = () => this.close();
    this.zoomed.onclick = () => this.zoomed.close();
    this.showRunning(false);
  }

  async solve() {
    this.close();
    const { game } = tickyard;
    const files = this.gameFiles();
    const searched = (this.searched = { game, files });
    element("solver").hidden = false;
    this.showRunning(true);
    this.bar.removeAttribute("value");
    this.say("Starting the search");
    try {
      // The dot keeps a name that starts with a dash from being taken for an option.
      const name = game.file.slice(game.folder.length + 1).replace(/^-/, "./-");
      this.run = this.runner.run({ argv: ["solve", name], folder: game.folder, files }, ({ share, text }) => {
        this.bar.value = share;
        if (!this.stopping) {
          this.say(text ? `${text}, ${Math.floor(100 * Math.min(share, 1))}% of the budget` : "Writing the report");
        }
      });
      const result = await this.run.result;
      if (this.searched === searched) {
        this.show(result);
      }
    } catch (error) {
      this.say(`The search failed: ${error instanceof Error ? error.message : error}`, "bad");
    }
    if (this.searched === searched) {
      this.run = null;
      this.showRunning(false);
    }
  }

  /** As with Ctrl+C, the first press keeps what has been found, and a second does not wait for that. */
  stop() {
    if (this.stopping) {
      this.run?.kill();
      return;
    }
    this.stopping = true;
    this.run?.interrupt();
    element("solve-stop").textContent = "Stop now";
    this.say("Stopping, and keeping what was found");
  }

  close() {
    this.run?.kill();
    this.run = this.searched = null;
    this.addresses.splice(0).forEach((address) => URL.revokeObjectURL(address));
    element("solve-report").replaceChildren();
    element("solver").hidden = element("solve-stale").hidden = true;
    this.showRunning(false);
  }

  /** The editor calls this when a file is saved, or a game is chosen. */
  noteEdit() {
    if (this.searched?.game !== tickyard.game) {
      this.close();
      return;
    }
    const before = this.searched.files;
    element("solve-stale").hidden = [...this.gameFiles()].every(([name, bytes]) => {
      const old = before.get(name);
      return old?.length === bytes.length && old.every((byte, index) => byte === bytes[index]);
    });
  }

  /** @param {boolean} running */
  showRunning(running) {
    this.stopping = false;
    element("solve").toggleAttribute("disabled", running);
    element("solve-stop").textContent = "Stop";
    element("solve-stop").hidden = this.bar.hidden = !running;
  }

  /**
   * @param {string} text
   * @param {"" | "good" | "bad"} tone
   */
  say(text, tone = "") {
    Object.assign(element("solve-status"), { textContent: text, className: tone });
  }

  /** @param {ToolResult | null} result */
  show(result) {
    if (!result) {
      this.say("Stopped, with no report");
      return;
    }
    if (result.status === 0) {
      this.say("Solved, with no failure", "good");
    } else if (result.lines.some(({ text }) => text.startsWith("interrupted:"))) {
      this.say("Stopped early, with what was found so far");
    } else if (result.lines.some(({ stream }) => stream === "out")) {
      this.say("The search missed a goal or found a fault", "bad");
    } else {
      this.say("The game could not be searched", "bad");
    }
    const pictures = [...result.written].filter(([name]) => name.endsWith(".png"));
    element("solve-report").replaceChildren(
      ...result.lines.map((line) => this.rowOf(line, result.written)),
      ...pictures.map(([, bytes]) => this.planOf(bytes)),
    );
  }

  /**
   * @param {Uint8Array} bytes
   * @param {string} type
   */
  addressOf(bytes, type) {
    const address = URL.createObjectURL(new Blob([bytes], { type }));
    this.addresses.push(address);
    return address;
  }

  /**
   * A line that ends with the path of a written file gets a link to that, and a route also gets a button.
   * @param {ToolLine} line
   * @param {Map<string, Uint8Array>} written
   */
  rowOf({ stream, text }, written) {
    const row = Object.assign(document.createElement("div"), { className: `line ${stream}` });
    const words = row.appendChild(document.createElement("samp"));
    // A line that wraps goes on under its own text, clear of the summary's headings and of the numbers of steps.
    const indent = text.match(/^(?:proved|found|undecided|covered): +|^ +(?:\d+\. )?/)?.[0].length ?? 0;
    words.style.setProperty("--indent", `${indent}ch`);
    const file = [...written].find(([name]) => text.endsWith(` ${name}`));
    if (!file) {
      words.textContent = text;
      return row;
    }
    const [name, bytes] = file;
    words.append(text.slice(0, -name.length), Object.assign(document.createElement("a"), {
      textContent: name,
      title: "Download this file",
      href: this.addressOf(bytes, "application/octet-stream"),
      download: name.slice(name.lastIndexOf("/") + 1),
    }));
    if (name.endsWith(".play")) {
      row.append(Object.assign(document.createElement("button"), {
        textContent: "Watch",
        title: "Play this route in the game",
        onclick: () => this.watch(new TextDecoder().decode(bytes)),
      }));
    }
    return row;
  }

  /** @param {Uint8Array} bytes */
  planOf(bytes) {
    const picture = Object.assign(new Image(), { src: this.addressOf(bytes, "image/png"), alt: "The search's plan" });
    const button = Object.assign(document.createElement("button"), { className: "plan", title: "Enlarge the plan" });
    button.append(picture);
    button.onclick = () => {
      this.zoomed.replaceChildren(picture.cloneNode());
      this.zoomed.showModal();
    };
    return button;
  }

  /** @param {string} script The text of a .play file. */
  watch(script) {
    const { file, online, editing } = tickyard.status();
    if (online) {
      remark("Leave the online game to watch a route");
    } else if (file !== this.searched?.game.file) {
      remark("Mend the game's text to watch a route");
    } else {
      if (editing) {
        tapKey("F12");
      }
      tickyard.call("watch", { script });
      canvas.focus();
    }
  }
}
