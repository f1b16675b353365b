// For the type check: what the page's checked scripts use from Emscripten, and from the scripts that are not checked.

// archive.js

interface PageGame {
  name: string;
  release?: boolean;
  folder: string;
  file: string;
}

interface PageArchive {
  games: PageGame[];
  files: Map<string, Uint8Array>;
}

// calls.cpp

interface TapTarget {
  label: string;
  pointer: [number, number];
  state: "normal" | "chosen" | "disabled" | "caption";
  swatch: string;
}

/** All but the first two are missing unless `playing`. */
interface PageStatus {
  online: boolean;
  playing: boolean;
  file: string;
  kind: string;
  loads: number;
  starts: number;
  editing: boolean;
  typing: boolean;
  pointer: boolean;
  mouse_points: boolean;
  wants_tab: boolean;
  picture: [number, number];
  targets: TapTarget[];
  controls: { kind: "left" | "right" | "button"; key: string; action: string }[];
  errors: string;
  warnings: string;
}

// stage.js

declare const tickyard: {
  games: PageGame[];
  game: PageGame;
  runtime: { FS: EmscriptenFiles };
  store: {
    all(): Promise<{ path: string; bytes: Uint8Array; original?: string }[]>;
    keep(path: string, bytes: Uint8Array | null): Promise<boolean>;
  };
  call<Reply = unknown>(name: string, request?: object): Reply;
  status(): PageStatus;
  probe(path?: string): unknown;
  open(game: PageGame): void;
  read(path: string): Uint8Array;
  write(path: string, bytes: Uint8Array): void;
};
declare const stage: HTMLElement;
declare const canvas: HTMLCanvasElement;
declare function element(id: string): HTMLElement;
declare function download(path: string): void;
declare function remark(text: string): void;
declare function showTrouble(text: string): void;
declare function sendKey(code: string, down: boolean): void;
declare function pressWindowKey(code: string): void;
declare function tapKey(code: string): void;

// Emscripten, and the module `tools`

interface EmscriptenFiles {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  rmdir(path: string): void;
  stat(path: string): { mode: number; mtime: Date };
  unlink(path: string): void;
  utime(path: string, read: number, written: number): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

interface Tools {
  FS: EmscriptenFiles;
  stringToNewUTF8(text: string): number;
  _run_command_line(words: number): number;
}

declare function startTools(hooks: {
  instantiateWasm(imports: WebAssembly.Imports, take: (instance: WebAssembly.Instance) => void): void;
  print(line: string): void;
  printErr(line: string): void;
  onProgress(share: number, text: string): void;
  onPlay(request: unknown): void;
}): Promise<Tools>;

// JavaScript Promise Integration and the File System Access API, which not every browser has

declare namespace WebAssembly {
  const Suspending: (new (call: () => Promise<unknown>) => () => unknown) | undefined;
  const promising: (<A extends unknown[], R>(call: (...words: A) => R) => (...words: A) => Promise<R>) | undefined;
}

interface Window {
  showDirectoryPicker?(options: { mode: "readwrite" }): Promise<FileSystemDirectoryHandle>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface FileSystemHandle {
  queryPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
}
