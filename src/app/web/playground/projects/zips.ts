// A project as a zip, and as a link that holds one.
import { zipSync } from "fflate";

import { endingOf, type Files, filesUnder, movedTo, removeAll, sizeText, stemOf } from "../files";
import type { Project } from "./project";

/** In characters. Browsers take longer links, but mail and chat programs cut them. */
const longestLink = 64_000;

/** An exported game or a report holds the whole engine, and a command can write it again. */
function withoutPages(project: Project): Files {
  return new Map([...project.files()].filter(([path]) => !(project.isOutput(path) && endingOf(path) === "html")));
}

/** `tickyard play` finds the main file because it is called `game`, or else as the zip's folder is. */
export function zipOf(project: Project, files = withoutPages(project)): Uint8Array {
  const stem = stemOf(project.main ?? "game");
  return zipSync(Object.fromEntries(movedTo(stem === "game" ? project.name : stem, files)), { level: 9 });
}

/** The runtime's reader does it, so the limits are the native program's. `folder` is empty if no folder holds all. */
export function unzipped(bytes: Uint8Array): { folder: string; files: Files } {
  const { FS } = tickyard.runtime;
  const [file, into] = ["/tmp/opened.zip", "/tmp/unzipped"];
  tickyard.write(file, bytes);
  try {
    return { folder: tickyard.call<string>("unzip", { file, into }), files: filesUnder(FS, into) };
  } finally {
    [file, into].forEach((path) => removeAll(FS, path));
  }
}

/** The zip follows the `#`, which a browser sends to no server. What commands wrote is left out. */
export function linkTo(project: Project): string {
  const zip = zipOf(project, new Map([...project.files()].filter(([path]) => !project.isOutput(path))));
  const most = (longestLink * 3) / 4;
  if (zip.length > most) {
    throw new Error(`This project takes ${sizeText(zip.length)}, and a link holds ${sizeText(most)}. Send its zip.`);
  }
  const base64url = btoa(String.fromCharCode(...zip)).replace(/[+/=]/g, (sign) => ({ "+": "-", "/": "_" })[sign] ?? "");
  return `${location.href.split("#")[0]}#share=${base64url}`;
}

export function projectInLink(shared: string): { folder: string; files: Files } {
  try {
    const letters = atob(shared.replaceAll("-", "+").replaceAll("_", "/"));
    return unzipped(Uint8Array.from(letters, (letter) => letter.charCodeAt(0)));
  } catch {
    throw new Error("This link is damaged, or has been cut short. Ask for it again, or for the project's zip.");
  }
}
