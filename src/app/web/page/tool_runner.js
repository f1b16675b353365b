// Runs Tickyard's command lines in a worker, so that the page's game keeps playing.
/* exported ToolRunner */

/**
 * @typedef {object} ToolCommand
 * @property {string[]} argv The words after `tickyard`.
 * @property {string} folder The working folder, as a whole path.
 * @property {Map<string, Uint8Array>} files All that the command can read, by their paths from that folder.
 *
 * @typedef {object} ToolResult
 * @property {number} status The exit status.
 * @property {ToolLine[]} lines What it printed, in order.
 * @property {Map<string, Uint8Array>} written The files under the folder that it made or changed.
 *
 * @typedef {{stream: "out" | "error", text: string}} ToolLine
 * @typedef {{share: number, text: string}} ToolProgress The share of the work that is done runs from 0 to 1.
 * @typedef {ToolCommand & {module: WebAssembly.Module}} ToolRequest
 * @typedef {{progress?: ToolProgress, result?: ToolResult, failure?: string}} ToolMessage
 *
 * @typedef {object} ToolRun
 * @property {Promise<ToolResult | null>} result Null if it was killed. It rejects if the worker fails.
 * @property {() => void} interrupt As Ctrl+C does, this ends the command early with what it has found. In a browser
 *   that cannot suspend WebAssembly, it kills the command.
 * @property {() => void} kill Ends it at once, with no result.
 */

class ToolRunner {
  /** @param {Map<string, Uint8Array>} archived The files of the page's archive. */
  constructor(archived) {
    this.archived = archived;
    /** @type {Promise<WebAssembly.Module> | null} It is compiled when it is first needed. */
    this.module = null;
  }

  /** @param {string} name */
  file(name) {
    const bytes = this.archived.get(name);
    if (!bytes) {
      throw new Error(`this page lacks ${name}`);
    }
    return bytes;
  }

  /**
   * Each command has a worker of its own, so it starts as a new process would, and its memory is freed afterwards.
   * @param {ToolCommand} command
   * @param {(progress: ToolProgress) => void} onProgress
   * @returns {ToolRun}
   */
  run(command, onProgress) {
    const source = [this.file("tools.js"), "\n", this.file("tool_worker.js")];
    const script = URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
    const module = (this.module ??= WebAssembly.compile(this.file("tools.wasm")));
    /** @type {Worker | undefined} */
    let worker;
    let kill = () => {};
    /** @type {Promise<ToolResult | null>} */
    const ended = new Promise((resolve, reject) => {
      kill = () => resolve(null);
      worker = new Worker(script);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message || "this page is not allowed to start a worker"));
      };
      worker.onmessage = (/** @type {MessageEvent<ToolMessage>} */ { data: { progress, result, failure } }) => {
        if (progress) {
          onProgress(progress);
        } else if (result) {
          resolve(result);
        } else {
          reject(new Error(failure));
        }
      };
      module.then((compiled) => worker?.postMessage({ ...command, module: compiled })).catch(reject);
    });
    const result = ended.finally(() => {
      worker?.terminate();
      URL.revokeObjectURL(script);
    });
    return { result, interrupt: WebAssembly.Suspending ? () => worker?.postMessage("stop") : kill, kill };
  }
}
