import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { CHROMIUM_ONLY, drawn, everyPanel, example, mazewise, panel, setTheme, withPage } from "./browser.js";

const GAUNTLET = example("gauntlet.toml");
const column = (panels, field) => panels.map((values) => values[field]).join(" ");
const time = async (page) => (await panel(page)).time;

test("the panel follows the rules tick by tick", async () => {
  const level = `map = "Sa%3XA$#T"\nconsume_keys = true\nclimbs = 1\n[shield]\nticks = 5\n[energy]\ncapacity = 7`;
  await withPage(level, {}, async (page) => {
    const panels = await everyPanel(page);
    assert.equal(column(panels, "time"), "0 1 2 3 4 5 6 7 8 9 10");
    assert.equal(column(panels, "shield"), "0 0 5 4 3 2 1 0 0 0 0");
    assert.equal(column(panels, "energy"), "7 6 5 4 4 4 3 2 7 6 5");
    assert.equal(column(panels, "climbs"), "1 1 1 1 1 1 1 1 1 0 0");
    assert.equal(column(panels, "keys"), "none a a a a a a none none none none");
  });
});

test("the panel has the facing and the counters, and blocks, gates and fire change on the map", async () => {
  await withPage(example("speed-pickup.toml"), {}, async (page) => {
    const panels = await everyPanel(page);
    assert.deepEqual([panels[0].facing, panels[13].facing, panels[20].facing], ["right", "down", "left"]);
    assert.deepEqual([panels[23].boost, panels[24].boost, panels[25].boost], ["0", "30", "29"]);
  });
  const waitingFor = (tiles) => `map = "${tiles}"\nstart = [0, 0]\ncounters.n = { start = 2, fades = true }\n[legend]
    "*".fire = true\nG.needs.n = 1\nK.block = true\nu.trap_until = 2`;
  for (const [tiles, changes] of [
    [".T#..", false],
    [".T#K.", false],
    [".T#*.", true],
    [".T#G.", true],
    [".T#u.", true],
  ]) {
    await withPage(waitingFor(tiles), { flags: ["--route", "wait*3 right"] }, async (page) => {
      const before = await drawn(page);
      await page.locator("#scrub").fill("2");
      assert.equal((await drawn(page)) !== before, changes, tiles);
    });
  }
  for (const name of ["dungeon", "ice-cave", "block-puzzle", "fire-escape"]) {
    await withPage(example(`${name}.toml`), {}, async (page) => assert.ok((await everyPanel(page)).length > 10));
  }
});

test("stepping retraces the path and the events that `solve` gives", async () => {
  const solution = JSON.parse(mazewise(GAUNTLET, "solve", "--json"));
  const account = [...mazewise(GAUNTLET, "solve", "--explain").matchAll(/^ *(\d+) +\[.*?\] +(.*)$/gm)];
  await withPage(GAUNTLET, {}, async (page) => {
    const panels = await everyPanel(page);
    assert.equal(column(panels, "time"), Array.from({ length: solution.time + 1 }, (_, tick) => tick).join(" "));
    const cells = panels.map(({ cell }) => cell).filter((cell, nth, all) => cell !== all[nth - 1]);
    assert.deepEqual(
      cells.map((cell) => JSON.parse(cell)),
      solution.path,
    );
    assert.deepEqual([panels[9].size, panels[10].size], ["3×3", "1×1"]);
    const buttons = await page.locator("#events button").all();
    assert.equal(buttons.length, account.length);
    for (const [nth, [, at, phrase]] of account.entries()) {
      assert.ok((await buttons[nth].locator("span").textContent()).startsWith(phrase));
      await buttons[nth].click();
      assert.equal(await time(page), at);
    }
  });
});

