// The worker that runs one command line. ToolRunner puts this after Emscripten's script for the module `tools`.
import { filesUnder, folderOf, movedTo } from "../files";
import type { FromWorker, Outcome, PlayRequest, ToWorker } from "./messages";

// A busy worker takes no messages, and a page on a disk cannot share memory with it. So, with JavaScript Promise
// Integration, the command is suspended now and then as it asks whether to stop, and the page's message can arrive.
const { Suspending, promising } = WebAssembly;

/** Between two suspensions, in ms. A longer time makes Stop slower, and each suspension costs about 4 ms. */
const listeningPeriod = 200;

/** The time that the given files have, in ms, which tells them from those that the command writes. */
const givenAt = 1000;

let stopWanted = false;
let listenedAt = 0;

const post = (message: FromWorker) => postMessage(message);

async function listenForStop(): Promise<boolean> {
  if (performance.now() - listenedAt > listeningPeriod) {
    await new Promise((resolve) => setTimeout(resolve));
    listenedAt = performance.now();
  }
  return stopWanted;
}

async function run({ module, argv, folder, files }: Exclude<ToWorker, "stop">): Promise<Outcome> {
  let play: PlayRequest | undefined;
  const tools = await new Promise<Tools>((resolve, reject) => {
    startTools({
      instantiateWasm: (imports, take) => {
        const env = { ...imports.env, ...(Suspending && { is_stop_wanted: new Suspending(listenForStop) }) };
        WebAssembly.instantiate(module, { ...imports, env }).then(take, reject);
      },
      print: (text) => post({ line: { stream: "out", text } }),
      printErr: (text) => post({ line: { stream: "error", text } }),
      onProgress: (share, text) => post({ progress: { share, text } }),
      onPlay: (request) => (play = request as PlayRequest),
    }).then(resolve, reject);
  });
  const { FS } = tools;
  for (const [path, bytes] of files) {
    FS.mkdirTree(folderOf(path));
    FS.writeFile(path, bytes);
    FS.utime(path, givenAt, givenAt);
  }
  FS.mkdirTree(folder);
  FS.chdir(folder);
  const main = promising?.(tools._run_command_line) ?? tools._run_command_line;
  const status = await main(tools.stringToNewUTF8(JSON.stringify(argv)));
  const after = [...movedTo("/work", filesUnder(FS, "/work"))];
  return { status, play, written: new Map(after.filter(([path]) => FS.stat(path).mtime.getTime() !== givenAt)) };
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data === "stop") {
    stopWanted = true;
  } else {
    run(data).then(
      (outcome) => post({ outcome }),
      (error) => post({ failure: error.message ?? String(error) }),
    );
  }
});
