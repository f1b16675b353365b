import { toast } from "../dom";
import { bytesOf, checkPath, type Files, filesIn, isHidden, mainFileAmong, textOf } from "../files";
import { Signal } from "../signal";
import { allDrafts } from "./drafts";
import { Project } from "./project";
import { newId, type Storage } from "./storage";
import { zipOf } from "./zips";

/** All the projects, the examples among them, and which one is open. */
export class Workspace {
  /** A project has been opened. */
  readonly opened = new Signal<Project>();
  /** A file of the open project has changed. Gives its path. */
  readonly changed = new Signal<string>();
  /** A project has been added, renamed or deleted. */
  readonly listed = new Signal();

  current: Project;
  readonly examples: Project[];
  private own: Project[] = [];

  private constructor(
    readonly storage: Storage,
    archive: PageArchive,
  ) {
    this.examples = archive.games.map(({ name, folder, file }) => {
      const record = { id: `example ${name}`, name, main: file.slice(folder.length + 1) };
      return this.watched(new Project(storage, record, filesIn(archive.files, folder)));
    });
    this.current = this.examples.find(({ name }) => name === "rooftops") ?? this.examples[0];
    storage.news.listen(({ project, path }) => (path ? this.byId(project)?.refresh(path) : this.readList()));
  }

  static async load(storage: Storage, archive: PageArchive): Promise<Workspace> {
    const workspace = new Workspace(storage, archive);
    await workspace.readList();
    await workspace.migrateEdits();
    for (const draft of allDrafts()) {
      const project = workspace.byId(draft.project);
      await project?.load();
      project?.recover(draft);
    }
    return workspace;
  }

  get projects(): Project[] {
    return [...this.own].sort((a, b) => a.name.localeCompare(b.name));
  }

  byId(id: string): Project | undefined {
    return [...this.own, ...this.examples].find(({ record }) => record.id === id);
  }

  byName(name: string): Project | undefined {
    return [...this.own, ...this.examples].find((project) => project.name === name);
  }

  /** `wanted`, with a number after it if it is taken. */
  freeName(wanted: string): string {
    const plain = wanted.replace(/[^\p{L}\p{N}_-]+/gu, "-").replace(/^-+|-+$/g, "") || "game";
    let name = plain;
    for (let number = 2; this.byName(name); ++number) {
      name = `${plain}-${number}`;
    }
    return name;
  }

  checkName(name: string): void {
    checkPath(name);
    if (name.includes("/")) {
      throw new Error("A project's name cannot contain /.");
    }
    if (this.byName(name)) {
      throw new Error(`There is a project called ${name} already. Choose another name.`);
    }
  }

  async open(project: Project): Promise<void> {
    await project.load();
    this.current = project;
    this.opened.emit(project);
  }

  /** A new project never takes the place of another: if `name` is taken, it gets a number. It is not yet opened. */
  async create(name: string, files: Files, main = mainFileAmong([...files.keys()], name)): Promise<Project> {
    const project = this.watched(new Project(this.storage, { id: newId(), name: this.freeName(name), main }));
    this.own.push(project);
    this.storage.saveProject(project.record);
    await project.load();
    files.forEach((bytes, path) => isHidden(path) || project.add(path, bytes));
    // A browser that is short of room may otherwise clear a site's storage by itself.
    navigator.storage?.persist?.().catch(() => {});
    this.listed.emit();
    return project;
  }

  async rename(project: Project, name: string): Promise<void> {
    this.checkName(name);
    this.storage.saveProject((project.record = { ...project.record, name, main: project.main }));
    await this.open(project);
  }

  async delete(project: Project): Promise<void> {
    const zip = { path: `${project.name}.zip`, bytes: zipOf(project), why: "The project was deleted" };
    this.own = this.own.filter((other) => other !== project);
    await this.storage.deleteProject(project.record.id);
    await this.storage.addToBin(zip);
    await this.open(this.projects[0] ?? this.examples[0]);
  }

  private watched(project: Project): Project {
    project.changed.listen((path) => project === this.current && this.changed.emit(path));
    return project;
  }

  /** Follows other tabs. A project that has changes which are not yet stored stays, whatever they have done. */
  private async readList(): Promise<void> {
    const records = await this.storage.projects();
    const { current } = this;
    const oldName = current.name;
    const gone = this.own.filter(({ record }) => !records.some(({ id }) => id === record.id));
    const unstored = gone.filter(({ record }) => this.storage.isUnstored(record.id));
    this.own = records
      .map((record) => {
        return Object.assign(this.byId(record.id) ?? this.watched(new Project(this.storage, record)), { record });
      })
      .concat(unstored);
    this.listed.emit();
    if (gone.includes(current) && !unstored.includes(current)) {
      toast(`Another tab has put ${oldName} in the bin`);
      await this.open(this.projects[0] ?? this.examples[0]);
    } else if (current.name !== oldName) {
      await this.open(current);
    }
  }

  /** Format version 1 kept each edited example among the page's saves, as a path under /games. */
  private async migrateEdits(): Promise<void> {
    for (const { path, bytes, original } of await tickyard.store.all()) {
      const [, name, inner] = path.match(/^\/games\/(.+?)\/(.+)/) ?? [];
      const project = this.byId(`example ${name}`);
      if (project) {
        await project.load();
        if (project.isEdited(inner)) {
          project.copyToBin(inner, "An edit from another copy of the page replaced it");
        }
        // Version 1 stored the original with LF line ends, whatever the file had.
        const unchanged = textOf(project.read(inner)).replace(/\r\n?/g, "\n") === original;
        if (await project.edit(inner, bytes, unchanged || original === undefined ? undefined : bytesOf(original))) {
          await tickyard.store.keep(path, null);
        }
      }
    }
  }
}
