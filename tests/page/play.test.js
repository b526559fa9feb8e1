// The page of `mazewise play`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CHROMIUM_ONLY, drawn, example, mazewise, panel, pixelsOf, withGame } from "./browser.js";

const SPENT_KEY = { "level.toml": example("spent-key.toml") };
const JUMP = { "map.txt": example("scripts/jump.txt"), "game.py": example("scripts/jump.py") };
const SCRIPTED = { flags: ["--rules", "game.py"] };

const says = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const hasRoute = (page, route) => page.waitForFunction((it) => document.querySelector("#route").value === it, route);

async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** The place of a cell's middle on a map that is fitted. */
async function placeOf(page, [rows, columns], [row, column]) {
  const { width, height } = await page.locator("#map").boundingBox();
  const scale = Math.min((width - 44.5) / columns, (height - 48) / rows, 84);
  return { x: (width + 16.5) / 2 + (column + 0.5 - columns / 2) * scale, y: (height + 20) / 2 + (row + 0.5 - rows / 2) * scale };
}

test("keys move, undo, redo and restart, and a refused move says why", async () => {
  await withGame(SPENT_KEY, {}, async (page) => {
    await says(page, "#caption", "Can still finish, at time 5");
    await press(page, "ArrowUp d d");
    await hasRoute(page, "up right*2");
    await press(page, "z z");
    await hasRoute(page, "up");
    await press(page, "ArrowUp");
    await says(page, "#remark", "wall");
    await press(page, "y");
    await hasRoute(page, "up right");
    assert.equal((await panel(page)).time, "2");
    await press(page, "r Space");
    await hasRoute(page, "wait");
    await says(page, "#caption", "Can still finish, at time 6");
  });
});

test("the moment of getting stuck is shown, and can be undone", async () => {
  await withGame(SPENT_KEY, {}, async (page) => {
    assert.equal((await pixelsOf(page, "fault")).length, 0);
    await press(page, "w a a a d");
    await hasRoute(page, "up left*3 right");
    await says(page, "#caption.failure", "since move 3: stuck at time 3 on [1, 2]");
    assert.ok((await pixelsOf(page, "fault")).length > 100);
    await page.click("#unstick");
    await hasRoute(page, "up left");
    await says(page, "#caption", "Can still finish, at time 7");
  });
});

test("a hint gives the next best move, and the rest is played out as a valid route", async () => {
  await withGame({ "maze.txt": example("shrink.txt") }, {}, async (page) => {
    await press(page, "ArrowRight h");
    await says(page, "#choices .best", "wait");
    await page.click("#rest");
    await says(page, "#caption", "Finished at time 16, which is the best");
    await says(page, "dd.time", "16");
    assert.match(mazewise(example("shrink.txt"), "verify", "--route", await page.inputValue("#route")), /^16\n/);
  });
});