test("scrubbing, the keyboard and playing move through time", async () => {
  await withPage(example("traps.txt"), {}, async (page) => {
    await page.locator("#scrub").fill("4");
    assert.deepEqual(await panel(page), { time: "4", cell: "(1, 3)", size: "1×1", shield: "2" });
    const presses = [
      ["ArrowRight", 5],
      ["ArrowLeft", 4],
      ["[", 3],
      ["]", 5],
      ["End", 10],
      ["ArrowRight", 10],
      ["Home", 0],
    ];
    for (const [key, expected] of presses) {
      await page.keyboard.press(key);
      assert.equal(await time(page), String(expected), key);
    }
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.inputValue("#speed"), "2");
    await page.keyboard.press("Space");
    await page.waitForSelector("#state > :first-child dd:text-is('10')");
    await page.waitForSelector("#play[aria-pressed=false]");
    await page.selectOption("#speed", "0.25");
    await page.click("#play");
    await page.click("#play[aria-pressed=true]");
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
    assert.notEqual(await time(page), "10");
  });
});

test("time, zoom, panning, the overlay and the theme each change the map", CHROMIUM_ONLY, async () => {
  await withPage(GAUNTLET, {}, async (page) => {
    const first = await drawn(page);
    const seen = new Set([first]);
    const drag = async () => {
      await page.mouse.move(300, 300);
      await page.mouse.down();
      await page.mouse.move(250, 280);
      await page.mouse.up();
    };
    const keys = ["ArrowRight", "+", "Shift+ArrowLeft", "a"].map((key) => () => page.keyboard.press(key));
    for (const [nth, change] of [...keys, drag, () => setTheme(page, "dark")].entries()) {
      await change();
      assert.equal(seen.add(await drawn(page)).size, nth + 2);
    }
    await setTheme(page, "light");
    for (const key of ["Home", "0", "a"]) await page.keyboard.press(key);
    assert.ok((await drawn(page)) === first);
  });
});

test("with no route, time spreads the search and a cell tells its earliest arrival", async () => {
  await withPage("S3.#T", {}, async (page) => {
    assert.match(await page.textContent("#caption"), /^There is no route/);
    await page.hover("#map");
    assert.equal(await page.textContent("#readout"), "[0, 2] · earliest 4");
    await page.click("#first");
    assert.equal(column(await everyPanel(page), "time"), "0 3 4");
  });
});

test("huge and octile times are exact, and a long wait is one event", async () => {
  await withPage("S.T", { flags: ["--route", "wait*999999999999999999 right*2"] }, async (page) => {
    assert.equal(await page.locator("#events button").count(), 3);
    const times = column(await everyPanel(page), "time").split(" ");
    assert.deepEqual(times.slice(-3), ["999999999999999999", "1000000000000000000", "1000000000000000001"]);
    assert.equal(times.length, 10);
  });
  await withPage("S.#\n..T", { flags: ["--diagonals", "octile"] }, async (page) => {
    assert.equal(column(await everyPanel(page), "time"), "0 1.414213562 2.414213562");
  });
});

