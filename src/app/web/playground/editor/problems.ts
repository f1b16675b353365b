export interface Problem {
  /** In the project. Empty if the message names no file. */
  path: string;
  /** From 1, or 0 if it is about the whole file. */
  line: number;
  severity: "error" | "warning";
  message: string;
  hint: string;
}

/** Reads what `describe` in core/diagnostics.cpp writes: a line for each problem, with indented lines under it. */
export function problemsIn(report: string, folder: string): Problem[] {
  return report
    .replaceAll(`${folder}/`, "")
    .split(/\n(?=\S)/)
    .filter((text) => text.trim())
    .map((text) => {
      const [first, ...rest] = text.trimEnd().split("\n");
      const [, path = "", line = "0", severity = "error", message = first] =
        first.match(/^(.*?)(?::(\d+))?: (error|warning): (.*)/) ?? first.match(/^(.+?):(\d+): ()?(.*)/) ?? [];
      // The line that is quoted is in the editor already.
      const hint = rest.filter((each) => !each.startsWith("  | ")).map((each) => each.replace(/^ +(hint: )?/, ""));
      return { path, line: Number(line), severity: severity as Problem["severity"], message, hint: hint.join("\n") };
    });
}
