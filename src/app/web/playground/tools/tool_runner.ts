import type { Files } from "../files";
import type { Command, FromWorker, Line, Outcome, Progress, ToWorker } from "./messages";

export interface Running {
  /** Null if it was killed. It rejects if the worker fails. */
  outcome: Promise<Outcome | null>;
  /**
   * As with Ctrl+C, the first call ends the command early with what it has found, and a second kills it. A browser
   * that cannot suspend WebAssembly can only kill it.
   */
  stop(): void;
}

/** Runs Tickyard's command lines in a worker, so that the page's game keeps playing. */
export class ToolRunner {
  /** It is compiled when it is first needed. */
  private module?: Promise<WebAssembly.Module>;

  constructor(private readonly archive: Files) {}

  /** Each command has a worker of its own, so it starts as a new process would, and its memory is freed afterwards. */
  run(command: Command, onLine: (line: Line) => void, onProgress: (progress: Progress) => void): Running {
    const piece = (name: string) => this.archive.get(`runtime/${name}`)!;
    const source = new Blob([piece("tools.js"), "\n", piece("tool_worker.js")], { type: "text/javascript" });
    const script = URL.createObjectURL(source);
    const worker = new Worker(script);
    const send = (message: ToWorker) => worker.postMessage(message);
    let kill = () => {};
    const outcome = new Promise<Outcome | null>((resolve, reject) => {
      kill = () => resolve(null);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message || "this page is not allowed to start a worker"));
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("line" in data) {
          onLine(data.line);
        } else if ("progress" in data) {
          onProgress(data.progress);
        } else if ("outcome" in data) {
          resolve(data.outcome);
        } else {
          reject(new Error(data.failure));
        }
      };
      this.module ??= WebAssembly.compile(piece("tools.wasm"));
      this.module.then((module) => send({ ...command, module })).catch(reject);
    }).finally(() => {
      worker.terminate();
      URL.revokeObjectURL(script);
    });
    let stops = 0;
    return { outcome, stop: () => (++stops === 1 && WebAssembly.Suspending ? send("stop") : kill()) };
  }
}
