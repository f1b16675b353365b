// Keeps a project and a folder on the disk alike, through the File System Access API.
//
// This is a three-way merge of whole files. `synced` records how each file stood on both sides when they were last
// alike, so a look at both tells which has changed since. If both have, the disk wins and the bin gets the other.
import { areSame, folderOf, isHidden, nameOf, sizeText } from "../files";
import type { Project } from "./project";
import type { FolderRecord } from "./storage";

/** The limits of a zip. They also stop a look at somebody's whole home folder. */
const mostFiles = 20_000;
const mostBytes = 256e6;

const stampOf = (file?: File) => (file ? `${file.lastModified} ${file.size}` : "");

/** Throws if there is too much in it. */
export async function filesOnDisk(top: FileSystemDirectoryHandle): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  let bytes = 0;
  const walk = async (folder: FileSystemDirectoryHandle, start: string) => {
    for await (const [name, handle] of folder.entries()) {
      // Chromium writes a file as NAME.crswap, and then renames it.
      if (isHidden(name) || name.endsWith(".crswap")) {
        continue;
      }
      if (handle instanceof FileSystemDirectoryHandle) {
        await walk(handle, `${start}${name}/`);
      } else if (handle instanceof FileSystemFileHandle) {
        const file = await handle.getFile();
        files.set(start + name, file);
        bytes += file.size;
      }
      if (files.size > mostFiles || bytes > mostBytes) {
        throw new Error(`The folder ${top.name} has more than ${mostFiles} files or ${sizeText(mostBytes)}.`);
      }
    }
  };
  await walk(top, "");
  return files;
}

/** The folders that lead to a file, from `top` down. */
async function foldersOf(top: FileSystemDirectoryHandle, path: string): Promise<FileSystemDirectoryHandle[]> {
  const folders = [top];
  for (const name of folderOf(path).split("/").filter(Boolean)) {
    folders.push(await folders.at(-1)!.getDirectoryHandle(name, { create: true }));
  }
  return folders;
}

/** A folder that this leaves empty goes too, since a file may next need its name. */
async function deleteFromDisk(top: FileSystemDirectoryHandle, path: string): Promise<void> {
  const folders = await foldersOf(top, path);
  for (const name of path.split("/").reverse()) {
    const folder = folders.pop()!;
    await folder.removeEntry(name);
    if (!(await folder.entries().next()).done) {
      return;
    }
  }
}

/** Returns the file as it then is. If it is no longer the one that was `seen`, nothing is written or returned. */
async function writeToDisk(top: FileSystemDirectoryHandle, path: string, bytes: Uint8Array, seen?: File) {
  const handle = await (await foldersOf(top, path)).at(-1)!.getFileHandle(nameOf(path), { create: true });
  const present = await handle.getFile();
  if (seen ? stampOf(present) !== stampOf(seen) : present.size > 0) {
    return undefined;
  }
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
  return handle.getFile();
}

export interface SyncResult {
  /** Whether the folder's record is to be stored again. */
  isChanged: boolean;
  /** The files that had changed on both sides. */
  conflicts: string[];
  /** What went wrong with each file that is not in step. It is tried again next time. */
  failures: string[];
}

async function syncFile(
  project: Project,
  folder: FolderRecord,
  path: string,
  file: File | undefined,
  result: SyncResult,
) {
  const last = folder.synced.get(path) ?? { stamp: "", revision: "" };
  if ((project.revision(path) ?? "") !== last.revision) {
    // Another tab may have synced a version that this one has yet to hear of.
    await project.refresh(path);
  }
  // If the browser has lost its copy, that is no reason to delete the disk's.
  const diskIsNewer = stampOf(file) !== last.stamp || (file !== undefined && project.revision(path) === undefined);
  const theirs = diskIsNewer && file ? new Uint8Array(await file.arrayBuffer()) : undefined;
  const ours = project.read(path);
  let revision = project.revision(path) ?? "";
  const oursIsNewer = revision !== last.revision;
  if (diskIsNewer && !areSame(theirs, ours)) {
    if (ours && oursIsNewer && !project.isOutput(path)) {
      result.conflicts.push(path);
    }
    if (theirs && oursIsNewer) {
      project.copyToBin(path, "It changed on the disk at the same time");
    }
    void (theirs ? project.edit(path, theirs) : project.remove(path, "It was deleted on the disk"));
    revision = project.revision(path)!;
  } else if (!diskIsNewer && oursIsNewer && ours) {
    file = await writeToDisk(folder.handle, path, ours, file);
    if (!file) {
      return;
    }
  } else if (!diskIsNewer && oursIsNewer && file) {
    await deleteFromDisk(folder.handle, path);
    file = undefined;
  }
  result.isChanged ||= diskIsNewer || oursIsNewer;
  folder.synced.set(path, { stamp: stampOf(file), revision });
}

/** Only one tab may do this at a time, and with the newest record of the folder. */
export async function syncWithDisk(project: Project, folder: FolderRecord): Promise<SyncResult> {
  const result: SyncResult = { isChanged: false, conflicts: [], failures: [] };
  const onDisk = await filesOnDisk(folder.handle);
  // What is on the disk comes first, so a name is given up before another file takes it, perhaps in another case.
  for (const path of new Set([...onDisk.keys(), ...project.paths(), ...folder.synced.keys()])) {
    await syncFile(project, folder, path, onDisk.get(path), result).catch((error: Error) => {
      result.failures.push(`${path}: ${error.message.replace(/^Failed to execute .*?: /, "")}`);
    });
  }
  return result;
}
