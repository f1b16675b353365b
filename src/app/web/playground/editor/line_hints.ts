// Hints for the two formats that have a statement on each line. The manual's tables are their reference.
import type { Entry, Manual } from "../manual/manual";
import { type Hint, type HintSource, lastLineOf } from "./hints";
import type { LuaApi } from "./lua_hints";

const firstWord = (code: string) => code.split(" ")[0];

/** A row that starts with `press BUTTON...` gives a hint for `press`. */
function hintsOf(entries: Entry[], type: string): Hint[] {
  return entries.flatMap(({ terms, text }) =>
    terms.map((code) => ({ label: firstWord(code), detail: code.slice(firstWord(code).length + 1), info: text, type })),
  );
}

const keyHint = (hint: Hint): Hint => ({ ...hint, apply: `${hint.label}=`, type: "property" });

function keysIn(codes: string[], info: string): Hint[] {
  return codes
    .flatMap((code) => [...code.matchAll(/([a-z_]+)=(\S*)/g)])
    .map(([, label, detail]) => keyHint({ label, detail, info }));
}

export function layoutHints(manual: Manual, api: LuaApi, isKeyword: (word: string) => boolean): HintSource {
  const entries = ["layouts.md", "imports.md", "models.md"].flatMap((page) => manual.entries(page));
  const usesOf = (codes: string[]) => codes.filter((code) => isKeyword(firstWord(code)));
  const rows = entries.filter(({ column }) => column === "Shape" || column === "Statement");
  // The statements that no table has are each introduced by a paragraph.
  const paragraphs = entries
    .filter(({ column }) => !column)
    .map((entry) => ({
      ...entry,
      terms: usesOf(entry.codes).filter((code) => code.includes(" ") || entry.text.includes(`${code} line`)),
    }));
  const statements = [...rows, ...paragraphs];
  const keysUnder = (heading: string) => {
    const general = entries.filter((entry) => entry.heading === heading && !rows.includes(entry));
    return [...general.filter(({ column }) => column), ...general.filter(({ column }) => !column)].flatMap(
      ({ column, terms, codes, text }) => keysIn(column ? terms : codes, text),
    );
  };
  const tunables = hintsOf(
    manual.entries("movement.md").filter(({ column }) => column === "Key"),
    "",
  ).map(keyHint);
  const components = [...api]
    .filter(([owner]) => owner.startsWith("description."))
    .flatMap(([owner, members]) =>
      members.map((member) => keyHint({ ...member, label: `${owner.split(".")[1]}.${member.label}` })),
    );

  return (before) => {
    const [, word] = lastLineOf(before).match(/^\s*(\w+)\s/) ?? [];
    if (!word) {
      return hintsOf(statements, "keyword");
    }
    const keyword = word.toLowerCase();
    const statement = statements.find(({ terms }) => terms.some((code) => firstWord(code) === keyword));
    if (!statement || /(?<!\s)$/.test(before) || /^(title|id|script|moves|include|texture)$/.test(keyword)) {
      return [];
    }
    const own = [...keysIn(statement.codes, statement.text), ...keysUnder(statement.heading)];
    const isLikeAShape = /^(room|mesh|map|terrain)$/.test(keyword);
    const more = { profile: tunables, object: components }[keyword] ?? (isLikeAShape ? keysUnder("Shapes") : []);
    return [...own, ...more];
  };
}

/** The paths of all the values under a probe. */
function probePaths(value: unknown, path: string): Hint[] {
  if (value === null || typeof value !== "object" || Array.isArray(value)) {
    return [{ label: path, detail: JSON.stringify(value).slice(0, 30), type: "variable" }];
  }
  return Object.entries(value).flatMap(([key, inner]) => probePaths(inner, path ? `${path}.${key}` : key));
}

export function playHints(manual: Manual): HintSource {
  const entries = manual.entries("input-scripts.md");
  const table = (name: string, type: string) =>
    hintsOf(
      entries.filter(({ column }) => column === name),
      type,
    );
  const buttons = entries.find(({ text }) => text.startsWith("The buttons are"))?.codes[0].split(" ") ?? [];
  const commands = hintsOf(
    manual.entries("commands.md").filter(({ column }) => column),
    "function",
  );

  return (before) => {
    const line = lastLineOf(before);
    const [when, action, rest] = line.match(/^\s*(?:\+?\d+|then)\s+(?:p[1-4]\s+)?(?:(\w+)\s+(.*))?$/) ?? [];
    if (!when) {
      return line.trim() ? [] : table("Line", "keyword");
    }
    if (action === "expect") {
      return /(^|\b(and|or|not)\s+|\()$/.test(rest) && tickyard.status().playing
        ? probePaths(tickyard.probe(), "")
        : [];
    }
    if (/^(press|release|tap)$/.test(action)) {
      return buttons.map((label) => ({ label, type: "enum" }));
    }
    return action ? (action === "send" && !rest ? commands : []) : table("Action", "function");
  };
}
