// For the type check: what the page's checked scripts use from Emscripten, and from the scripts that are not checked.

interface PageGame {
  name: string;
  title: string;
  id: string;
  release: boolean;
  folder: string;
  file: string;
}

// stage.js

declare const tickyard: {
  games: PageGame[];
  game: PageGame;
  call(name: string, request?: object): any;
  status(): Record<string, any>;
  read(path: string): Uint8Array;
  write(path: string, bytes: Uint8Array): void;
};
declare const canvas: HTMLCanvasElement;
declare function element(id: string): HTMLElement;
declare function download(path: string): void;
declare function remark(text: string): void;
declare function tapKey(code: string): void;

// The module `tools`, and the worker that it runs in

interface ToolFileSystem {
  chdir(path: string): void;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  stat(path: string): { mode: number };
  writeFile(path: string, bytes: Uint8Array): void;
}

interface Tools {
  FS: ToolFileSystem;
  stringToNewUTF8(text: string): number;
  _run_command_line(words: number): number;
}

declare function startTools(hooks: {
  instantiateWasm(imports: WebAssembly.Imports, take: (instance: WebAssembly.Instance) => void): void;
  print(line: string): void;
  printErr(line: string): void;
  onProgress(share: number, text: string): void;
}): Promise<Tools>;

// JavaScript Promise Integration, which not every browser has

declare namespace WebAssembly {
  const Suspending: (new (call: () => Promise<unknown>) => Function) | undefined;
  const promising: (<A extends unknown[], R>(call: (...words: A) => R) => (...words: A) => Promise<R>) | undefined;
}
