// Loads the game, and is the page's side of `crates/sandbox/src/view/browser.rs`.

import { holdPointer } from "./input.js";
import { showGame, showProgress, showStop } from "./notice.js";

const OPTIONS = ["seed", "profile", "mode", "name", "connect"];
// A browser may read a download only after it has asked where to put it.
const OFFER_MS = 600_000;

const canvas = document.getElementById("game");

// A browser may keep a page that was left, with its socket open, and the player would stay on the server.
globalThis.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    addEventListener("pagehide", () => this.close(), { once: true });
  }
};

function lacksWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return !context;
}

/** The game's command line, from the page's address and from whether a game server sent the page. */
function readOptions(hasServer) {
  const query = new URLSearchParams(location.search);
  const server = new URL(".", location.href).href;
  const choosesGame = ["offline", "connect", "seed", "profile", "mode"].some((name) => query.has(name));
  if (hasServer && !choosesGame) query.set("connect", server);
  // A page that came over TLS may open no socket without it.
  if (location.protocol === "https:" && query.get("connect") && !query.get("connect").includes("://")) {
    query.set("connect", `https://${query.get("connect")}`);
  }
  const options = OPTIONS.filter((name) => query.get(name)).map((name) => `--${name}=${query.get(name)}`);
  return hasServer ? [...options, `--menu-address=${server}`] : options;
}

async function get(file, options) {
  const response = await fetch(file, options);
  if (!response.ok) throw new Error(`${file.split("?")[0]}: HTTP ${response.status}`);
  return response;
}

async function download(file, bytes) {
  const megabytes = (count) => (count / 1e6).toFixed(1);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      showProgress(`Loading: ${megabytes(received)} of ${megabytes(bytes)} MB`, received / bytes);
      stream.enqueue(chunk);
    },
  });
  const body = (await get(file)).body.pipeThrough(counter);
  // Not every static host knows this type, and the compiler insists on it.
  return WebAssembly.compileStreaming(
    new Response(body, { headers: { "content-type": "application/wasm" } }),
  );
}

async function load() {
  const build = await get("build.json", { cache: "no-store" });
  const options = readOptions(build.headers.has("sandbox-server"));
  const { checksum, bytes } = await build.json();
  const [glue, module] = await Promise.all([
    import(`./sandbox.js?build=${checksum}`),
    download(`sandbox_bg.wasm?build=${checksum}`, bytes),
  ]);
  showProgress("Building the world…");
  globalThis.sandbox = gameHost(options);
  // The browser's own harmless reports, such as of a late resize, carry no error.
  addEventListener("error", (event) => event.error && showStop("The game has crashed.", event));
  await glue.default({ module_or_path: module });
}

function offerFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OFFER_MS);
}

function gameHost(options) {
  let wasHidden = false;
  let isShown = false;
  document.addEventListener("visibilitychange", () => {
    wasHidden = true;
  });
  canvas.addEventListener("webglcontextlost", () =>
    showStop("The browser took the graphics away from the game."),
  );
  return {
    /** What the game said of itself in the last frame. */
    status: null,
    options: () => options,
    holdPointer,
    stop: showStop,
    download: offerFile,
    takeWasHidden() {
      const answer = wasHidden;
      wasHidden = false;
      return answer;
    },
    report(json) {
      if (!isShown) {
        isShown = true;
        showGame();
        canvas.focus();
      }
      this.status = JSON.parse(json);
    },
  };
}

if (typeof WebAssembly === "undefined") {
  showStop("The game needs WebAssembly, which this browser lacks or has turned off.");
} else if (lacksWebGl2()) {
  showStop(
    "The game needs WebGL2. Turn on graphics acceleration in the browser's settings, or try another browser.",
  );
} else {
  load().catch((error) => showStop("The game could not be loaded.", error));
}
