// Keeps a project and a folder on the disk alike, through the File System Access API.
//
// This is a three-way merge of whole files. `synced` records how each file stood on both sides when they were last
// alike, so a look at both tells which has changed since. If both have, the disk wins and the bin gets the other.
import { areSame, folderOf, isHidden, nameOf, sizeText } from "../files";
import type { Project } from "./project";
import type { FolderRecord, Storage } from "./storage";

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

/** Returns the file as it then is. With no `bytes`, it is deleted. */
async function writeToDisk(
  top: FileSystemDirectoryHandle,
  path: string,
  bytes?: Uint8Array,
): Promise<File | undefined> {
  let folder = top;
  for (const name of folderOf(path).split("/").filter(Boolean)) {
    folder = await folder.getDirectoryHandle(name, { create: true });
  }
  if (!bytes) {
    await folder.removeEntry(nameOf(path));
    return undefined;
  }
  const handle = await folder.getFileHandle(nameOf(path), { create: true });
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
  return handle.getFile();
}

export async function syncWithDisk(project: Project, folder: FolderRecord, storage: Storage): Promise<void> {
  const { handle, synced } = folder;
  const onDisk = await filesOnDisk(handle);
  let isChanged = false;
  for (const path of new Set([...onDisk.keys(), ...project.paths(), ...synced.keys()])) {
    const last = synced.get(path) ?? { stamp: "", revision: "" };
    let file = onDisk.get(path);
    // If the browser has lost its copy, that is no reason to delete the disk's.
    const diskIsNewer = stampOf(file) !== last.stamp || (file !== undefined && project.revision(path) === undefined);
    const bytes = diskIsNewer && file ? new Uint8Array(await file.arrayBuffer()) : undefined;
    let revision = project.revision(path) ?? "";
    const oursIsNewer = revision !== last.revision;
    if (diskIsNewer && !areSame(bytes, project.read(path))) {
      if (bytes && oursIsNewer) {
        project.copyToBin(path, "It changed on the disk at the same time");
      }
      void (bytes ? project.edit(path, bytes) : project.remove(path, "It was deleted on the disk"));
      revision = project.revision(path)!;
    } else if (!diskIsNewer && oursIsNewer && (file || project.read(path))) {
      file = await writeToDisk(handle, path, project.read(path));
    }
    isChanged ||= diskIsNewer || oursIsNewer;
    synced.set(path, { stamp: stampOf(file), revision });
  }
  if (isChanged) {
    await storage.saveFolder(folder);
  }
}
