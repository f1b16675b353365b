import { byId, messageOf, onClick, showPane } from "./dom";
import { type Problem, problemsIn } from "./editor/problems";
import { filesUnder, removeAll } from "./files";
import type { Workspace } from "./projects/workspace";
import { Signal } from "./signal";
import type { PlayRequest } from "./tools/messages";

/** After the last change, in ms. Any less, and half-typed words would be reported as errors. */
const reloadDelay = 250;
/** After the last reload, in ms. The question starts the game twice, which is too slow to do at every key. */
const restartDelay = 600;

/** Plays the open project. It only writes files: to reload them is the runtime's work, as it is on a desktop. */
export class Game {
  readonly problems = new Signal<Problem[]>();
  /** The visual editor or F6 has written this file of the project's. */
  readonly wrote = new Signal<string>();

  private readonly unwritten = new Set<string>();
  private reloadTimer = 0;
  private restartTimer = 0;
  /** Why the game has yet to start. */
  private fault = "";
  /** The main file that it started from, or nothing if something else was asked for. */
  private main?: string;
  private report = "";
  private loads = 0;
  private starts = 0;

  constructor(private readonly workspace: Workspace) {
    workspace.opened.listen(({ folder }) => {
      const { FS } = tickyard.runtime;
      filesUnder(FS, folder).forEach((_, path) => FS.unlink(`${folder}/${path}`));
      workspace.current.paths().forEach((path) => this.unwritten.add(path));
      this.start();
      this.focus();
    });
    workspace.changed.listen((path) => {
      this.unwritten.add(path);
      clearTimeout(this.reloadTimer);
      this.reloadTimer = window.setTimeout(() => this.reload(), reloadDelay);
    });
    addEventListener("filewritten", (event) => {
      const [project, whole] = [workspace.current, (event as CustomEvent<string>).detail];
      if (whole.startsWith(`${project.folder}/`)) {
        event.preventDefault();
        const path = whole.slice(project.folder.length + 1);
        project.edit(path, tickyard.read(whole));
        this.unwritten.delete(path);
        this.wrote.emit(path);
      }
    });
    onClick("restart", () => (this.start(), this.focus()));
    onClick("play-main", () => (this.start(), this.focus()));
  }

  focus(): void {
    showPane("game");
    canvas.focus();
  }

  /** From its beginning. With no request, it plays the project's main file. */
  start(request?: PlayRequest): void {
    const { name, folder, main } = this.workspace.current;
    this.writeFiles();
    this.main = request ? undefined : main;
    this.report = "unknown";
    byId("restart-offer").hidden = true;
    try {
      if (!request && !main) {
        throw new Error("This project has no game.layout, game.lua or game.yaml.");
      }
      tickyard.open({ name, folder, file: `${folder}/${main}`, ...request });
      this.fault = "";
    } catch (error) {
      this.fault = messageOf(error);
      showTrouble(`This game starts once its text is mended.\n\n${this.fault}`);
    }
  }

  /** A few times a second. */
  update(status: PageStatus): void {
    const { folder, main } = this.workspace.current;
    const report = this.fault || status.errors || status.warnings || "";
    if (report !== this.report) {
      this.problems.emit(problemsIn((this.report = report), folder));
    }
    if (this.fault || !status.playing) {
      return;
    }
    // The debug menu can switch to another example.
    const picked = this.workspace.byId(`example ${status.file.match(/^\/games\/(.+?)\//)?.[1]}`);
    if (picked) {
      this.workspace.open(picked);
    }
    byId("other-game").hidden = status.file === `${folder}/${main}`;
    if (status.starts !== this.starts) {
      byId("restart-offer").hidden = true;
    } else if (status.loads !== this.loads) {
      clearTimeout(this.restartTimer);
      this.restartTimer = window.setTimeout(() => {
        byId("restart-offer").hidden = !tickyard.status().playing || !tickyard.call<boolean>("needs_restart");
      }, restartDelay);
    }
    ({ loads: this.loads, starts: this.starts } = status);
  }

  private reload(): void {
    const project = this.workspace.current;
    this.writeFiles();
    const isGone = !tickyard.runtime.FS.analyzePath(tickyard.game.file).exists;
    const hasOtherMain = this.main !== undefined && this.main !== project.main;
    if (this.fault || isGone || hasOtherMain || tickyard.game.folder !== project.folder) {
      this.start();
    }
  }

  private writeFiles(): void {
    const project = this.workspace.current;
    const { FS } = tickyard.runtime;
    const paths = project.paths();
    // A file may take the name of a folder that has gone, and the other way round.
    for (const path of this.unwritten) {
      const whole = `${project.folder}/${path}`;
      const isFolder = FS.analyzePath(whole).exists && FS.isDir(FS.stat(whole).mode);
      if (isFolder ? !paths.some((other) => other.startsWith(`${path}/`)) : !project.read(path)) {
        removeAll(FS, whole);
      }
    }
    for (const path of paths.filter((each) => this.unwritten.has(each))) {
      tickyard.write(`${project.folder}/${path}`, project.read(path)!);
    }
    this.unwritten.clear();
  }
}
