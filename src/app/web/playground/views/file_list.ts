import { byId, make } from "../dom";
import { nameOf } from "../files";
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
    const contentsOf = (start: string, inside: typeof rows): HTMLElement[] => {
      const topOf = ({ path }: { path: string }) => path.slice(start.length).match(/^[^/]+(?=\/)/)?.[0];
      const folders = [...new Set(inside.flatMap((row) => topOf(row) ?? []))].map((name) => {
        const folder = start + name;
        const key = `${project.record.id}/${folder}`;
        const contents = contentsOf(
          `${folder}/`,
          inside.filter((row) => topOf(row) === name),
        );
        const open = shown.startsWith(`${folder}/`) || (this.isOpen.get(key) ?? contents.length <= mostShown);
        const details = make("details", { open }, make("summary", { title: folder }, name), ...contents);
        details.dataset.folder = folder;
        details.ontoggle = () => this.isOpen.set(key, details.open);
        return details;
      });
      return [...inside.filter((row) => !topOf(row)).map(buttonOf), ...folders];
    };
    byId("file-list").replaceChildren(...contentsOf("", rows));
  }
}
