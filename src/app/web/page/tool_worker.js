// The worker that runs one command line in the module `tools`. ToolRunner puts this after Emscripten's script for that.
/* global startTools */

// A busy worker takes no messages, and a page on a disk cannot share memory with it. So, with JavaScript Promise
// Integration, the command is suspended now and then as it asks whether to stop, and the page's message can arrive.
const { Suspending, promising } = WebAssembly;

/** Between two suspensions, in ms. A longer time makes Stop slower, and each suspension costs about 4 ms. */
const listeningPeriod = 200;

let stopWanted = false;
let listenedAt = 0;

async function listenForStop() {
  if (performance.now() - listenedAt > listeningPeriod) {
    await new Promise((resolve) => setTimeout(resolve));
    listenedAt = performance.now();
  }
  return stopWanted;
}

/**
 * @param {ToolFileSystem} files
 * @param {string} folder
 * @returns {string[]} The paths of the files in it and below it.
 */
function filesUnder(files, folder) {
  return files.readdir(folder).filter((name) => name !== "." && name !== "..").flatMap((name) => {
    const path = `${folder}/${name}`;
    return files.isDir(files.stat(path).mode) ? filesUnder(files, path) : [path];
  });
}

/**
 * @param {ToolRequest} request
 * @param {(message: ToolMessage) => void} post
 * @returns {Promise<ToolResult>}
 */
async function runTool({ module, argv, folder, files }, post) {
  /** @type {ToolLine[]} */
  const lines = [];
  /** @type {Tools} */
  const tools = await new Promise((resolve, reject) => {
    startTools({
      instantiateWasm: (imports, take) => {
        const env = { ...imports.env, ...(Suspending && { is_stop_wanted: new Suspending(listenForStop) }) };
        WebAssembly.instantiate(module, { ...imports, env }).then(take, reject);
      },
      print: (text) => lines.push({ stream: "out", text }),
      printErr: (text) => lines.push({ stream: "error", text }),
      onProgress: (share, text) => post({ progress: { share, text } }),
    }).then(resolve, reject);
  });
  const { FS } = tools;
  FS.mkdirTree(folder);
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
  }
  FS.chdir(folder);
  const main = promising?.(tools._run_command_line) ?? tools._run_command_line;
  const status = await main(tools.stringToNewUTF8(JSON.stringify(argv)));
  /** @type {Map<string, Uint8Array>} */
  const written = new Map();
  for (const path of filesUnder(FS, folder)) {
    const name = path.slice(folder.length + 1);
    const [before, after] = [files.get(name), FS.readFile(path)];
    if (before?.length !== after.length || before.some((byte, index) => byte !== after[index])) {
      written.set(name, after);
    }
  }
  return { status, lines, written };
}

addEventListener("message", (/** @type {MessageEvent<ToolRequest | "stop">} */ { data }) => {
  if (data === "stop") {
    stopWanted = true;
    return;
  }
  const post = (/** @type {ToolMessage} */ message) => postMessage(message);
  runTool(data, post).then((result) => post({ result }), (error) => post({ failure: error.message ?? String(error) }));
});
