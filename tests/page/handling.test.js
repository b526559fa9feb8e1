// How the page answers a pointer, a finger and the keyboard, and how it tells of a failure.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CHROMIUM_ONLY, drawn, example, mazewise, panel, withPage } from "./browser.js";

const GAUNTLET = example("gauntlet.toml");
const PHONE = { viewport: { width: 390, height: 600 }, hasTouch: true };
const time = async (page) => (await panel(page)).time;
const open = (side) => mazewise("", "gen", "traps", "--family", "open", "--size", String(side));

/** The cell under a fixed point of the map, which tells where the view is. */
async function view(page) {
  const cells = [];
  for (const x of [0.4, 0.45, 0.6]) {
    const { width, height } = await page.locator("#map").boundingBox();
    await page.hover("#map", { position: { x: x * width, y: height / 2 } });
    cells.push(await page.textContent("#readout"));
  }
  return cells.join();
}

/** The places, as parts of the map's width and height, of the pixels that have an ink's very colour. */
async function pixelsOf(page, ink) {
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

test("a reason, a refused move and a wait have the same numbers in Chinese", async () => {
  for (const [maze, flags, part] of [
    [example("slime.toml"), ["--size", "4"], "#caption"],
    [`map = "S....T"\ndeadline = 3`, [], "#caption"],
    [example("shrink.txt"), ["--route", "down"], "#caption"],
    [example("shrink.txt"), [], "#events"],
  ]) {
    const numbers = [];
    for (const locale of ["en-GB", "zh-CN"]) {
      await withPage(maze, { flags, locale }, async (page) => {
        numbers.push((await page.innerText(part)).match(/\d+/g).sort());
      });
    }
    assert.deepEqual(numbers[1], numbers[0]);
  }
});

test("a failure stands out, is an event, and has its colours in the legend", async () => {
  for (const [maze, flags, named] of [
    [example("shrink.txt"), ["--route", "down"], "what is in the way"],
    ["S.#T", [], "from early to late"],
  ]) {
    await withPage(maze, { flags }, async (page) => {
      const caption = await page.innerText("#caption.failure");
      assert.ok(!caption.includes("`"));
      assert.equal((await page.innerText("#events li:last-child .failure span")).trim(), caption.trim());
      assert.ok((await page.innerText("#legend")).includes(named));
    });
  }
});

test("on a phone, the walker on a large maze is clear of the rulers at every zoom", async () => {
  await withPage(open(1000), PHONE, async (page) => {
    for (let zooms = 0; zooms < 8; zooms++) {
      const walker = await pixelsOf(page, "route");
      assert.ok(walker.length > 125 && walker.every(([x]) => x > 0.09), `${zooms}: ${walker.length}`);
      await page.keyboard.press("+");
    }
  });
});

test("the event that is pointed at is the one that is picked", async () => {
  const level = `map = "S${"$.".repeat(60)}T"\n[energy]\ncapacity = 5`;
  await withPage(level, {}, async (page) => {
    const event = page.locator("#events button").nth(11);
    await event.dblclick({ delay: 30 });
    assert.equal(await time(page), await event.locator("b").textContent());
    assert.equal(await event.getAttribute("aria-current"), "step");

    const { y } = await event.boundingBox();
    await page.selectOption("#speed", "16");
    await page.dispatchEvent("#play", "click");
    await page.waitForSelector("#play[aria-pressed=false]");
    assert.equal((await event.boundingBox()).y, y);
  });
});

test("the view stays where it is put, and zooming centres the walker", async () => {
  await withPage(open(60), {}, async (page) => {
    const fitted = await view(page);
    for (const key of ["+", "-", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await view(page), fitted);

    await page.locator("#scrub").fill("59");
    for (let zooms = 0; zooms < 5; zooms++) await page.keyboard.press("+");
    await page.keyboard.press("Space");
    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(600, 100, { steps: 3 });
    await page.mouse.up();
    const dragged = await view(page);
    await page.keyboard.press("End");
    assert.equal(await view(page), dragged);
  });
  await withPage(`map = """\n${`${".".repeat(40)}\n`.repeat(40)}"""\nstart = [12, 12]\ngoal = [39, 39]`, {}, async (page) => {
    for (let zooms = 0; zooms < 4; zooms++) await page.keyboard.press("+");
    const walker = await pixelsOf(page, "route");
    const middle = [0, 1].map((axis) => walker.reduce((sum, pixel) => sum + pixel[axis], 0) / walker.length);
    assert.ok(
      middle.every((part) => part > 0.45 && part < 0.58),
      middle.join(),
    );
  });
});

test("a swipe over a fitted map scrolls the page, and leaves no label", CHROMIUM_ONLY, async () => {
  await withPage(GAUNTLET, { ...PHONE, isMobile: true }, async (page) => {
    const before = await drawn(page);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 200, y: 260 });
    for (let y = 240; y > 100; y -= 20) await touch("touchMove", { x: 200, y });
    await touch("touchEnd");
    await page.waitForFunction(() => scrollY > 50);
    assert.ok((await drawn(page)) === before);
    await page.tap("#map");
    assert.equal(await page.textContent("#readout"), "");
  });
});

