// What the page and its worker say to each other.
import type { Files } from "../files";

export interface Command {
  /** The words after `tickyard`. */
  argv: string[];
  /** The working folder, which is under /work. */
  folder: string;
  /** All that the command can read, by their whole paths. */
  files: Files;
}

export interface Line {
  stream: "out" | "error";
  text: string;
}

export interface Progress {
  /** Of the work, from 0 to 1. */
  share: number;
  text: string;
}

/** What `play` would have opened a window for, as the runtime's call `open` takes it. Its paths are whole, or empty. */
export interface PlayRequest {
  file: string;
  script: string;
  replay: string;
  load: string;
}

export interface Outcome {
  status: number;
  /** The files under /work that it wrote, by their whole paths. */
  written: Files;
  play?: PlayRequest;
}

export type ToWorker = (Command & { module: WebAssembly.Module }) | "stop";

export type FromWorker = { line: Line } | { progress: Progress } | { outcome: Outcome } | { failure: string };
