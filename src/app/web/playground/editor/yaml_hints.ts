import type { Hint, HintSource } from "./hints";

/** The part of JSON Schema that ours use. */
export interface Schema {
  $ref?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema | Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
  then?: Schema;
  else?: Schema;
  definitions?: Record<string, Schema>;
}

/**
 * The keys that lead to the end of `before`, and whether a value comes there. Lists are passed over. It reads indents
 * and brackets and not a syntax tree, since text that is half typed seldom parses.
 */
export function keysAtEnd(before: string): { keys: string[]; isValue: boolean } {
  const lines = before.split("\n").reverse();
  const indentOf = (line: string) => line.match(/^[ -]*/)![0].length;
  const keys: string[] = [];
  let indent = indentOf(lines[0]);
  for (const line of lines.slice(1)) {
    const key = line.match(/^[ -]*([^\s#:{[][^:#]*):(?:\s|$)/)?.[1];
    if (key && indentOf(line) < indent) {
      keys.unshift(key);
      indent = indentOf(line);
    }
  }
  // One for the line itself, and one for each open bracket. It is empty until a key has been written there.
  const inLine = [""];
  let brackets = "";
  for (const [sign, key] of lines[0].matchAll(/"[^"]*"|([\w-]+):\s|[{}[\],]/g)) {
    if (key || (sign === "," && brackets)) {
      inLine[inLine.length - 1] = key ?? "";
    } else if ("{[".includes(sign)) {
      inLine.push("");
      brackets += sign;
    } else if ("}]".includes(sign) && brackets) {
      inLine.pop();
      brackets = brackets.slice(0, -1);
    }
  }
  return { keys: [...keys, ...inLine.filter(Boolean)], isValue: inLine.at(-1) !== "" || brackets.endsWith("[") };
}

export function yamlHints(root: Schema): HintSource {
  /** With all that they refer to, their alternatives, and the items of those that are lists. */
  const expanded = (schemas: (Schema | boolean | undefined)[]): Schema[] => {
    const found = new Set(schemas);
    for (const schema of found) {
      if (typeof schema === "object") {
        const referred = root.definitions?.[schema.$ref?.split("/").pop() ?? ""];
        [referred, schema.items, schema.anyOf, schema.allOf, schema.then, schema.else]
          .flat()
          .forEach((each) => found.add(each));
      }
    }
    return [...found].filter((schema) => typeof schema === "object");
  };
  const wordsOf = (schemas: Schema[]): Hint[] =>
    schemas.flatMap((schema) => schema.enum ?? []).map((value) => ({ label: String(value), type: "enum" }));
  const keyHint = ([label, schema]: [string, Schema]): Hint => ({
    label,
    apply: `${label}: `,
    type: "property",
    detail: schema.default === undefined ? undefined : JSON.stringify(schema.default),
    info: expanded([schema]).find(({ description }) => description)?.description,
  });

  return (before) => {
    const { keys, isValue } = keysAtEnd(before);
    const schemas = keys.reduce(
      (outer, key) => expanded(outer.map((schema) => schema.properties?.[key] ?? schema.additionalProperties)),
      expanded([root]),
    );
    const properties = schemas.flatMap((schema) => Object.entries(schema.properties ?? {})).map(keyHint);
    const names = wordsOf(expanded(schemas.map(({ propertyNames }) => propertyNames)));
    return isValue ? wordsOf(schemas) : [...properties, ...names, ...wordsOf(schemas)];
  };
}
