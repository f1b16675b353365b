import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { StreamLanguage } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import type { Extension } from "@codemirror/state";

import layoutGrammar from "../../../../../editors/vscode/layout.tmLanguage.json";
import playGrammar from "../../../../../editors/vscode/play.tmLanguage.json";
import { endingOf, type Files, folderOf, textOf } from "../files";
import type { Manual } from "../manual/manual";
import type { Project } from "../projects/project";
import { LineGrammar } from "./grammar";
import { hinting, type HintSource, lastLineOf } from "./hints";
import { layoutHints, playHints } from "./line_hints";
import { type LuaApi, luaHints, readLuaApi } from "./lua_hints";
import { isInString, nameHints, pathHints, stringHints } from "./project_hints";
import { yamlHints } from "./yaml_hints";

/** Which of the schemas describes a YAML file. */
function schemaName(project: Project, path: string): string {
  const main = project.main ?? "";
  if (endingOf(main) === "layout") {
    return "moves";
  }
  if (!/^(load_room:|kind: *adventure)/m.test(textOf(project.read(main)))) {
    return "sand";
  }
  return path === main ? "adventure" : ({ rooms: "room", characters: "character" }[folderOf(path)] ?? "locale");
}

/** Highlighting, completion and hover for each format. */
export class Languages {
  private readonly api: LuaApi;

  constructor(
    private readonly archive: Files,
    private readonly manual: Manual,
  ) {
    this.api = readLuaApi(textOf(archive.get("api.lua")));
  }

  of(project: Project, path: string): Extension {
    switch (endingOf(path)) {
      case "lua": {
        const fromApi = luaHints(this.api);
        const words: HintSource = (before) =>
          isInString(lastLineOf(before)) ? [] : [...fromApi(before), ...nameHints(project, before)];
        return [StreamLanguage.define(lua), hinting(words, /\w/), hinting(stringHints(project), /[^"']/)];
      }
      case "layout": {
        const grammar = new LineGrammar(layoutGrammar);
        const hints = layoutHints(this.manual, this.api, (word) => grammar.isKeyword(word));
        return [grammar.language(), hinting(hints, /[\w.]/), hinting(pathHints(project), /[\w./-]/)];
      }
      case "play":
        return [new LineGrammar(playGrammar).language(), hinting(playHints(this.manual), /[\w.-]/)];
      case "yaml":
      case "yml": {
        const schema = JSON.parse(textOf(this.archive.get(`schemas/${schemaName(project, path)}.json`)));
        return [yaml(), hinting(yamlHints(schema), /\w/), hinting(pathHints(project), /[\w./-]/)];
      }
      case "json":
      case "gltf":
      case "ldtk":
      case "tmj":
      case "tsj":
        return json();
      case "tmx":
      case "tsx":
      case "tx":
        return StreamLanguage.define(xml);
      case "glsl":
      case "frag":
        return StreamLanguage.define(shader);
      default:
        return [];
    }
  }
}