test("the walker is plainly protected on its shield's last step", async () => {
  await withPage(example("traps.txt"), {}, async (page) => {
    const ring = async (at) => {
      await page.locator("#scrub").fill(at);
      return (await pixelsOf(page, "shield")).length;
    };
    assert.ok((await ring("6")) > (await ring("7")) + 50);
    assert.match(await page.innerText("#events li:nth-child(4)"), /under its shield, which then runs out/);
  });
});

async function leaveAndReturn(navigate) {
  await withPage(GAUNTLET, {}, async (page) => {
    await page.locator("#scrub").fill("37");
    await navigate(page);
    await page.waitForSelector("#stage[aria-busy=false]");
    await page.waitForFunction(() => document.querySelector("#scrub").value === document.querySelector("dd").textContent);
    assert.ok(["0", "37"].includes(await time(page)));
  });
}

test("after a reload, the slider and the walker are at one time", () => leaveAndReturn((page) => page.reload()));

test("after Back, they are too", CHROMIUM_ONLY, () =>
  leaveAndReturn(async (page) => {
    await page.goto("about:blank");
    await page.goBack();
  }),
);

test("Space presses the button that has the focus", async () => {
  await withPage(example("traps.txt"), {}, async (page) => {
    for (const [button, expected] of [
      ["#forward", "1"],
      ["#events li:nth-child(2) button", "3"],
    ]) {
      await page.focus(button);
      await page.keyboard.press("Space");
      assert.deepEqual([await time(page), await page.getAttribute("#play", "aria-pressed")], [expected, "false"]);
    }
  });
});

test("in the dark theme, a large maze's route is a bright line", CHROMIUM_ONLY, async () => {
  await withPage(open(500), { colorScheme: "dark" }, async (page) => {
    await page.keyboard.press("End");
    assert.ok((await pixelsOf(page, "trail")).length > 500);
  });
});

test("times past 2^53 stay apart, each on one line", async () => {
  const level = `map = "S.V..#T"\nlegend.V.trap_until = 9007199254740992`;
  await withPage(level, PHONE, async (page) => {
    const times = [];
    for (let back = 0; back < 3; back++) {
      times.push(BigInt(await time(page)));
      assert.ok((await page.locator("dd.time").boundingBox()).height < 30);
      await page.keyboard.press("ArrowLeft");
    }
    assert.ok(times[2] >= 2n ** 53n);
    assert.deepEqual(times, [times[2] + 2n, times[2] + 1n, times[2]]);
  });
});

test("the overlay shows a sign of work before it is drawn", async () => {
  await withPage(GAUNTLET, {}, async (page) => {
    await drawn(page);
    const isShown = await page.evaluate(async () => {
      document.querySelector("#overlay").click();
      await new Promise(requestAnimationFrame);
      return document.querySelector("#working").checkVisibility();
    });
    assert.ok(isShown);
    await page.waitForSelector("#working", { state: "hidden" });
  });
});
