import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SITE, staticHost } from "./programs.js";
import { Tab } from "./tab.js";

const missing = (response) => response.writeHead(404).end();

test("the page shows how much has arrived, and says so when the rest never does", async (t) => {
  let cutOff;
  const sendHalf = (response, bytes) => {
    response.write(bytes.subarray(0, bytes.length / 2));
    cutOff = () => response.destroy();
  };
  const tab = await Tab.open(t);
  await tab.page.goto(await staticHost(t, { "sandbox_bg.wasm": sendHalf }));
  await tab.page.waitForFunction(() => Math.abs(document.getElementById("progress").value - 0.5) < 0.001);
  assert.match(await tab.page.locator("#message").innerText(), /^Loading: [\d.]+ of [\d.]+ MB$/);
  await tab.screenshot("loading");
  cutOff();
  assert.match(await tab.complaint(), /could not be loaded/);
});

test("the page says why it failed to load", async (t) => {
  const tab = await Tab.open(t);
  for (const [faults, reason] of [
    [{ "main.js": missing }, /could not be loaded.*main\.js/s],
    [{ "sandbox_bg.wasm": (response) => response.end("<html>") }, /could not be loaded.*WebAssembly/s],
    [{ "sandbox_bg.wasm": missing }, /could not be loaded.*sandbox_bg\.wasm: HTTP 404/s],
  ]) {
    await tab.page.goto(await staticHost(t, faults));
    assert.match(await tab.complaint(), reason);
  }
  await tab.screenshot("failed-load");
  await tab.page.goto(pathToFileURL(join(SITE, "index.html")).href);
  assert.match(await tab.complaint(), /Serve its folder/);
});

test("a bad option is named, as text", async (t) => {
  const tab = await Tab.open(t);
  await tab.page.goto(`${await staticHost(t)}?seed=<b>7</b>`);
  assert.match(await tab.complaint(), /<b>7<\/b>.*seed/s);
  await tab.screenshot("bad-option");
});

test("a server's page whose socket is refused shows that, and does not play alone", async (t) => {
  const tab = await Tab.open(t);
  const asServer = (response, bytes) => response.setHeader("sandbox-server", "1").end(bytes);
  await tab.page.goto(await staticHost(t, { "build.json": asServer }));
  await tab.page.waitForFunction(() => document.getElementById("notice").hidden);
  await tab.page.waitForTimeout(5000);
  assert.equal(await tab.status(), null);
  await tab.screenshot("not-joined");
});

test("the page says that it needs WebGL2", async (t) => {
  const tab = await Tab.open(t, ["--disable-webgl2"]);
  await tab.page.goto(await staticHost(t));
  assert.match(await tab.complaint(), /needs WebGL2/);
  await tab.screenshot("no-webgl2");
});
