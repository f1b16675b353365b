import { byId, messageOf, onClick } from "../dom";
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
    const folder = { project: project.record.id, handle, synced: new Map() };
    await navigator.locks.request(`tickyard folder ${folder.project}`, async () => {
      this.folders.set(project, folder);
      await this.workspace.storage.saveFolder(folder);
      await syncWithDisk(project, folder, this.workspace.storage);
    });
    await this.workspace.open(project);
  }

  /** Another tab may have synced it since, so the stored record is the newer, unless storing is failing. */
  private async folderOf(project: Project): Promise<FolderRecord | undefined> {
    const { storage } = this.workspace;
    if (!storage.isBusy || !this.folders.has(project)) {
      this.folders.set(project, await storage.folder(project.record.id));
    }
    return this.folders.get(project);
  }

  private async look(): Promise<void> {
    const project = this.workspace.current;
    const handle = (await this.folderOf(project))?.handle;
    const isAllowed = !handle || (await handle.queryPermission(forWriting)) === "granted";
    let text = isAllowed ? `In the folder ${handle?.name}` : `Changes are not reaching the folder ${handle.name}.`;
    try {
      if (handle && isAllowed) {
        await navigator.locks.request(`tickyard folder ${project.record.id}`, async () => {
          await syncWithDisk(project, (await this.folderOf(project))!, this.workspace.storage);
        });
      }
    } catch (error) {
      text = `Changes are not reaching the folder ${handle?.name}: ${messageOf(error)}`;
    }
    Object.assign(byId("folder-state"), { hidden: !handle }).classList.toggle("quiet", text.startsWith("In "));
    byId("folder-state").firstElementChild!.textContent = text;
    byId("allow-folder").hidden = isAllowed;
  }
}
