// Keeps projects in IndexedDB, which every tab of the playground shares.
//
// No tab overwrites work that it has not seen. Each version of a file has a revision, and a write first reads the
// stored one in the same transaction. If that revision is new to this tab, the stored version goes to the bin.
// A write that fails stays in memory, and is tried again.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import { areSame } from "../files";
import { Signal } from "../signal";

export interface ProjectRecord {
  id: string;
  name: string;
  /** The main file, if its name does not tell. */
  main?: string;
}

export interface FileRecord {
  project: string;
  path: string;
  /** Null once it has been deleted. */
  bytes: Uint8Array | null;
  /** What it was before its first edit. Only an edited file has this. */
  original?: Uint8Array;
  /** A command wrote it, and can write it again. */
  isOutput?: boolean;
  revision: string;
}

export interface BinRecord {
  id: string;
  /** With none, the file is a whole project's zip. */
  project?: string;
  path: string;
  bytes: Uint8Array;
  why: string;
  time: number;
}

/** A project's folder on the disk, and how each file stood on both sides when they were last alike. */
export interface FolderRecord {
  project: string;
  handle: FileSystemDirectoryHandle;
  synced: Map<string, { stamp: string; revision: string }>;
}

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord };
  files: { key: [string, string]; value: FileRecord };
  bin: { key: string; value: BinRecord };
  folders: { key: string; value: FolderRecord };
}

type Database = IDBPDatabase<Schema>;

/** What another tab has changed: a file, or with no `path` the list of projects. */
export interface News {
  project: string;
  path?: string;
}

const databaseName = "tickyard projects";
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
let idsMade = 0;

export const newId = () => `${tab}.${++idsMade}`;
export const areFromOneTab = (a: string, b: string) => a.split(".")[0] === b.split(".")[0];

const keysOf = (project: string) => IDBKeyRange.bound([project], [project, []]);
const fileKey = (project: string, path: string) => `file ${project}/${path}`;

export class Storage {
  readonly news = new Signal<News>();
  /** Gives the number of changes that could not be stored. */
  readonly failing = new Signal<number>();

  private readonly channel = new BroadcastChannel(databaseName);
  private readonly seen = new Set<string>();
  /** The last change to each record, until it is stored. */
  private readonly pending = new Map<string, { again(): Promise<boolean>; hasFailed: boolean }>();
  private readonly unstoredBin = new Map<string, BinRecord>();

  /** `database` is null if the browser allows none. */
  private constructor(private readonly database: Database | null) {
    this.channel.onmessage = ({ data }: MessageEvent<News>) => this.news.emit(data);
    addEventListener("beforeunload", (event) => this.isBusy && event.preventDefault());
  }

  static async open(): Promise<Storage> {
    const upgrade = (database: Database) => {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("files", { keyPath: ["project", "path"] });
      database.createObjectStore("bin", { keyPath: "id" });
      database.createObjectStore("folders", { keyPath: "project" });
    };
    try {
      return new Storage(await openDB<Schema>(databaseName, 1, { upgrade }));
    } catch {
      return new Storage(null);
    }
  }

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  /** Waits for the changes to files that are under way, and returns whether no change has failed. */
  async hasStoredAll(): Promise<boolean> {
    // A read starts only when the writes before it have ended.
    await this.database?.count("files", keysOf(""));
    return ![...this.pending.values()].some(({ hasFailed }) => hasFailed);
  }

  async projects(): Promise<ProjectRecord[]> {
    return this.database?.getAll("projects") ?? [];
  }

  isUnstored(project: string): boolean {
    return [...this.pending.keys()].some((key) => key === `project ${project}` || key.startsWith(fileKey(project, "")));
  }

  async files(project: string): Promise<FileRecord[]> {
    const records = (await this.database?.getAll("files", keysOf(project))) ?? [];
    records.forEach(({ revision }) => this.seen.add(revision));
    return records;
  }

