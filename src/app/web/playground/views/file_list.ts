import { byId, make } from "../dom";
import { folderOf, nameOf } from "../files";
import type { Project } from "../projects/project";

/** A folder with more files than this starts closed. */
const mostShown = 12;

/** The open project's files, by folder. */
export class FileList {
  /** The folders that the user has opened or closed. */
  private readonly isOpen = new Map<string, boolean>();
  private drawn = "";

  constructor(private readonly choose: (path: string) => void) {}

  draw(project: Project, shown: string, faulty: Set<string>): void {
    const rows = project.paths().map((path) => {
      const marks = { edited: project.isEdited(path), output: project.isOutput(path), faulty: faulty.has(path) };
      return {
        path,
        className: Object.entries(marks)
          .flatMap(([mark, has]) => (has ? mark : []))
          .join(" "),
      };
    });
    // To draw the same again would take the focus from a row.
    const state = JSON.stringify([project.record.id, shown, rows]);
    if (state === this.drawn) {
      return;
    }
    this.drawn = state;
    const buttonOf = ({ path, className }: (typeof rows)[number]) => {
      const title = project.isEdited(path) ? `${path}, edited` : path;
      const ariaCurrent = String(path === shown);
      return make("button", { className, title, ariaCurrent, onclick: () => this.choose(path) }, nameOf(path));
    };
    const folders = [...new Set(rows.map(({ path }) => folderOf(path)))].sort();
    byId("file-list").replaceChildren(
      ...folders.flatMap((folder): HTMLElement[] => {
        const inside = rows.filter(({ path }) => folderOf(path) === folder).map(buttonOf);
        if (!folder) {
          return inside;
        }
        const key = `${project.record.id}/${folder}`;
        const open = folderOf(shown) === folder || (this.isOpen.get(key) ?? inside.length <= mostShown);
        const details = make("details", { open }, make("summary", { title: folder }, folder), ...inside);
        details.dataset.folder = folder;
        details.ontoggle = () => this.isOpen.set(key, details.open);
        return [details];
      }),
    );
  }
}
