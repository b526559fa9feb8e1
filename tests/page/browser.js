// Makes pages with the program that MAZEWISE names, and opens them in Chromium or, if BROWSER says so, Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const program = resolve(repository, process.env.MAZEWISE ?? "target/release/mazewise");
const folder = mkdtempSync(join(tmpdir(), "mazewise-page-"));
const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();
const isFirefox = process.env.BROWSER === "firefox";
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr") })
  : chromium.launch({ executablePath: onPath("chromium") }));

/** The options of a test that needs a dark theme, a finger or Back, which the driver can't do in a stock Firefox. */
export const CHROMIUM_ONLY = { skip: isFirefox };

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const example = (name) => readFileSync(join(repository, "examples", name), "utf8");

export const mazewise = (maze, ...flags) =>
  execFileSync(program, flags, { input: maze, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });

/** Runs `use` on the maze's page, which must then have logged nothing and asked the network for nothing. */
export async function withPage(maze, { flags = [], ...settings }, use) {
  const file = join(folder, "page.html");
  mazewise(maze, "show", "-o", file, ...flags);
  const page = await browser.newPage({ locale: "en-GB", ...settings });
  const [complaints, requests] = [[], []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await drawn(page);
  await use(page);
  await drawn(page);
  await page.close();
  assert.deepEqual(complaints, []);
  assert.deepEqual(
    requests.filter((address) => address.startsWith("http")),
    [],
  );
}

/**
 * Runs `use` on the page of `mazewise play` for the first of `files`, with a function that saves one of them.
 * The page must then have thrown nothing, and asked nothing of any other server.
 */
export async function withGame(files, { flags = [], ...settings }, use) {
  const cwd = mkdtempSync(join(folder, "game-"));
  const save = (name, text) => writeFileSync(join(cwd, name), text);
  for (const [name, text] of Object.entries(files)) save(name, text);
  const server = spawn(program, ["play", Object.keys(files)[0], "--no-open", ...flags], { cwd });
  const page = await browser.newPage({ locale: "en-GB", ...settings });
  try {
    const address = String(await once(server.stdout, "data")).trim();
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(address)) complaints.push(request.url());
    });
    await page.goto(address);
    await page.waitForSelector("#choices button");
    await use(page, save, server);
    assert.deepEqual(complaints, []);
  } finally {
    await page.close();
    server.kill();
  }
}

/** The map as it is next drawn. */
export const drawn = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return document.querySelector("#map").toDataURL();
  });

/** The driver returns before the page hears of a new theme, which can take several frames on a busy machine. */
export async function setTheme(page, colorScheme) {
  const waiter = await page.evaluateHandle(() => ({
    heard: new Promise((resolve) => matchMedia("(prefers-color-scheme: dark)").addEventListener("change", resolve)),
  }));
  await page.emulateMedia({ colorScheme });
  await waiter.evaluate(async ({ heard }) => void (await heard));
}

/** The value of each field, by its label. */
export const panel = (page) =>
  page.$$eval("dt", (labels) => Object.fromEntries(labels.map((it) => [it.textContent, it.nextSibling.textContent])));

/** The panel at each moment, by pressing the step button. */
export async function everyPanel(page) {
  const panels = [];
  for (let left = Number(await page.getAttribute("#scrub", "max")); left >= 0; left--) {
    panels.push(await panel(page));
    await page.dispatchEvent("#forward", "click");
  }
  return panels;
}

/** The places, as parts of the map's width and height, of the pixels that have an ink's very colour. */
export async function pixelsOf(page, ink) {
  await drawn(page);
  return page.evaluate((ink) => {
    const map = document.querySelector("#map");
    const colour = getComputedStyle(document.body).getPropertyValue(`--${ink}`);
    const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)).concat(255);
    const copy = new OffscreenCanvas(map.width, map.height).getContext("2d");
    copy.drawImage(map, 0, 0);
    const { data } = copy.getImageData(0, 0, map.width, map.height);
    const found = [];
    for (let nth = 0; nth < data.length / 4; nth++) {
      if (wanted.every((channel, at) => data[4 * nth + at] === channel)) {
        found.push([(nth % map.width) / map.width, nth / map.width / map.height]);
      }
    }
    return found;
  }, ink);
}
