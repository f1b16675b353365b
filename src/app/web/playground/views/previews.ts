// How a file that is not text is shown.
import { button, make, saveToDisk, showDialog } from "../dom";
import { endingOf, nameOf, sizeText } from "../files";

const mediaTypes: Record<string, string | undefined> = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  ogg: "audio/ogg",
  wav: "audio/wav",
  flac: "audio/flac",
  mp3: "audio/mpeg",
};

/** A picture or a player, if the browser has one for this file. */
export function mediaOf(path: string, bytes: Uint8Array): HTMLElement | undefined {
  const type = mediaTypes[endingOf(path)];
  if (!type) {
    return undefined;
  }
  const media = type.startsWith("image") ? make("img", { alt: path }) : make("audio", { controls: true });
  // A data URL needs no revoking, so the element can be dropped at any time.
  const reader = Object.assign(new FileReader(), { onload: () => (media.src = reader.result as string) });
  reader.readAsDataURL(new Blob([bytes], { type }));
  return media;
}

export function showLarge(title: string, content: HTMLElement, actions: Node[] = []): HTMLDialogElement {
  return Object.assign(showDialog(title, [content], actions), { className: "large" });
}

/**
 * The page can read all that the playground stores, so it must be one that a command has just written here, and never
 * one that came with a project.
 */
export function showPage(path: string, bytes: Uint8Array): void {
  const src = URL.createObjectURL(new Blob([bytes], { type: "text/html" }));
  const frame = make("iframe", { src, title: path, allow: "fullscreen" });
  const download = button(`Download (${sizeText(bytes.length)})`, () => saveToDisk(nameOf(path), bytes));
  showLarge(path, frame, [download]).addEventListener("close", () => URL.revokeObjectURL(src));
}