test("the route is copied", CHROMIUM_ONLY, async () => {
  await withGame(SPENT_KEY, { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await press(page, "w d");
    await hasRoute(page, "up right");
    await page.click("#copy");
    await says(page, "#remark", "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "up right");
  });
});

test("a click goes to a cell, and a drag doesn't", async () => {
  await withGame({ "level.toml": `map = "S....#T"` }, {}, async (page) => {
    await says(page, "#caption", "no route");
    await page.click("#map", { position: await placeOf(page, [1, 7], [0, 3]) });
    await hasRoute(page, "right*3");
    await page.click("#map", { position: await placeOf(page, [1, 7], [0, 6]) });
    await says(page, "#remark", "wall");
    await page.hover("#map", { position: await placeOf(page, [1, 7], [0, 1]) });
    await page.mouse.down();
    await page.hover("#map", { position: await placeOf(page, [1, 7], [0, 2]) });
    await page.mouse.up();
    await press(page, "Space");
    await hasRoute(page, "right*4 wait");
  });
});

test("a script's moves are choices, which a finger can take on a phone", CHROMIUM_ONLY, async () => {
  const phone = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
  await withGame(JUMP, { ...SCRIPTED, ...phone }, async (page) => {
    await page.locator("#choices button", { hasText: /right/ }).tap();
    await hasRoute(page, "right");
    await page.tap("#map", { position: await placeOf(page, [3, 5], [0, 3]) });
    await says(page, "#caption", "Can still finish, at time 5. Moves to go: 2");
    assert.equal((await panel(page)).jumps, "0");
    assert.equal(await page.evaluate(() => scrollY), 0);
  });
});

test("a script whose state has no cell is played by its choices", async () => {
  const script = `start = (1,)\ndef moves(n):\n    if n < 9:\n        yield move((n * 2,), name="double")\n        yield move((n + 1,), name="add")\ndef goal(n):\n    return n == 6\n`;
  await withGame({ "map.txt": "S", "game.py": script }, SCRIPTED, async (page) => {
    await press(page, "1 2 1");
    await says(page, "#state", "n=6");
    await says(page, "#caption", "Finished at time 3");
  });
});

test("a save keeps the moves that are still allowed, and a broken one is shown over the last level", async () => {
  await withGame({ "level.toml": `map = "S....T"` }, {}, async (page, save, server) => {
    await press(page, "d d d");
    await hasRoute(page, "right*3");
    save("level.toml", `map = "S.#..T"`);
    await hasRoute(page, "right");
    await says(page, "#findings", "can't be finished");
    const good = await drawn(page);
    save("level.toml", `map = "S.<b>"\nwaiting = <img>`);
    await says(page, "#problem pre", "waiting = <img>");
    assert.ok((await drawn(page)) === good);
    save("level.toml", `map = "S...T"`);
    await page.waitForSelector("#problem", { state: "hidden" });
    await says(page, "#caption", "at time 4");
    await press(page, "y y");
    await hasRoute(page, "right*3");
    await page.reload();
    await hasRoute(page, "right*3");
    server.kill();
    await says(page, "#problem", "has ended");
  });
});

test("a click on a finding plays the way into it, from its own entrance", async () => {
  const level = `map = """\n.A.a.A.\n##...#T\n#######\n.....T.\n"""\nconsume_keys = true\nstarts = [[1, 3], [3, 0]]`;
  await withGame({ "level.toml": level }, {}, async (page) => {
    await page.selectOption("#start", "1");
    await says(page, "dd.cell", "[3, 0]");
    await page.click("#findings button.failure");
    await says(page, "#caption.failure", "since move 3");
    await says(page, "dd.cell", "[0, 1]");
    assert.equal(await page.inputValue("#start"), "0");
  });
});

test("it says how good the puzzle is, in the browser's language", async () => {
  const files = { "level.toml": `map = """\nS.b\n..T\n"""` };
  await withGame(files, {}, async (page) => {
    await says(page, "#quality", "best routes: 3");
    await says(page, "#quality button", "key b at [0, 2]");
  });
  await withGame(files, { locale: "zh-CN" }, async (page) => {
    await press(page, "w");
    await page.waitForSelector("#quality button");
    await page.waitForSelector("#remark");
    const words = (await page.innerText("body")).match(/[a-z]{3,}/g);
    assert.deepEqual([...new Set(words)].sort(), ["check", "level", "toml"]);
  });
});

test("a search without end says that it is still working, and the player moves on", async () => {
  const script = `start = (0, 0, 0)\ndef moves(r, c, n):\n    for i in range(3000):\n        c = (c + n * i) % 5\n    yield move((r, c, n + 1), name="on")\ndef goal(r, c, n):\n    return n < 0\n`;
  await withGame({ "map.txt": "S....", "game.py": script }, SCRIPTED, async (page) => {
    await says(page, "#caption", "Still searching");
    await press(page, "h 1 1");
    await hasRoute(page, "on*2");
    await says(page, "#findings", "Still searching");
  });
});

test("a game's own art lies under the map", async () => {
  const tileset = `<tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="1" columns="1">
    <image source="tiles.ppm" width="1" height="1"/></tileset>`;
  const map = `<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">${tileset}
    <layer name="ground" width="3" height="1"><data encoding="csv">1,1,1</data></layer></map>`;
  const files = { "map.tmx": map, "tiles.ppm": "P3 1 1 255 10 200 30\n" };
  await withGame(files, { flags: ["--start", "0,0", "--goal", "0,2"] }, async (page, save) => {
    const shows = (green) =>
      page.waitForFunction((green) => {
        const map = document.querySelector("#map");
        return map.getContext("2d").getImageData(map.width / 2 + 30, map.height / 2 - 20, 1, 1).data[1] === green;
      }, green);
    await shows(200);
    save("tiles.ppm", "P3 1 1 255 10 90 30\n");
    await shows(90);
  });
});
