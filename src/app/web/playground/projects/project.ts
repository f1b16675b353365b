import { areSame, bytesOf, type Files, likelyMainFile, mainFileAmong } from "../files";
import { Signal } from "../signal";
import { type Draft, dropDraft, keepDraft } from "./drafts";
import { areFromOneTab, type FileRecord, newId, type ProjectRecord, type Storage } from "./storage";

/** One game's files. Whatever takes a version away from the user puts that version in the bin. */
export class Project {
  /** Gives the file's path. */
  readonly changed = new Signal<string>();

  private readonly records = new Map<string, FileRecord>();
  /** For each file, the revision that its draft has. */
  private readonly drafts = new Map<string, string>();
  private loading?: Promise<void>;

  /** An example has `builtIn`, its files in the page, and only the changes to those are stored. */
  constructor(
    private readonly storage: Storage,
    public record: ProjectRecord,
    private readonly builtIn?: Files,
  ) {}

  get name(): string {
    return this.record.name;
  }

  get isExample(): boolean {
    return this.builtIn !== undefined;
  }

  /** Where the game and the commands find its files. */
  get folder(): string {
    return `/work/${this.name}`;
  }

  get main(): string | undefined {
    const { main } = this.record;
    return main && this.read(main) ? main : (mainFileAmong(this.paths(), this.name) ?? likelyMainFile(this.paths()));
  }

  load(): Promise<void> {
    return (this.loading ??= this.storage.files(this.record.id).then((records) => {
      records.forEach((record) => this.records.set(record.path, record));
    }));
  }

  /** Takes another tab's change. */
  async refresh(path: string): Promise<void> {
    if (!this.loading) {
      return;
    }
    await this.loading;
    const record = await this.storage.newestFile(this.record.id, path);
    if (record && record.revision !== this.revision(path)) {
      this.records.set(path, record);
      this.changed.emit(path);
    }
  }

  paths(): string[] {
    const all = new Set([...(this.builtIn?.keys() ?? []), ...this.records.keys()]);
    return [...all].filter((path) => this.read(path)).sort();
  }

  files(): Files {
    return new Map(this.paths().map((path) => [path, this.read(path)!]));
  }

  read(path: string): Uint8Array | undefined {
    return this.records.has(path) ? (this.records.get(path)!.bytes ?? undefined) : this.builtIn?.get(path);
  }

  /** It changes with every write, and a deleted file has one too. A file that was never here has none. */
  revision(path: string): string | undefined {
    return this.records.get(path)?.revision ?? (this.builtIn?.has(path) ? "built in" : undefined);
  }

  isOutput(path: string): boolean {
    return this.records.get(path)?.isOutput ?? false;
  }

  isEdited(path: string): boolean {
    return this.records.get(path)?.original !== undefined;
  }

  /** A file that began empty has nothing to go back to. */
  canRevert(path: string): boolean {
    return (this.records.get(path)?.original?.length ?? 0) > 0;
  }

  /** The example has changed since the user's edit was made to it. */
  isOutdated(path: string): boolean {
    const [original, builtIn] = [this.records.get(path)?.original, this.builtIn?.get(path)];
    return !!original && !!builtIn && !areSame(original, builtIn);
  }

  /** Writes a new version that was made from the present one. Returns whether it was stored. */
  edit(path: string, bytes: Uint8Array, original = this.records.get(path)?.original ?? this.read(path)) {
    return this.save(path, areSame(bytes, original) ? { bytes } : { bytes, original });
  }

  /** An edit that even an immediate reload keeps. Returns whether its draft was kept. */
  type(path: string, text: string): boolean {
    const [replaces, older] = [this.revision(path) ?? "", this.drafts.get(path)];
    this.edit(path, bytesOf(text));
    const revision = this.revision(path)!;
    dropDraft(older ?? "");
    this.drafts.set(path, revision);
    return keepDraft({ project: this.record.id, path, text, replaces, revision });
  }

  /** Takes what a tab had typed, and not yet stored, when it closed. */
  recover({ path, text, replaces, revision }: Draft): void {
    const stored = this.revision(path) ?? "";
    if (stored !== replaces && !areFromOneTab(stored, revision) && !areSame(this.read(path), bytesOf(text))) {
      this.copyToBin(path, "Another tab changed it at the same time");
    }
    if (areSame(this.read(path), bytesOf(text)) || this.type(path, text)) {
      dropDraft(revision);
    }
  }

  /** Writes a file that comes from elsewhere. */
  add(path: string, bytes: Uint8Array, isOutput = false): void {
    if (!areSame(this.read(path), bytes)) {
      this.checkRoomFor(path);
      this.copyToBin(path, "It was replaced");
      // A file of the user's stays theirs when a command rewrites it.
      isOutput &&= !this.read(path) || this.isOutput(path);
      this.save(path, { bytes, isOutput, original: this.records.get(path)?.original ?? this.builtIn?.get(path) });
    }
  }

  remove(path: string, why = "It was deleted"): void {
    this.copyToBin(path, why);
    this.save(path, { bytes: null });
  }

  rename(from: string, to: string): void {
    this.checkIsFree(to, from);
    const [bytes, wasMain] = [this.read(from)!, from === this.main];
    // A full store may take the deletion and refuse the copy. Deleting makes room for the bin's.
    this.save(to, { bytes, original: this.records.get(from)?.original }).then((stored) => {
      return stored || this.storage.addToBin({ project: this.record.id, path: from, bytes, why: "It was renamed" });
    });
    this.save(from, { bytes: null });
    if (wasMain && !this.isExample) {
      this.storage.saveProject((this.record = { ...this.record, main: to }));
    }
  }

  revert(path: string): void {
    this.copyToBin(path, "It was reverted");
    this.save(path, { bytes: this.builtIn?.get(path) ?? this.records.get(path)!.original! });
  }

  /** Names that differ only in case are one name on Windows and macOS. */
  checkIsFree(path: string, except = ""): void {
    const taken = this.paths().find((other) => other !== except && other.toLowerCase() === path.toLowerCase());
    if (taken) {
      throw new Error(`There is a file called ${taken} already.`);
    }
    this.checkRoomFor(path);
  }

  copyToBin(path: string, why: string): void {
    const bytes = this.read(path);
    if (bytes && !this.isOutput(path)) {
      this.storage.addToBin({ project: this.record.id, path, bytes, why });
    }
  }

  private checkRoomFor(path: string): void {
    const isInTheWay = (other: string) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`);
    const other = this.read(path) ? undefined : this.paths().find(isInTheWay);
    if (other) {
      throw new Error(`${path} cannot be added beside ${other}, since a file and a folder would share a name.`);
    }
  }

  private async save(path: string, version: Pick<FileRecord, "bytes" | "original" | "isOutput">): Promise<boolean> {
    const record = { ...version, project: this.record.id, path, revision: newId() };
    const older = this.drafts.get(path) ?? "";
    this.records.set(path, record);
    const storing = this.storage.saveFile(record);
    this.changed.emit(path);
    const stored = await storing;
    if (stored) {
      [older, record.revision].forEach(dropDraft);
    }
    return stored;
  }
}
