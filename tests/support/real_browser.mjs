// Firefox and WebKitGTK as Debian has them, in a window under Xvfb. Playwright cannot drive those builds, so the page
// is served with a script that fetches expressions and posts back their values. Keys are real, through xdotool.
import { execFileSync, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";

const asking = `<script>(async () => {
  for (let reply = {}; ; ) {
    const source = await (await fetch("/next", { method: "POST", body: JSON.stringify(reply) })).text();
    reply = await (async () => (0, eval)(source))().then((value) => ({ value }), (error) => ({ error: String(error) }));
  }
})()</script>`;

const commandLines = {
  firefox: (profile) => ["firefox-esr", "--no-remote", "--profile", profile, "--kiosk"],
  webkit: () => [
    execFileSync("sh", ["-c", "ls /usr/lib/*/webkit2gtk-4.1/MiniBrowser"], { encoding: "utf8" }).trim(),
    "--geometry=1280x720",
  ],
};

export const browserNames = Object.keys(commandLines);

/** Opens a page of `folder`, in a new profile there, until the test ends. */
export async function openIn(test, name, folder, page) {
  const requests = new EventEmitter();
  let waiting;
  const server = http.createServer(async (request, response) => {
    if (request.url === "/next") {
      const reply = JSON.parse(await text(request));
      waiting = response;
      requests.emit("reply", reply);
    } else {
      response.writeHead(200, { "Content-Type": "text/html" });
      response.end(Buffer.concat([fs.readFileSync(path.join(folder, page)), Buffer.from(asking)]));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24"]);
  const display = `:${String((await once(screen.stdout, "data"))[0]).trim()}`;
  const home = fs.mkdtempSync(path.join(folder, name));
  // Whatever else a browser asks for at its first start goes to a proxy that is this test's own server.
  const { port } = server.address();
  const preferences = {
    "webgl.force-enabled": true,
    "network.proxy.type": 1,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "termsofuse.bypassNotification": true,
    "browser.aboutwelcome.enabled": false,
  };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  fs.writeFileSync(path.join(home, "user.js"), lines.join(""));
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: display, LIBGL_ALWAYS_SOFTWARE: "1" };
  const [program, ...words] = commandLines[name](home);
  const browser = spawn(program, [...words, `http://127.0.0.1:${port}/`], { env, stdio: "ignore", detached: true });
  test.after(async () => {
    process.kill(-browser.pid, "SIGKILL");
    screen.kill();
    server.close().closeAllConnections();
  });

  const reply = async () => (await once(requests, "reply", { signal: AbortSignal.timeout(300_000) }))[0];
  await reply();
  const evaluate = async (action, argument) => {
    waiting.end(`(${action})(${JSON.stringify(argument)})`);
    const { value, error } = await reply();
    return error ? Promise.reject(new Error(error)) : value;
  };
  return {
    evaluate,
    reload: () => evaluate(() => new Promise(() => location.reload())),
    xdotool: (...words) => execFileSync("xdotool", words.map(String), { env }),
    display,
  };
}
