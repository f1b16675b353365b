// The manual's blocks of code that are files. Such a block's first line is a comment with the file's name.
import { bytesOf, endingOf, type Files, stemOf } from "../files";
import type { Manual } from "./manual";

export interface FileBlock {
  path: string;
  text: string;
  /** Its first line says `add to`, so it is only the end of that file. */
  isAddition: boolean;
}

export interface Example {
  files: Files;
  main: string;
}

export function fileIn(text: string): FileBlock | undefined {
  const [, addition, path] = text.match(/^(?:#|--) (add to )?([\w-]+\.(?:layout|play|lua|yaml))\n/) ?? [];
  return path ? { path, text: `${text}\n`, isAddition: addition !== undefined } : undefined;
}

function filesOn(manual: Manual, page: string): FileBlock[] {
  const blocks = manual.tokens(page).flatMap((token) => (token.type === "code" && fileIn(token.text)) || []);
  return blocks.filter(({ isAddition }) => !isAddition);
}

const gameOf = (test: FileBlock) => test.text.match(/^game (\S+)/m)?.[1] ?? "";

/**
 * The whole game that a block belongs to: the blocks of its page that it names or that name it, and so on, and those of
 * other pages that these name. Nothing, if the block is for some game that the manual does not print.
 */
export function exampleWith(manual: Manual, page: string, { path }: FileBlock): Example | undefined {
  const near = filesOn(manual, page);
  const far = [...manual.pages.keys()]
    .flatMap((other) => filesOn(manual, other))
    .filter((block) => !near.some((each) => each.path === block.path));
  const names = (block: FileBlock, other: FileBlock) => block.text.split(/[^\w.-]+/).includes(other.path);
  const loads = (block: FileBlock, other: FileBlock) => block.text.includes(`Level("${stemOf(other.path)}"`);
  const found = new Set(near.filter((block) => block.path === path));
  for (const block of found) {
    near
      .filter((other) => names(block, other) || names(other, block) || loads(block, other) || loads(other, block))
      .concat(far.filter((other) => names(block, other)))
      .forEach((other) => found.add(other));
  }
  const blocks = [...near, ...far].filter((block) => found.has(block));
  const tests = blocks.filter((block) => endingOf(block.path) === "play");
  const games = blocks.filter((block) => !tests.includes(block));
  const main =
    games.find((game) => tests.some((test) => gameOf(test) === game.path)) ??
    games.find((game) => !games.some((other) => other !== game && names(other, game)));
  return main && { files: new Map(blocks.map((block) => [block.path, bytesOf(block.text)])), main: main.path };
}
