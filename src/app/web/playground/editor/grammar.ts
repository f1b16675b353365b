// Highlights a format with the TextMate grammar that other editors use for it. Ours match within a line, and never
// nest, so each rule is one regular expression.
import { StreamLanguage } from "@codemirror/language";

export interface Grammar {
  patterns: { match: string; name?: string; captures?: Record<string, { name: string } | undefined> }[];
}

interface Token {
  from: number;
  to: number;
  style: string;
}

/** CodeMirror's style for each start of a scope's name. */
const styles = Object.entries({
  string: "string",
  comment: "comment",
  "keyword.operator": "operator",
  keyword: "keyword",
  storage: "typeName",
  entity: "variableName.definition",
  invalid: "invalid",
  variable: "propertyName",
  "constant.numeric": "number",
  constant: "atom",
  support: "typeName",
});

const styleOf = (scope: string) => styles.find(([start]) => scope.startsWith(start))?.[1] ?? "";

export class LineGrammar {
  private readonly rules: { pattern: RegExp; scopes: [group: number, scope: string][] }[];

  constructor({ patterns }: Grammar) {
    this.rules = patterns.map(({ match, name, captures }) => ({
      // JavaScript has no inline flags and no possessive repeats.
      pattern: new RegExp(match.replace("(?i)", "").replace(/(\[[^\]]*\])\+\+/g, "$1+(?!$1)"), "dgi"),
      scopes: name ? [[0, name]] : Object.entries(captures!).map(([group, each]) => [Number(group), each!.name]),
    }));
  }

  /** The match that starts first wins, and then the first rule. */
  tokensOf(line: string): Token[] {
    const tokens: Token[] = [];
    for (let place = 0; place < line.length; ) {
      const matches = this.rules.flatMap(({ pattern, scopes }) => {
        pattern.lastIndex = place;
        const match = pattern.exec(line);
        return match ? [{ match, scopes }] : [];
      });
      if (matches.length === 0) {
        break;
      }
      const { match, scopes } = matches.reduce((first, each) => (each.match.index < first.match.index ? each : first));
      for (const [group, scope] of scopes.filter(([group]) => match[group])) {
        const [from, to] = match.indices![group];
        tokens.push({ from, to, style: styleOf(scope) });
      }
      place = match.index + match[0].length;
    }
    return tokens;
  }

  isKeyword(word: string): boolean {
    const [token] = this.tokensOf(word);
    return /^[a-z]+$/.test(word) && token.style !== "invalid";
  }

  language(): StreamLanguage<{ tokens: Token[] }> {
    return StreamLanguage.define<{ tokens: Token[] }>({
      startState: () => ({ tokens: [] }),
      token: (stream, state) => {
        if (stream.sol()) {
          state.tokens = this.tokensOf(stream.string);
        }
        const next = state.tokens.find(({ to }) => to > stream.pos);
        const isInside = next !== undefined && next.from <= stream.pos;
        stream.pos = isInside ? next.to : (next?.from ?? stream.string.length);
        return isInside ? next.style : null;
      },
      languageData: { commentTokens: { line: "#" } },
    });
  }
}