test("every kind of story is told in Chinese, and fits a phone", async () => {
  const phone = { locale: "zh-CN", viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
  const stories = [
    [GAUNTLET, [], /^最短用时 \d+ 个单位时间。$/],
    [example("rest.txt"), [], /^最短用时 18 个单位时间。$/],
    ["S#T\n...", ["--route", "R"], /时间 0，从 \[0, 0\] 向右走到 \[0, 1\]：角色会撞到 \[0, 1\] 处的墙/],
    [`map = ".AaSAT"\nconsume_keys = true`, ["--softlock"], /^死局：.*2.*\[0, 1\]/],
    ["S#T", [], /^没有可行路线/],
    ["..#", [], /^1×3 的迷宫/],
    ["1 0\nS", [], /^最短用时 0 个单位时间。$/],
  ];
  for (const [maze, flags, caption] of stories) {
    await withPage(maze, { flags, ...phone }, async (page) => {
      assert.match(await page.textContent("#caption"), caption);
      const words = await page.locator("dt, #legend li, #events span").allTextContents();
      assert.deepEqual(
        words.filter((text) => !/\p{Script=Han}/u.test(text) || text.includes("undefined")),
        [],
      );
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    });
  }
});

test("each event has the same numbers in Chinese as in English", async () => {
  const numbers = {};
  for (const locale of ["fr-FR", "zh-CN"]) {
    await withPage(GAUNTLET, { locale }, async (page) => {
      const phrases = await page.locator("#events span").allTextContents();
      numbers[await page.getAttribute("html", "lang")] = phrases.map((phrase) => phrase.match(/\d+/g)?.sort());
    });
  }
  assert.ok(numbers.en.some(Boolean));
  assert.deepEqual(numbers.zh, numbers.en);
});

test("a cell's look follows the beat and the events, on large cells and on tiny ones", async () => {
  for (const width of [8, 200]) {
    const map = "~".padEnd(width - 4, ".") + "aSAT";
    const level = `map = "${map}"\nlegend."~" = { pulse = [1, 0] }`;
    await withPage(level, { flags: ["--route", "wait*2 left right*3"] }, async (page) => {
      const seen = [await drawn(page)];
      for (let moment = 1; moment <= 2; moment++) {
        await page.keyboard.press("ArrowRight");
        seen.push(await drawn(page));
      }
      assert.ok(seen[0] !== seen[1] && seen[0] === seen[2], `the pulse, among ${width} cells`);
      const goldPixels = () => {
        const map = document.querySelector("#map");
        const copy = new OffscreenCanvas(map.width, map.height).getContext("2d");
        copy.drawImage(map, 0, 0);
        const pixels = new Uint32Array(copy.getImageData(0, 0, map.width, map.height).data.buffer);
        return pixels.filter((pixel) => pixel === 0xff007cb0).length;
      };
      const before = await page.evaluate(goldPixels);
      await page.keyboard.press("End");
      await drawn(page);
      assert.ok((await page.evaluate(goldPixels)) < before / 3, `the key and door, among ${width} cells`);
    });
  }
});

test("the script names no tile or rule, and holds no Chinese", () => {
  const folder = new URL("../../crates/mazewise-render/src/page/script/", import.meta.url);
  const named = /wall|trap|pulse|patrol|shield|charger|energy|climb|door|goal|\block|\p{Script=Han}/iu;
  for (const file of readdirSync(folder)) assert.doesNotMatch(readFileSync(new URL(file, folder), "utf8"), named, file);
});

test("names stay text", async () => {
  const name = "</script><img src=x onerror=alert(1)>{data}&amp;";
  const level = `map = "SkKT"\n[legend]\nk = { key = "${name}" }\nK = { door = "${name}" }`;
  await withPage(level, { flags: ["--title", `</title>${name}`] }, async (page) => {
    await page.keyboard.press("End");
    assert.equal((await panel(page)).keys, name);
    assert.equal(await page.title(), `</title>${name}`);
    assert.equal(await page.locator("img:not(.icon)").count(), 0);
  });
});

test("a large maze with a long route and many events lists only a page of them", async () => {
  const row = (nth) =>
    [".".repeat(499) + "$", "#".repeat(499) + ".", ".".repeat(499) + "$", "." + "#".repeat(499)][nth % 4];
  const map = Array.from({ length: 499 }, (_, nth) => row(nth)).join("\n");
  const level = `map = '''\n${map}'''\nstart = [0, 0]\ngoal = [498, 0]\n[energy]\ncapacity = 2000`;
  await withPage(level, {}, async (page) => {
    await page.keyboard.press("a");
    await page.keyboard.press("End");
    assert.equal(await time(page), mazewise(level, "solve").trim());
    assert.equal(await page.locator("#events button").count(), 53);
    await page.click("#events .more");
    assert.equal(await page.locator("#events button").count(), 102);
  });
});
