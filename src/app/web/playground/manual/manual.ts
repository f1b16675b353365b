import { marked, type Token, type Tokens } from "marked";

import { type Files, filesIn, textOf } from "../files";

/** A paragraph, or a row of a table. */
export interface Entry {
  /** The heading that it is under. */
  heading: string;
  /** A row's first column's title. A paragraph has none. */
  column?: string;
  /** The code in a row's first cell. */
  terms: string[];
  /** All of its code. */
  codes: string[];
  /** Without its markup. For a row, its last cell. */
  text: string;
}

export interface Match {
  page: string;
  anchor: string;
  title: string;
  excerpt: string;
}

interface Section extends Omit<Match, "excerpt"> {
  text: string;
}

const plain = (markdown: string) =>
  markdown
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/`+|\*\*|\\(?=\|)/g, "")
    .replace(/\s+/g, " ")
    .trim();
const codesIn = (markdown: string) => [...markdown.matchAll(/`([^`]+)`/g)].map(([, code]) => code);

/** As GitHub makes it, since that is what the pages' links use. */
export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

/** The pages of docs/, by their files' names. */
export class Manual {
  readonly pages: Map<string, string>;
  private readonly parsed = new Map<string, Token[]>();
  private sections?: Section[];

  constructor(archive: Files) {
    this.pages = new Map([...filesIn(archive, "docs")].map(([name, bytes]) => [name, textOf(bytes)]));
  }

  tokens(page: string): Token[] {
    if (!this.parsed.has(page)) {
      this.parsed.set(page, marked.lexer(this.pages.get(page) ?? ""));
    }
    return this.parsed.get(page)!;
  }

  entries(page: string): Entry[] {
    let heading = "";
    return this.tokens(page).flatMap((token): Entry[] => {
      heading = token.type === "heading" ? token.text : heading;
      if (token.type === "table") {
        const { header, rows } = token as Tokens.Table;
        const isMeaning = (cell: Tokens.TableCell) => cell.text !== "Debug";
        return rows.map((cells) => ({
          heading,
          column: plain(header[0].text),
          terms: codesIn(cells[0].text),
          codes: cells.flatMap((cell) => codesIn(cell.text)),
          text: plain(cells[header.map(isMeaning).lastIndexOf(true)].text),
        }));
      }
      return token.type === "paragraph"
        ? [{ heading, terms: [], codes: codesIn(token.text), text: plain(token.text) }]
        : [];
    });
  }

  /** The sections that have every word. A word in a title counts for most, and then the words as one phrase. */
  search(query: string): Match[] {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const phrase = words.join(" ");
    this.sections ??= [...this.pages.keys()].flatMap((page) => this.sectionsOf(page));
    const scored = this.sections.flatMap((section) => {
      const [title, text] = [section.title.toLowerCase(), section.text.toLowerCase()];
      const scores = words.map((word) => (title.includes(word) ? 10 : 0) + Math.min(text.split(word).length - 1, 5));
      const place = text.includes(phrase) ? text.indexOf(phrase) : text.indexOf(words[0]);
      const start = text.lastIndexOf(" ", Math.max(place - 50, 0)) + 1;
      const score = scores.reduce((sum, each) => sum + each, text.includes(phrase) ? 6 : 0);
      return scores.includes(0) ? [] : [{ ...section, excerpt: section.text.slice(start, start + 170), score }];
    });
    return scored.sort((a, b) => b.score - a.score);
  }

  private sectionsOf(page: string): Section[] {
    const sections: Section[] = [];
    for (const token of this.tokens(page)) {
      if (token.type === "heading") {
        const title = [sections[0]?.title, plain(token.text)].filter(Boolean).join(": ");
        sections.push({ page, anchor: anchorOf(plain(token.text)), title, text: "" });
      } else if (sections.length > 0) {
        sections.at(-1)!.text += ` ${plain(token.raw.replace(/^```.*|(\|-+)+\||^\| /gm, "").replace(/ \|/g, " ·"))}`;
      }
    }
    return sections;
  }
}
