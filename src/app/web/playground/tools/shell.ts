import { parse } from "shell-quote";

import { messageOf, saveToDisk } from "../dom";
import { bytesOf, type Files, filesIn, movedTo, nameOf } from "../files";
import type { Game } from "../game";
import type { Workspace } from "../projects/workspace";
import { Signal } from "../signal";
import type { Line, Outcome, PlayRequest, Progress } from "./messages";
import { type Running, ToolRunner } from "./tool_runner";

export interface Ending {
  /** Null if the command was stopped before it could give one. */
  status: number | null;
  /** By their paths in the project. */
  written: Files;
}

const quoted = (word: string) => (/^[\p{L}\p{N}_.,/=+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The words of a line, and the file that a `>` sends its output to. */
function wordsOf(line: string): { words: string[]; output?: string } {
  const tokens = parse(line, (name) => `$${name}`).filter(
    (token) => typeof token === "string" || !("comment" in token),
  );
  const arrow = tokens.at(-2);
  const output = typeof arrow === "object" && "op" in arrow && arrow.op === ">" ? tokens.splice(-2)[1] : undefined;
  if (![...tokens, output ?? ""].every((token) => typeof token === "string")) {
    throw new Error("This command line has no pipes and no wildcards. Put quotes round a word that has < > | * or ?.");
  }
  return { words: tokens as string[], output: output as string | undefined };
}

/** Runs the manual's command lines, one at a time, in the open project's folder. */
export class Shell {
  /** Gives the command line. */
  readonly began = new Signal<string>();
  readonly printed = new Signal<Line>();
  readonly progressed = new Signal<Progress>();
  readonly ended = new Signal<Ending>();

  private readonly runner: ToolRunner;
  /** What an installed program has beside it. */
  private readonly installed: Files;
  private running?: Running;
  private queue = Promise.resolve<Ending>({ status: 0, written: new Map() });

  constructor(
    archive: Files,
    private readonly workspace: Workspace,
    private readonly game: Game,
  ) {
    this.runner = new ToolRunner(archive);
    this.installed = new Map([
      ...movedTo("/examples", filesIn(archive, "/games")),
      ...movedTo("/runtime", filesIn(archive, "runtime").set("runtime.wasm", archive.get("runtime.wasm")!)),
    ]);
  }

  runWords(words: string[]): Promise<Ending> {
    return this.run(words.map(quoted).join(" "));
  }

  /** It waits for the commands before it. */
  run(line: string): Promise<Ending> {
    return (this.queue = this.queue.then(async () => {
      this.began.emit(line);
      const ending = await this.carryOut(line).catch((error) => {
        this.printed.emit({ stream: "error", text: messageOf(error) });
        return { status: 1, written: new Map() };
      });
      this.running = undefined;
      this.ended.emit(ending);
      return ending;
    }));
  }

  stop(): void {
    this.running?.stop();
  }

  private async carryOut(line: string): Promise<Ending> {
    const { words, output } = wordsOf(line);
    const argv = words[0] === "tickyard" ? words.slice(1) : words;
    if (words[0] === "cd") {
      return this.openProject(nameOf((words[1] ?? "").replace(/\/$/, "")));
    }
    if (argv[0] === "new" && argv.length === 3) {
      return this.makeProject(argv);
    }
    const project = this.workspace.current;
    const files = movedTo(project.folder, project.files());
    // An example's name then means the example as it has been edited.
    const named = project.isExample ? movedTo(`/examples/${project.name}`, project.files()) : [];
    let printed = "";
    const outcome = await this.runTool(argv, project.folder, new Map([...named, ...files]), (each) => {
      return output && each.stream === "out" ? (printed += `${each.text}\n`) : this.printed.emit(each);
    });
    if (!outcome) {
      return { status: null, written: new Map() };
    }
    const written = filesIn(outcome.written, project.folder);
    if (output) {
      written.set(output.replace(/^(\.*\/)+/, ""), bytesOf(printed));
    }
    written.forEach((bytes, path) => project.add(path, bytes, true));
    outcome.written.forEach((bytes, path) => path.startsWith(`${project.folder}/`) || saveToDisk(nameOf(path), bytes));
    if (outcome.play && project === this.workspace.current) {
      await this.play(outcome.play);
    }
    return { status: outcome.status, written };
  }

  private runTool(argv: string[], folder: string, files: Files, onLine: (line: Line) => void): Promise<Outcome | null> {
    const command = { argv, folder, files: new Map([...this.installed, ...files]) };
    this.running = this.runner.run(command, onLine, (progress) => this.progressed.emit(progress));
    return this.running.outcome;
  }

  /** Each project is a folder, so `cd` opens one. */
  private async openProject(name: string): Promise<Ending> {
    const project = this.workspace.byName(name);
    if (!project) {
      throw new Error(`There is no project called ${name}.`);
    }
    if (project !== this.workspace.current) {
      await this.workspace.open(project);
    }
    return { status: 0, written: new Map() };
  }

  /** `new` makes its folder beside the other projects. The files for other editors are left out. */
  private async makeProject(argv: string[]): Promise<Ending> {
    this.workspace.checkName(argv[2]);
    const name = this.workspace.freeName(argv[2]);
    const outcome = await this.runTool(["new", argv[1], name], "/work", new Map(), (line) => {
      return (line.stream === "error" || /^wrote [^/]+\/[^.]/.test(line.text)) && this.printed.emit(line);
    });
    if (outcome?.status === 0) {
      await this.workspace.open(await this.workspace.create(name, filesIn(outcome.written, `/work/${name}`)));
    }
    return { status: outcome?.status ?? null, written: new Map() };
  }

  private async play(request: PlayRequest): Promise<void> {
    const example = this.workspace.byId(`example ${request.file.match(/^\/examples\/(.+?)\//)?.[1]}`);
    if (example) {
      // The input may be the last project's, so the game needs that project's newest files too.
      this.game.start();
      await this.workspace.open(example);
    }
    const here = (path: string) => path.replace(/^\/examples\//, example ? "/work/" : "/games/");
    const { file, script, replay, load } = request;
    this.game.start({ ...request, file: here(file), script: here(script), replay: here(replay), load: here(load) });
    this.game.focus();
  }
}
