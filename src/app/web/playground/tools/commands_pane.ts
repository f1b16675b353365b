import { button, byId, make, onClick, saveToDisk, showPane, toast } from "../dom";
import { endingOf, nameOf, stemOf } from "../files";
import type { Project } from "../projects/project";
import type { Workspace } from "../projects/workspace";
import type { FilesPane } from "../views/files_pane";
import { mediaOf, showLarge, showPage } from "../views/previews";
import type { Line } from "./messages";
import type { Ending, Shell } from "./shell";

/** Older commands are dropped from the log, and so are a command's lines after these. */
const mostCommands = 20;
const mostLines = 2000;

/** Buttons for the usual commands, a line for any other, and what they have printed and written. */
export class CommandsPane {
  private readonly log = byId("log");
  private readonly bar = byId<HTMLProgressElement>("command-progress");
  private readonly history: string[] = [];
  /** The command that is running or ran last. */
  private entry = { section: make("section"), lines: [] as Line[], project: undefined as Project | undefined };

  constructor(
    private readonly workspace: Workspace,
    private readonly shell: Shell,
    private readonly files: FilesPane,
  ) {
    shell.began.listen((line) => this.begin(line));
    shell.printed.listen((line) => {
      if (this.entry.lines.push(line) <= mostLines) {
        this.entry.section.append(make("samp", { className: line.stream }, line.text));
        this.log.scrollTop = this.log.scrollHeight;
      }
    });
    shell.progressed.listen(({ share, text }) => {
      this.bar.value = share;
      byId("command-state").textContent = text || "Finishing";
    });
    shell.ended.listen((ending) => this.end(ending));
    onClick("stop", () => shell.stop());
    onClick("check", () => this.run("check", this.game));
    onClick("test", () => this.run("test", "."));
    onClick("solve", () => this.run("solve", this.game));
    onClick("review", () => this.review());
    onClick("export", () => this.run("export", this.game, `./${workspace.current.name}.html`));
    this.setUpLine();
  }

  /** Until there are testers' replays, it reviews the user's own sessions, with the one that is being played. */
  async review(): Promise<void> {
    const project = this.workspace.current;
    const replays = project.paths().filter((path) => path.startsWith("runs/") && endingOf(path) === "replay");
    if (replays.every((path) => project.isOutput(path))) {
      const played = tickyard.status().playing ? tickyard.call<string>("replay") : "";
      if (played) {
        project.add(`runs/${nameOf(played)}`, tickyard.read(played), true);
      } else if (replays.length === 0) {
        throw new Error("There is nothing to review. Play the game, or drop your testers' replays on this page.");
      }
      toast("This review is of your own play. Drop your testers' replays on this page to add them");
    }
    await this.run("review", "runs");
  }

  /** The open game, as a command line names it. */
  private get game(): string {
    const { main = "game" } = this.workspace.current;
    return stemOf(main) === "game" ? "." : `./${main}`;
  }

  private run(...argv: string[]): Promise<Ending> {
    return this.shell.runWords(["tickyard", ...argv.map((word) => word.replace(/^\.\/(?!-)/, ""))]);
  }

  private setUpLine(): void {
    const input = byId<HTMLInputElement>("command");
    let back = 0;
    input.onkeydown = (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (step) {
        event.preventDefault();
        back = Math.max(0, Math.min(back + step, this.history.length));
        input.value = back > 0 ? this.history.at(-back)! : "";
      }
    };
    input.form!.onsubmit = (event) => {
      event.preventDefault();
      this.shell.run(input.value.trim() || "tickyard --help");
      input.value = "";
      back = 0;
    };
  }

  private begin(line: string): void {
    this.history.push(line);
    const section = make("section", {}, make("h3", {}, line));
    this.entry = { section, lines: [], project: this.workspace.current };
    this.log.replaceChildren(...[...this.log.querySelectorAll("section")].slice(1 - mostCommands), section);
    this.bar.removeAttribute("value");
    byId("command-state").textContent = "Running";
    byId("running").hidden = false;
    showPane("commands");
    this.log.scrollTop = this.log.scrollHeight;
  }

  private end({ status, written }: Ending): void {
    const { section, lines } = this.entry;
    byId("running").hidden = true;
    section.className = status === 0 ? "passed" : "failed";
    section.replaceChildren(section.firstChild!, ...lines.slice(0, mostLines).map((line) => this.rowOf(line)));
    if (lines.length > mostLines) {
      section.append(
        make("p", {}, `${lines.length - mostLines} more lines are left out. Add > FILE to keep them all.`),
      );
    }
    if (status === null) {
      section.append(make("p", {}, "It was stopped before it could report."));
    }
    for (const [path, bytes] of written) {
      const picture = endingOf(path) === "png" && mediaOf(path, bytes);
      if (picture) {
        const onclick = () => showLarge(path, picture.cloneNode() as HTMLElement);
        section.append(make("button", { className: "picture", title: "Enlarge it", onclick }, picture));
      } else if (endingOf(path) === "html") {
        const open = button(`Open ${path}`, () => showPage(path, bytes));
        section.append(
          make(
            "p",
            {},
            open,
            button("Download", () => saveToDisk(nameOf(path), bytes)),
          ),
        );
      }
    }
    // A long report is read from its top.
    this.log.scrollTop = section.offsetTop;
  }

  /** The first of the project's files that a line names becomes a link, and one that can be played gets a button. */
  private rowOf({ stream, text }: Line): HTMLElement {
    const project = this.entry.project!;
    const words = make("samp", { className: stream }, text);
    // A line that wraps goes on under its own text, clear of a summary's headings and of the numbers of steps.
    const indent = text.match(/^(?:proved|found|undecided|covered): +|^ +(?:\d+\. )?/)?.[0].length ?? 0;
    words.style.setProperty("--indent", `${indent}ch`);
    const pathIn = (word: string) => word.replace(/^\.\/|[:,)]+$/g, "").split(/:(?=\d+$)/);
    const named = [...text.matchAll(/[^\s(]+/g)].find(([word]) => project.read(pathIn(word)[0]));
    if (!named) {
      return words;
    }
    const [path, line] = pathIn(named[0]);
    const inProject = (action: () => unknown) => async () => {
      await (project === this.workspace.current || this.workspace.open(project));
      return action();
    };
    const link = Object.assign(
      button(
        named[0],
        inProject(() => this.files.goTo(path, Number(line))),
      ),
      { className: "link" },
    );
    words.replaceChildren(text.slice(0, named.index), link, text.slice(named.index + named[0].length));
    if (/^(play|replay)$/.test(endingOf(path))) {
      words.append(
        button(
          "Watch",
          inProject(() => this.run("play", `./${path}`)),
          "Play this in the game",
        ),
      );
    }
    return words;
  }
}
