// Files that are dropped on the page, or picked in its dialog.
import { attempt, byId, onClick, toast } from "../dom";
import { endingOf, type Files, filesIn, folderOf, isHidden, mainFileAmong, nameOf, stemOf } from "../files";
import { Signal } from "../signal";
import { filesOnDisk } from "./disk_folder";
import type { Project } from "./project";
import type { Workspace } from "./workspace";
import { unzipped } from "./zips";

async function filesOfEntry(entry: FileSystemEntry): Promise<[string, File][]> {
  if (isHidden(entry.name)) {
    return [];
  }
  if (entry.isFile) {
    return [[entry.fullPath.slice(1), await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends))]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: [string, File][] = [];
  // A reader gives a folder's entries a hundred at a time.
  for (let some: FileSystemEntry[]; (some = await new Promise((...ends) => reader.readEntries(...ends))).length > 0; ) {
    files.push(...(await Promise.all(some.map(filesOfEntry))).flat());
  }
  return files;
}

/** Chromium cannot read entries in a page that was opened from the disk. The other browsers have no handles. */
async function filesOfFolder(item: DataTransferItem, entry: FileSystemEntry): Promise<[string, File][]> {
  const handle = await item.getAsFileSystemHandle?.();
  return handle
    ? [...(await filesOnDisk(handle as FileSystemDirectoryHandle))].map(([path, file]) => [
        `${entry.name}/${path}`,
        file,
      ])
    : filesOfEntry(entry);
}

/** A review reads `runs`, and an adventure looks for its pictures and sounds in folders of their own. */
function usualFolder(project: Project, path: string): string {
  const ending = endingOf(path);
  if (ending === "replay") {
    return "runs";
  }
  if (folderOf(path) || !project.paths().some((other) => other.startsWith("rooms/"))) {
    return "";
  }
  return /^(png|jpe?g|ase|aseprite)$/.test(ending) ? "images" : /^(ogg|wav|flac|mp3)$/.test(ending) ? "sounds" : "";
}

export class Drops {
  /** Gives the paths of the files that were added to the open project. */
  readonly added = new Signal<string[]>();

  constructor(private readonly workspace: Workspace) {
    const picker = byId<HTMLInputElement>("picker");
    onClick("pick", () => picker.click());
    picker.onchange = () =>
      attempt(async () => {
        const files = [...picker.files!].map((file): [string, File] => [file.name, file]);
        picker.value = "";
        await this.take(files);
      });

    // These come before the text editor's and the game's own listeners.
    const withFiles = (type: "dragover" | "drop", listener: (event: DragEvent) => void) => {
      addEventListener(
        type,
        (event) => {
          if (event.dataTransfer?.types.includes("Files")) {
            event.preventDefault();
            event.stopPropagation();
            document.body.classList.toggle("dropping", type === "dragover");
            listener(event);
          }
        },
        true,
      );
    };
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    withFiles("dragover", () => {});
    withFiles("drop", (event) => {
      const folder = (event.target as Element).closest<HTMLElement>("[data-folder]")?.dataset.folder;
      const dropped = [...event.dataTransfer!.items]
        .filter(({ kind }) => kind === "file")
        .map((item) => {
          const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()!];
          return entry?.isDirectory ? filesOfFolder(item, entry) : [[file.name, file] as [string, File]];
        });
      attempt(async () => this.take((await Promise.all(dropped)).flat(), folder));
    });
  }

  /** A zip or a folder that has a game in it becomes a project. Anything else is added to the open one. */
  async add(files: Files, folder?: string): Promise<void> {
    const loose: Files = new Map();
    for (const top of new Set([...files.keys()].map((path) => path.split("/")[0]))) {
      const bytes = files.get(top);
      if (bytes && endingOf(top) !== "zip") {
        loose.set(top, bytes);
        continue;
      }
      const inside = bytes ? this.unzip(top, bytes) : { folder: top, files: filesIn(files, top) };
      const name = inside.folder || stemOf(top);
      if (mainFileAmong([...inside.files.keys()], name)) {
        await this.workspace.open(await this.workspace.create(name, inside.files));
        toast(`${top} is now the project ${this.workspace.current.name}`);
      } else {
        inside.files.forEach((each, path) => isHidden(path) || loose.set(`${name}/${path}`, each));
      }
    }
    const project = this.workspace.current;
    const paths = [...loose].map(([path, bytes]) => {
      const whole = [folder ?? usualFolder(project, path), path].filter(Boolean).join("/");
      project.add(whole, bytes);
      return whole;
    });
    if (paths.length > 0) {
      toast(paths.length === 1 ? `Added ${paths[0]}` : `Added ${paths.length} files`);
      this.added.emit(paths);
    }
  }

  private async take(files: [string, File][], folder?: string): Promise<void> {
    const read = async ([path, file]: [string, File]) => [path, new Uint8Array(await file.arrayBuffer())] as const;
    await this.add(new Map(await Promise.all(files.map(read))), folder);
  }

  private unzip(path: string, bytes: Uint8Array): { folder: string; files: Files } {
    try {
      return unzipped(bytes);
    } catch (error) {
      throw new Error(`${nameOf(path)}: ${(error as Error).message}`);
    }
  }
}
