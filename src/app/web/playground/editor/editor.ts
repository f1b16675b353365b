import { acceptCompletion, autocompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { indentWithTab, isolateHistory } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec, Transaction } from "@codemirror/state";
import { EditorView, keymap, tooltips } from "@codemirror/view";
import { basicSetup } from "codemirror";

import { byId } from "../dom";
import { endingOf } from "../files";
import type { Project } from "../projects/project";
import type { Languages } from "./languages";
import type { Problem } from "./problems";
import { theme } from "./theme";

/** Every key stores the whole file, which would be slow beyond this. */
const mostBytes = 4e6;

const selectFirst = moveCompletionSelection(true);

/** One text file, with its own selection and its own history for undo. */
interface Document {
  project: Project;
  path: string;
  state: EditorState;
  /** What the file starts with and ends its lines with. An edit keeps both. */
  byteOrderMark: string;
  lineEnd: string;
}

/** The smallest single change that turns one text into another, so that the caret and the marks stay in place. */
function changeBetween(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shorter && before[from] === after[from]) {
    ++from;
  }
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) {
    ++tail;
  }
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export class Editor {
  readonly view = new EditorView({ parent: byId("text") });

  private readonly documents = new Map<string, Document>();
  private shown?: Document;
  private problems: Problem[] = [];
  /** Where the text was last changed from outside. */
  private changedAt = 0;

  /** Esc calls `leave`, once it has nothing to close. */
  constructor(
    private readonly languages: Languages,
    private readonly leave: () => void,
  ) {
    // The list of problems takes its room from the text, and a phone's keyboard takes more.
    new ResizeObserver(() => this.view.hasFocus && this.view.dispatch({ scrollIntoView: true })).observe(byId("text"));
  }

  /** Shows the file as it now is in the project. Returns why it cannot, or else nothing. */
  show(project: Project, path: string): string {
    const bytes = project.read(path)!;
    let whole: string;
    try {
      whole = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      const isText = /^(layout|lua|ya?ml|play|txt|json)$/.test(endingOf(path));
      return isText
        ? "This file is not in UTF-8. Save it as UTF-8 to edit it here."
        : "The game can use this file, but the page cannot show it.";
    }
    if (bytes.length > mostBytes || whole.includes("\0") || endingOf(path) === "html") {
      return "This file cannot be edited here.";
    }
    const text = whole.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    const key = `${project.record.id}/${path}`;
    const format = { byteOrderMark: whole.match(/^\ufeff?/)![0], lineEnd: whole.match(/\r\n?|\n/)?.[0] ?? "\n" };
    const document = this.documents.get(key) ?? { project, path, state: this.newState(project, path, text), ...format };
    this.documents.set(key, Object.assign(document, format));
    if (document !== this.shown) {
      this.shown = document;
      this.view.setState(document.state);
      this.view.dispatch({ effects: EditorView.scrollIntoView(document.state.selection.main.head, { y: "center" }) });
      this.mark(this.problems);
    }
    if (text !== this.view.state.doc.toString()) {
      const changes = changeBetween(this.view.state.doc.toString(), text);
      this.changedAt = changes.from;
      this.view.dispatch({ changes, annotations: [Transaction.remote.of(true), isolateHistory.of("full")] });
    }
    return "";
  }

  mark(problems: Problem[]): void {
    this.problems = problems;
    const { state } = this.view;
    const here = problems.filter(({ path, line }) => path === this.shown?.path && line > 0);
    this.view.dispatch(
      setDiagnostics(
        state,
        here.map(({ line, severity, message, hint }) => {
          const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
          return { from: from + Math.max(text.search(/\S/), 0), to, severity, message: `${message}\n${hint}`.trim() };
        }),
      ),
    );
  }

  goToLine(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  revealChange(): void {
    const anchor = Math.min(this.changedAt, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
  }

  private newState(project: Project, path: string, doc: string): EditorState {
    const complete = (view: EditorView) => acceptCompletion(view) || (selectFirst(view) && acceptCompletion(view));
    const keys = keymap.of([{ key: "Tab", run: complete }, indentWithTab, { key: "Mod-s", run: () => true }]);
    return EditorState.create({
      doc,
      extensions: [
        keys,
        basicSetup,
        // Enter then makes a new line, unless the user has moved into the list.
        autocompletion({ selectOnOpen: false, icons: false }),
        Prec.lowest(keymap.of([{ key: "Escape", run: () => (this.leave(), true) }])),
        lintGutter(),
        // A list opens upwards rather than cover what is under the text, such as a phone's tabs.
        tooltips({
          position: "fixed",
          tooltipSpace: ({ dom }) => ({
            top: 0,
            left: 0,
            right: innerWidth,
            bottom: dom.getBoundingClientRect().bottom,
          }),
        }),
        theme,
        this.languages.of(project, path),
        EditorView.contentAttributes.of({ "aria-label": `${path}. Esc goes to the game` }),
        EditorView.updateListener.of(({ state, docChanged, transactions }) => {
          const document = Object.assign(this.shown!, { state });
          if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) {
            project.type(path, document.byteOrderMark + state.doc.sliceString(0, undefined, document.lineEnd));
          }
        }),
      ],
    });
  }
}
