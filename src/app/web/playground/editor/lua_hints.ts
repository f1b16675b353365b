import { type Hint, type HintSource, lastLineOf } from "./hints";

interface Member extends Hint {
  /** For a function, the types of its parameters. */
  takes?: string[];
  /** Its type, or for a function the type that it returns. */
  gives?: string;
}

/** The members of each class and table, by its name. The globals have the name "". */
export type LuaApi = Map<string, Member[]>;

const keywords = `and break do else elseif end false for function if in local nil not or repeat return then true
  until while ipairs math pairs pcall print require select setmetatable string table tonumber tostring type`
  .split(/\s+/)
  .map((label) => ({ label, type: "keyword" }));

/** Reads the annotations that `tickyard api` prints, which have an empty line after each class and function. */
export function readLuaApi(annotations: string): LuaApi {
  const api: LuaApi = new Map();
  const add = (owner: string, member: Member) => api.set(owner, [...(api.get(owner) ?? []), member]);
  for (const block of annotations.split("\n\n")) {
    const all = (pattern: RegExp) => [...block.matchAll(pattern)];
    const help = all(/^---([^@].*)/gm)
      .map(([, text]) => text)
      .join(" ");
    const [, className] = block.match(/^---@class (?:\(exact\) )?(\S+)/m) ?? [];
    const [, owner = "", name, parameters] = block.match(/^function (?:_?(\w+)[.:])?(\w+)\((.*)\)/m) ?? [];
    const [, global] = block.match(/^(\w+) = /m) ?? [];
    for (const [, label, detail, info] of all(/^---@field (\w+)\?? (.+?)(?: # (.*))?$/gm)) {
      add(className, { label, detail, info, gives: detail, type: "property" });
    }
    if (name) {
      const notes = all(/^---@param (\S+) (\S+) ?(.*)/gm);
      const info = [help, ...notes.filter((note) => note[3]).map(([, each, , text]) => `${each}: ${text}`)].join("\n");
      const [takes, gives] = [notes.map(([, , type]) => type), block.match(/^---@return (\S+)/m)?.[1]];
      const type = block.includes(`${owner}:${name}(`) ? "method" : "function";
      add(owner, { label: name, detail: `(${parameters})`, info, takes, gives, type });
    } else if (global) {
      const detail = block.match(/^---@type fun(.*)/m)?.[1];
      add("", { label: global, detail, info: help, gives: global, type: detail ? "function" : "variable" });
    }
  }
  return api;
}

/** The text before each bracket that is still open at the end, innermost first, with that bracket. */
function openBrackets(before: string): string[] {
  const code = before.replace(/--\[\[[^]*?\]\]|--.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g, "");
  const open: number[] = [];
  for (const { 0: sign, index } of code.matchAll(/[{}()]/g)) {
    void ("{(".includes(sign) ? open.push(index) : open.pop());
  }
  return open.reverse().map((index) => code.slice(Math.max(index - 80, 0), index + 1));
}

/** Lua has no declared types, so a variable is taken to be whatever class, field or function has its name. */
export function luaHints(api: LuaApi): HintSource {
  const membersOf = (types?: string) => (types?.match(/[\w.]+/g) ?? []).flatMap((type) => api.get(type) ?? []);
  const isWritten = (owner: string) => /^description\.|Description$|\.Options$/.test(owner);
  const classes = [...api].filter(([owner]) => /^[A-Z]/.test(owner) && !isWritten(owner)).map(([, members]) => members);
  const anyMember = [...membersOf("Object"), ...classes.flat()];
  const everything = [...api].flatMap(([owner, members]) => (isWritten(owner) ? [] : members));
  const named = (label: string) => everything.filter((member) => member.label === label);

  /** The keys of a table that is being written, from the call or the key that it is given to. */
  const keysIn = ([table, ...outer]: string[]): Member[] => {
    const key = table.match(/(\w+)\s*=\s*\{$/)?.[1];
    if (key) {
      const around = outer[0]?.endsWith("{") ? keysIn(outer) : membersOf("Description");
      return membersOf(around.find(({ label }) => label === key)?.gives);
    }
    const called = table.match(/(\w+)\s*\{$/) ?? outer[0]?.match(/(\w+)\s*\($/);
    return membersOf(
      named(called?.[1] ?? "")
        .flatMap(({ takes }) => takes ?? [])
        .join(" "),
    ).filter(({ type }) => type === "property");
  };

  return (before) => {
    const line = lastLineOf(before);
    const [access, owner, sign] = line.match(/(\w*)(?:\([^()]*\)|\[[^[\]]*\])?(?<!\.)([.:])$/) ?? [];
    if (access) {
      const known = [
        ...(api.get(owner) ?? api.get(owner.replace(/^./, (first) => first.toUpperCase())) ?? []),
        ...named(owner)
          .slice(0, 1)
          .flatMap(({ gives }) => membersOf(gives)),
      ];
      const isUsers = /^(state|saved|string)$/.test(owner);
      // They come before the file's other words.
      return (known.length > 0 || isUsers ? known : anyMember)
        .filter(({ type }) => (type === "method") === (sign === ":"))
        .map((member) => ({ ...member, boost: 9 }));
    }
    const open = openBrackets(before);
    const keys = open[0]?.endsWith("{") && /[{,;]\s*(--.*\s*)*$/.test(before.slice(-400)) ? keysIn(open) : [];
    return [...keys.map((key) => ({ ...key, boost: 9 })), ...(api.get("") ?? []), ...keywords];
  };
}
