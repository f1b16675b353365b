import { byId, messageOf, onClick, toast } from "../dom";
import { filesOnDisk, syncWithDisk } from "./disk_folder";
import type { Project } from "./project";
import type { FolderRecord } from "./storage";
import type { Workspace } from "./workspace";

/** Between two looks at the disk, in ms. */
const period = 700;

const forWriting = { mode: "readwrite" } as const;

/** Syncs the open project with its folder on the disk, if it has one, and says how that is going. */
export class FolderWatch {
  private readonly folders = new Map<Project, FolderRecord | undefined>();
  /** The projects whose folder's record is newer here than in the store. */
  private readonly unstored = new Set<Project>();

  constructor(private readonly workspace: Workspace) {
    onClick("allow-folder", () => this.folders.get(workspace.current)?.handle.requestPermission(forWriting));
    const look = () => this.look().finally(() => setTimeout(look, period));
    look();
  }

  static get isPossible(): boolean {
    return window.showDirectoryPicker !== undefined;
  }

  /** Makes a project of a folder, or opens the one that was made of it before. */
  async openFolder(): Promise<void> {
    const handle = await window.showDirectoryPicker!(forWriting);
    for (const project of this.workspace.projects) {
      if (await (await this.folderOf(project))?.handle.isSameEntry(handle)) {
        return this.workspace.open(project);
      }
    }
    await filesOnDisk(handle);
    await this.attach(await this.workspace.create(handle.name, new Map()), handle);
  }

  /** An example stays as it is, and its copy goes to the folder. */
  async moveToFolder(): Promise<void> {
    const { current } = this.workspace;
    const handle = await window.showDirectoryPicker!(forWriting);
    if ((await filesOnDisk(handle)).size > 0) {
      throw new Error(`The folder ${handle.name} has files in it. Choose an empty one, so that none is overwritten.`);
    }
    const project = current.isExample
      ? await this.workspace.create(handle.name, current.files(), current.main)
      : current;
    await this.attach(project, handle);
  }

  private async attach(project: Project, handle: FileSystemDirectoryHandle): Promise<void> {
    this.folders.set(project, { project: project.record.id, handle, synced: new Map() });
    this.unstored.add(project);
    await this.sync(project);
    await this.workspace.open(project);
  }

  /** Another tab may have synced it since, so the record is read again each time. */
  private async folderOf(project: Project): Promise<FolderRecord | undefined> {
    const stored = await this.workspace.storage.folder(project.record.id);
    if (!this.unstored.has(project)) {
      this.folders.set(project, stored);
    }
    return this.folders.get(project);
  }

  /** Returns what went wrong with single files. */
  private sync(project: Project): Promise<string[]> {
    const { storage } = this.workspace;
    return navigator.locks.request(`tickyard folder ${project.record.id}`, async () => {
      const folder = (await this.folderOf(project))!;
      const { isChanged, conflicts, failures } = await syncWithDisk(project, folder);
      if (isChanged) {
        this.unstored.add(project);
      }
      // If the record named a version that the store lacks, another tab would write an older one over the disk's.
      if (this.unstored.has(project) && (await storage.hasStoredAll()) && (await storage.saveFolder(folder))) {
        this.unstored.delete(project);
      }
      if (conflicts.length > 0) {
        toast(`${conflicts.join(", ")} changed on the disk too. Your version is in the bin`, true);
      }
      return failures;
    });
  }

  private async look(): Promise<void> {
    const project = this.workspace.current;
    const handle = (await this.folderOf(project))?.handle;
    const isAllowed = !handle || (await handle.queryPermission(forWriting)) === "granted";
    const failures = handle && isAllowed ? await this.sync(project).catch((error) => [messageOf(error)]) : [];
    const isWell = isAllowed && failures.length === 0;
    const state = byId("folder-state");
    state.hidden = !handle;
    state.classList.toggle("quiet", isWell);
    state.firstElementChild!.textContent = isWell
      ? `In the folder ${handle?.name}`
      : `Changes are not reaching the folder ${handle?.name}. ${failures[0] ?? ""}`;
    byId("allow-folder").hidden = isAllowed;
  }
}
