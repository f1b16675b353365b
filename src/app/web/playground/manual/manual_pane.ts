import { marked } from "marked";

import { button, byId, make, onClick, showPane, toast } from "../dom";
import { areSame, bytesOf, endingOf, nameOf, stemOf, textOf } from "../files";
import type { Workspace } from "../projects/workspace";
import type { Shell } from "../tools/shell";
import type { FilesPane } from "../views/files_pane";
import { type Example, exampleWith, type FileBlock, fileIn } from "./examples";
import { anchorOf, type Manual } from "./manual";

const contents = "README.md";
const mostMatches = 40;

/** The commands that need a desktop: a shell, a network or a program to copy. */
const needsDesktop = /\| tickyard|tickyard (host|join|relay|collect|referee|playground)|--screenshot|\.(exe|x86_64)/;

export class ManualPane {
  private readonly article = byId("manual-page");
  private readonly search = byId<HTMLInputElement>("manual-search");
  /** For Back: the pages that were read, and how far each was scrolled. */
  private readonly trail: { page: string; scroll: number }[] = [];
  private page = "";

  constructor(
    private readonly manual: Manual,
    private readonly workspace: Workspace,
    private readonly shell: Shell,
    private readonly files: FilesPane,
  ) {
    onClick("open-manual", () => this.toggle());
    onClick("close-manual", () => this.toggle());
    onClick("manual-contents", () => this.follow(contents));
    onClick("manual-back", () => {
      const { page, scroll } = this.trail.pop() ?? { page: contents, scroll: 0 };
      this.show(page);
      this.article.scrollTop = scroll;
    });
    this.search.oninput = () => (this.search.value.trim() ? this.showMatches() : this.show(this.page));
    this.article.onclick = (event) => {
      const link = (event.target as Element).closest("a")?.getAttribute("href");
      if (link && !link.startsWith("https:")) {
        event.preventDefault();
        this.follow(link);
      }
    };
    this.show(contents);
  }

  private toggle(): void {
    const isOpen = document.body.classList.toggle("reading");
    byId("open-manual").ariaPressed = String(isOpen);
    showPane(isOpen ? "manual" : "files");
  }

  private follow(link: string): void {
    const [page, anchor] = link.split("#");
    this.trail.push({ page: this.page, scroll: this.article.scrollTop });
    this.show(page || this.page);
    const headings = [...this.article.querySelectorAll<HTMLElement>("h1, h2, h3, h4")];
    this.article.scrollTop = headings.find((heading) => anchorOf(heading.textContent!) === anchor)?.offsetTop ?? 0;
  }

  private show(page: string): void {
    this.page = page;
    this.search.value = "";
    // The markup is our own manual's. A template fetches none of its pictures, which the page does not hold.
    const { content } = make("template", { innerHTML: marked.parser(this.manual.tokens(page)) });
    content.querySelectorAll("img").forEach((picture) => picture.remove());
    for (const link of content.querySelectorAll("a")) {
      const target = link.getAttribute("href")!.split("#")[0];
      if (target.startsWith("https:")) {
        link.target = "_blank";
      } else if (target && !this.manual.pages.has(target)) {
        link.replaceWith(...link.childNodes);
      }
    }
    for (const code of content.querySelectorAll("pre > code")) {
      const action = this.actionFor(code.textContent!.trimEnd(), code.className === "language-sh");
      code.parentElement!.after(action ? Object.assign(action, { className: "example" }) : "");
    }
    this.article.replaceChildren(content);
  }

  private showMatches(): void {
    const matches = this.manual
      .search(this.search.value)
      .slice(0, mostMatches)
      .map(({ page, anchor, title, excerpt }) =>
        make("p", { className: "match" }, make("a", { href: `${page}#${anchor}` }, title), make("small", {}, excerpt)),
      );
    this.article.replaceChildren(
      ...(matches.length > 0 ? matches : [make("p", {}, "No section has all of those words.")]),
    );
    this.article.scrollTop = 0;
  }

  private actionFor(text: string, isShell: boolean): HTMLButtonElement | undefined {
    if (isShell) {
      const lines = text.split("\n");
      const canRun = lines.every((line) => /^(tickyard|cd) /.test(line) && !needsDesktop.test(line));
      return canRun ? button("Run", () => this.runLines(lines), "Run this in the open project") : undefined;
    }
    const block = fileIn(text);
    if (!block) {
      return undefined;
    }
    const example = block.isAddition ? undefined : exampleWith(this.manual, this.page, block);
    return example
      ? button("Open and run", () => this.open(example, block.path), "Open this as a project")
      : button(`${block.isAddition ? "Add to" : "Save as"} ${block.path}`, () => this.addToProject(block));
  }

  /** The manual marks a command that is meant to fail. Any other failure stops the rest. */
  private async runLines(lines: string[]): Promise<void> {
    for (const line of lines) {
      if ((await this.shell.run(line.replace(/ +# .*/, ""))).status !== 0 && !line.endsWith("# fails")) {
        return;
      }
    }
  }

  /** It is opened again if the reader has it unchanged. */
  private async open({ files, main }: Example, path: string): Promise<void> {
    const known = this.workspace.byName(stemOf(main));
    await known?.load();
    const isSame = known && [...files].every(([name, bytes]) => areSame(known.read(name), bytes));
    await this.workspace.open(isSame ? known : await this.workspace.create(stemOf(main), files, main));
    this.files.show(path);
    if (endingOf(path) === "play") {
      await this.shell.runWords(["tickyard", "play", path]);
    }
  }

  private addToProject({ path, text, isAddition }: FileBlock): void {
    const project = this.workspace.current;
    if (!isAddition) {
      project.add(path, bytesOf(text));
    } else if (!project.read(path)) {
      throw new Error(`The project ${project.name} has no ${nameOf(path)}. Do the steps above this one first.`);
    } else if (textOf(project.read(path)).includes(text)) {
      toast(`${path} has these lines already`);
    } else {
      project.edit(path, bytesOf(`${textOf(project.read(path)).trimEnd()}\n\n${text}`));
    }
    this.files.goTo(path, textOf(project.read(path)).trimEnd().split("\n").length);
  }
}
