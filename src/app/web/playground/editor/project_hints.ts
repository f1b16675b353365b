// Hints from the project itself: its files, and the names in its Lua.
import { endingOf, textOf } from "../files";
import type { Project } from "../projects/project";
import { type Hint, type HintSource, lastLineOf } from "./hints";

const ownFiles = (project: Project) => project.paths().filter((path) => !project.isOutput(path));
const luaFiles = (project: Project) => ownFiles(project).filter((path) => endingOf(path) === "lua");

/** What the pattern's group matches, in all of the project's Lua. */
function namesIn(project: Project, pattern: RegExp, boost = 0): Hint[] {
  return luaFiles(project).flatMap((path) =>
    [...textOf(project.read(path)).replace(/--.*/g, "").matchAll(pattern)].map(([, label]) => {
      return { label, boost, type: "text" };
    }),
  );
}

export const isInString = (line: string) => /^(?:[^"']|"[^"]*"|'[^']*')*(?:"[^"]*|'[^']*)$/.test(line);

/** In a Lua string: a module after `require`, and otherwise a file or a template. */
export function stringHints(project: Project): HintSource {
  return (before) => {
    const line = lastLineOf(before);
    if (/require\s*\(?["']$/.test(line)) {
      return luaFiles(project).map((path) => ({ label: path.replace(/\.lua$/i, "").replaceAll("/", ".") }));
    }
    if (/template\s*=\s*["']$/.test(line)) {
      return namesIn(project, /\bTemplate\s*\(\s*["']([^"']+)/g);
    }
    return isInString(line) ? ownFiles(project).map((label) => ({ label })) : [];
  };
}

/** After `owner.`, what the project has written after it, and then any table's keys. Elsewhere, any of its names. */
export function nameHints(project: Project, before: string): Hint[] {
  const [access, owner] = lastLineOf(before).match(/(\w*)(?<!\.)[.:]$/) ?? [];
  if (!access) {
    return namesIn(project, /(?<![\w.:"'])([a-z_]\w+)/gi, -9);
  }
  const own = owner ? namesIn(project, new RegExp(`\\b${owner}[.:]([a-z_]\\w*)`, "gi"), 20) : [];
  return [...own, ...namesIn(project, /\b([a-z_]\w*)\s*(?:=(?!=)|\()/gi, -9)];
}

/** In a layout or a YAML file, where a value starts. */
export function pathHints(project: Project): HintSource {
  const start = /(\b(model|mesh|image|file|skin|sound|music|heights)(=|: +)|^\s*(script|moves|include|mesh|map) +)$/;
  return (before) => (start.test(lastLineOf(before)) ? ownFiles(project).map((label) => ({ label })) : []);
}
