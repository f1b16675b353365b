// Completion and hover. Each format says which words can stand at a place, and both of these use that answer.
import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";

import { make } from "../dom";

export interface Hint extends Completion {
  info?: string;
}

/** The words that can come after `before`, which is all of the file up to some place. */
export type HintSource = (before: string) => Hint[];

/** Of several with one label, the first stays. */
export function distinct(hints: Hint[]): Hint[] {
  const seen = new Set<string>();
  return hints.filter(({ label }) => !seen.has(label) && seen.add(label));
}

export const lastLineOf = (text: string) => text.slice(text.lastIndexOf("\n") + 1);

/** `letter` matches one character of a word. */
export function hinting(source: HintSource, letter: RegExp): Extension {
  const [wordEnd, wordStart] = [new RegExp(`${letter.source}*$`), new RegExp(`^${letter.source}*`)];
  const wordAt = (state: EditorState, place: number) => {
    const line = state.doc.lineAt(place);
    const from = place - line.text.slice(0, place - line.from).match(wordEnd)![0].length;
    const word = line.text.slice(from - line.from).match(wordStart)![0];
    const isComment = /comment/i.test(syntaxTree(state).resolveInner(place, -1).name);
    return { from, word, hints: () => (isComment ? [] : distinct(source(state.sliceDoc(0, from)))) };
  };
  const autocomplete: CompletionSource = ({ state, pos, explicit }) => {
    const { from, word, hints } = wordAt(state, pos);
    const isWanted =
      explicit ||
      (from < pos ? /^[a-z_]/i.test(state.sliceDoc(from, pos)) : false) ||
      /[a-z_)\]]\.$/i.test(state.sliceDoc(pos - 2, pos));
    // The project's own names include the one that is being typed.
    const options = () => hints().filter(({ label, type }) => type !== "text" || label !== word);
    return isWanted ? { from, options: options(), validFor: new RegExp(`^${letter.source}*$`) } : null;
  };
  const hover = hoverTooltip(({ state }, place) => {
    const { from, word, hints } = wordAt(state, place);
    const hint = word ? hints().find(({ label }) => label === word) : undefined;
    if (!hint?.info && !hint?.detail) {
      return null;
    }
    const heading = make("code", {}, make("b", {}, word), ` ${hint.detail ?? ""}`.replace(/^ \(/, "("));
    const dom = make("div", { className: "hint" }, heading, make("p", {}, hint.info ?? ""));
    return { pos: from, end: from + word.length, above: true, create: () => ({ dom }) };
  });
  return [EditorState.languageData.of(() => [{ autocomplete }]), hover];
}
