// Paths, which are parted by slashes, and the bytes of files.

/** By their paths from one folder. */
export type Files = Map<string, Uint8Array>;

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const stemOf = (path: string) => nameOf(path).replace(/(?<=.)\.[^.]*$/, "");
export const endingOf = (path: string) =>
  nameOf(path)
    .slice(stemOf(path).length + 1)
    .toLowerCase();

export const bytesOf = (text: string) => new TextEncoder().encode(text);
export const textOf = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);

export function areSame(a?: Uint8Array | null, b?: Uint8Array | null): boolean {
  return a && b ? a.length === b.length && a.every((byte, index) => byte === b[index]) : !a && !b;
}

/** Those that are in `folder`, by their paths from it. */
export function filesIn(files: Files, folder: string): Files {
  const inside = [...files].filter(([path]) => path.startsWith(`${folder}/`));
  return new Map(inside.map(([path, bytes]) => [path.slice(folder.length + 1), bytes]));
}

export function movedTo(folder: string, files: Files): Files {
  return new Map([...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]));
}

/** The files that other tools keep beside a game, such as git's, are no part of it. */
export const isHidden = (path: string) => /(^|\/)(\.|node_modules(\/|$))/.test(path);

export function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Throws unless every system can have a file with this path, so that a project's zip opens anywhere. */
export function checkPath(path: string): void {
  if (/[<>:"|?*\\\p{Cc}]/u.test(path)) {
    throw new Error('A name cannot contain < > : " | ? * or \\. Put / between folders.');
  }
  if (path.split("/").some((part) => /^$|^[. ]|[. ]$/.test(part))) {
    throw new Error("A name cannot be empty, or start or end with a dot or a space.");
  }
  const [, reserved] = path.match(/(?:^|\/)(con|prn|aux|nul|com\d|lpt\d)(?:[./]|$)/i) ?? [];
  if (reserved) {
    throw new Error(`Windows allows no file or folder to be called ${reserved}. Choose another name.`);
  }
}

/** The endings of a game's main file, in the order in which Tickyard looks for them. */
const mainEndings = ["layout", "lua", "yaml", "yml", "tmx", "tmj", "ldtk"];

/** The main file is called `game`, or else `stem`. */
export function mainFileAmong(paths: string[], stem = "game"): string | undefined {
  const names = ["game", stem].flatMap((each) => mainEndings.map((ending) => `${each}.${ending}`));
  return names.find((name) => paths.includes(name));
}

/** For a folder that has no main file by its name. */
export function likelyMainFile(paths: string[]): string | undefined {
  return mainEndings.flatMap((ending) => paths.filter((path) => !folderOf(path) && endingOf(path) === ending))[0];
}

export function filesUnder(system: EmscriptenFiles, folder: string): Files {
  const walk = (path: string): string[] =>
    system.isDir(system.stat(path).mode)
      ? system.readdir(path).flatMap((name) => (name === "." || name === ".." ? [] : walk(`${path}/${name}`)))
      : [path];
  system.mkdirTree(folder);
  return new Map(walk(folder).map((path) => [path.slice(folder.length + 1), system.readFile(path)]));
}

/** Removes a file, or a folder with all that is in it, if there is one. */
export function removeAll(system: EmscriptenFiles, path: string): void {
  if (!system.analyzePath(path).exists) {
    return;
  }
  if (system.isDir(system.stat(path).mode)) {
    system.readdir(path).forEach((name) => name === "." || name === ".." || removeAll(system, `${path}/${name}`));
    system.rmdir(path);
  } else {
    system.unlink(path);
  }
}