  /** Nothing while this tab has a change to the file that is not yet stored, since that will be the newer. */
  async newestFile(project: string, path: string): Promise<FileRecord | undefined> {
    const record = await this.database?.get("files", [project, path]);
    if (!record || this.pending.has(fileKey(project, path))) {
      return undefined;
    }
    this.seen.add(record.revision);
    return record;
  }

  async folder(project: string): Promise<FolderRecord | undefined> {
    return this.database?.get("folders", project);
  }

  /** The newest comes first. */
  async bin(): Promise<BinRecord[]> {
    const stored = ((await this.database?.getAll("bin")) ?? []).filter(({ id }) => !this.unstoredBin.has(id));
    return [...stored, ...this.unstoredBin.values()].sort((a, b) => b.time - a.time);
  }

  saveProject(record: ProjectRecord): Promise<boolean> {
    return this.change(`project ${record.id}`, (database) => database.put("projects", record), { project: record.id });
  }

  deleteProject(id: string): Promise<boolean> {
    [...this.pending.keys()]
      .filter((key) => key.startsWith(fileKey(id, "")))
      .forEach((key) => this.pending.delete(key));
    return this.change(
      `project ${id}`,
      (database) => {
        const change = database.transaction(["projects", "files", "folders"], "readwrite");
        return Promise.all([
          change.objectStore("projects").delete(id),
          change.objectStore("files").delete(keysOf(id)),
          change.objectStore("folders").delete(id),
          change.done,
        ]);
      },
      { project: id },
    );
  }

  saveFile(record: FileRecord): Promise<boolean> {
    const { project, path } = record;
    this.seen.add(record.revision);
    return this.change(
      fileKey(project, path),
      (database) => {
        const change = database.transaction(["files", "bin"], "readwrite");
        const replace = async () => {
          const stored = await change.objectStore("files").get([project, path]);
          if (stored?.bytes && !this.seen.has(stored.revision) && !areSame(stored.bytes, record.bytes)) {
            const why = "Another tab changed it at the same time";
            await change
              .objectStore("bin")
              .put({ id: newId(), project, path, bytes: stored.bytes, why, time: Date.now() });
          }
          await change.objectStore("files").put(record);
        };
        return Promise.all([replace(), change.done]);
      },
      { project, path },
    );
  }

  saveFolder(record: FolderRecord): Promise<boolean> {
    return this.change(`folder ${record.project}`, (database) => database.put("folders", record));
  }

  addToBin(entry: Omit<BinRecord, "id" | "time">): Promise<boolean> {
    const record = { ...entry, id: newId(), time: Date.now() };
    this.unstoredBin.set(record.id, record);
    return this.change(`bin ${record.id}`, async (database) => {
      await database.put("bin", record);
      this.unstoredBin.delete(record.id);
    });
  }

  async removeFromBin(id: string): Promise<void> {
    this.unstoredBin.delete(id);
    await this.change(`bin ${id}`, (database) => database.delete("bin", id));
    await this.retry();
  }

  async retry(): Promise<void> {
    await Promise.all([...this.pending.values()].filter(({ hasFailed }) => hasFailed).map(({ again }) => again()));
  }

  /** Returns whether it was stored. */
  private async change(key: string, apply: (database: Database) => Promise<unknown>, news?: News): Promise<boolean> {
    const entry = { again: () => this.change(key, apply, news), hasFailed: this.pending.get(key)?.hasFailed ?? false };
    this.pending.set(key, entry);
    try {
      entry.hasFailed = !this.database || (await apply(this.database), false);
    } catch {
      entry.hasFailed = true;
    }
    if (!entry.hasFailed && this.pending.get(key) === entry) {
      this.pending.delete(key);
    }
    if (!entry.hasFailed && news) {
      this.channel.postMessage(news);
    }
    this.failing.emit([...this.pending.values()].filter(({ hasFailed }) => hasFailed).length);
    return !entry.hasFailed;
  }
}
