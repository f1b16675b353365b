import { askName, button, byId, make, onClick, saveToDisk, showPane, toast } from "../dom";
import type { Editor } from "../editor/editor";
import type { Problem } from "../editor/problems";
import { checkPath, endingOf, folderOf, nameOf, sizeText } from "../files";
import { withLocalStorage } from "../projects/drafts";
import type { Project } from "../projects/project";
import type { Workspace } from "../projects/workspace";
import type { Shell } from "../tools/shell";
import { FileList } from "./file_list";
import { mediaOf, showPage } from "./previews";

/** The list of files, the one that is shown with its buttons, and the list of problems. */
export class FilesPane {
  private readonly list = new FileList((path) => this.goTo(path));
  /** For each project, the file that was last shown. */
  private readonly shownIn = new Map<Project, string>();
  private problems: Problem[] = [];
  private isDrawPlanned = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly editor: Editor,
    shell: Shell,
  ) {
    workspace.opened.listen(() => this.show(this.path));
    workspace.changed.listen((path) => {
      if (path === this.shownIn.get(this.project) || !this.shownIn.get(this.project)) {
        this.show(this.path);
      } else if (!this.isDrawPlanned) {
        // Many files may change at once.
        this.isDrawPlanned = true;
        queueMicrotask(() => this.drawList());
      }
    });
    onClick("new-file", () => this.askForFile());
    onClick("rename", () => this.askToRename());
    onClick("revert", () => {
      this.project.revert(this.path);
      this.editor.view.focus();
      toast(`${this.path} is as it came. Ctrl+Z or the bin brings your version back`);
    });
    onClick("download", () => saveToDisk(nameOf(this.path), this.project.read(this.path)!));
    onClick("play-file", () => shell.runWords(["tickyard", "play", `./${this.path}`]));
    onClick("delete", () => {
      toast(`${this.path} is deleted${this.project.isOutput(this.path) ? "" : ". The bin has a copy"}`);
      this.project.remove(this.path);
    });
  }

  private get project(): Project {
    return this.workspace.current;
  }

  private get shownKey(): string {
    return `tickyard file of ${this.project.record.id}`;
  }

  /** Empty if the project has no files. */
  private get path(): string {
    const last = this.shownIn.get(this.project) ?? withLocalStorage((store) => store.getItem(this.shownKey)) ?? "";
    return this.project.read(last) ? last : (this.project.main ?? this.project.paths()[0] ?? "");
  }

  /** `line` counts from 1. With one, the text gets the keys. */
  goTo(path: string, line?: number): void {
    showPane("files");
    this.show(path);
    if (line) {
      this.editor.goToLine(line);
    }
  }

  show(path: string): void {
    const { project } = this;
    this.shownIn.set(project, path);
    withLocalStorage((store) => store.setItem(this.shownKey, path));
    const bytes = project.read(path);
    const refusal = bytes ? this.editor.show(project, path) : "This project has no files. Add one, or drop some here.";
    byId("text").hidden = refusal !== "";
    byId("preview").hidden = refusal === "";
    byId("preview").replaceChildren(...(refusal ? this.previewOf(path, refusal) : []));
    byId("file-bar").hidden = !bytes;
    byId("file-name").textContent = path;
    byId("revert").hidden = !project.canRevert(path);
    byId("play-file").hidden = !/^(play|replay|layout)$/.test(endingOf(path)) || path === project.main;
    byId("outdated").hidden = !project.isOutdated(path);
    this.drawList();
  }

  showProblems(problems: Problem[]): void {
    this.problems = problems;
    this.editor.mark(problems);
    byId("problems").replaceChildren(
      ...problems.map(({ path, line, severity, message, hint }) => {
        const place = make("b", {}, path && `${path}${line ? `:${line}` : ""}: `);
        const onclick = () => this.project.read(path) && this.goTo(path, line || 1);
        return make("button", { className: severity, onclick }, place, message, make("small", {}, hint));
      }),
    );
    this.drawList();
  }

  private drawList(): void {
    this.isDrawPlanned = false;
    const errors = this.problems.filter(({ severity }) => severity === "error");
    this.list.draw(this.project, this.path, new Set(errors.map(({ path }) => path)));
  }

  private previewOf(path: string, refusal: string): Node[] {
    const bytes = this.project.read(path);
    if (!bytes) {
      return [make("p", {}, refusal)];
    }
    const isPage = endingOf(path) === "html" && this.project.isOutput(path);
    const shown = isPage ? button("Open the page", () => showPage(path, bytes)) : mediaOf(path, bytes);
    return [shown ?? make("p", {}, refusal), make("p", {}, sizeText(bytes.length))];
  }

  private askForFile(): void {
    const folder = this.project.isOutput(this.path) ? "" : folderOf(this.path);
    askName("New file", folder && `${folder}/`, (path) => {
      checkPath(path);
      this.project.checkIsFree(path);
      this.project.add(path, new Uint8Array());
      this.goTo(path, 1);
    });
  }

  private askToRename(): void {
    const from = this.path;
    askName("Rename the file", from, (to) => {
      if (to !== from) {
        checkPath(to);
        this.project.rename(from, to);
        this.show(to);
      }
    });
  }
}
