// How the page answers a pointer, a finger and the keyboard, and how it tells of a failure.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CHROMIUM_ONLY, drawn, example, mazewise, panel, pixelsOf, withPage } from "./browser.js";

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
      assert.ok(walker.length > 100 && walker.every(([x]) => x > 0.09), `${zooms}: ${walker.length}`);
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

test("after a click on any control, Space plays", async () => {
  await withPage(GAUNTLET, {}, async (page) => {
    for (const control of ["#forward", "#back", "#first", "#in", "#fit", "#overlay", "#scrub", "#events button"]) {
      await page.locator(control).first().click();
      const wasChecked = await page.isChecked("#overlay");
      await page.keyboard.press("Space");
      assert.equal(await page.getAttribute("#play", "aria-pressed"), "true", control);
      assert.equal(await page.isChecked("#overlay"), wasChecked, control);
      await page.keyboard.press("Home");
    }
  });
});

/** Whether the middle of each of these is on the screen, and not hidden by anything. */
const areSeen = (page, ...selectors) =>
  page.evaluate((selectors) => {
    return selectors.map((selector) => {
      const element = document.querySelector(selector);
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  }, selectors);

test("the list comes back to the present event", async () => {
  await withPage(example("tour.toml"), { viewport: { width: 1000, height: 520 } }, async (page) => {
    const scroll = (top) => page.$eval("#events", (list, top) => (list.scrollTop = top), top);
    await page.locator("#events button").nth(1).click();
    for (const [before, key] of [[0, "End"], [0, "End"], [1e4, "Home"], [1e4, "Shift"]]) {
      await page.hover("#events");
      await scroll(before);
      await page.keyboard.press(key);
      await page.hover("h1");
      assert.deepEqual(await areSeen(page, "#events [aria-current]"), [true], key);
    }
  });
});

/** `zoomIn` is given the walker's place on the screen. */
async function followsAfter(settings, zoomIn) {
  await withPage(open(300), settings, async (page) => {
    await page.locator("#scrub").fill("200");
    const fitted = await view(page);
    const [, row, column] = (await panel(page)).cell.match(/(\d+), (\d+)/).map(Number);
    const box = await page.locator("#map").boundingBox();
    const side = Math.min(box.width - 58, box.height - 48);
    const along = (corner, room, nth) => corner + (room - side) / 2 + (side * nth) / 300;
    await zoomIn(page, along(box.x + 44, box.width - 58, column), along(box.y + 34, box.height - 48, row));
    assert.notEqual(await view(page), fitted);
    await page.keyboard.press("End");
    const near = (await view(page)).match(/\d+/g).map(Number);
    assert.ok(near.every((at) => at > 240), near.join());
  });
}

test("after zooming in on the walker with the wheel, the view follows it", () =>
  followsAfter({}, async (page, x, y) => {
    await page.mouse.move(x, y);
    for (let turns = 0; turns < 4; turns++) await page.mouse.wheel(0, -400);
    await drawn(page);
  }));

test("after a pinch, it does too", CHROMIUM_ONLY, () =>
  followsAfter({ hasTouch: true }, async (page, x, y) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const fingers = (gap) => [-1, 1].map((side) => ({ id: side + 1, x: x + side * gap, y }));
    await touch("touchStart", ...fingers(8));
    for (let gap = 10; gap <= 120; gap += 5) await touch("touchMove", ...fingers(gap));
    await touch("touchEnd", fingers(120)[0]);
    await touch("touchMove", fingers(130)[1]);
    await touch("touchEnd");
  }),
);

test("a field has a scale, and nothing about a start or a route", async () => {
  await withPage(example("marsh.txt"), { flags: ["--to-go"] }, async (page) => {
    assert.match(await page.innerText("#scale"), /time to go\s+0\s+26/);
    assert.doesNotMatch(await page.innerText("body"), /no start|Space plays|Earliest arrival/);
  });
});

test("the page says that there is no soft-lock, names moves in Chinese, and takes the stairs once", async () => {
  const stairs = `map = "S1#1T"\nlegend.1.link = "stairs"`;
  for (const [maze, flags, part, wanted, unwanted] of [
    [example("guards.toml"), ["--softlock"], "#caption", /There is no soft-lock/, /stuck/],
    [example("traps.txt"), ["--route", "RRR", "--lang", "zh"], "#caption", /右/, /right/],
    [stairs, [], "#events", /takes the stairs/, /stairs stairs/],
  ]) {
    await withPage(maze, { flags }, async (page) => {
      assert.match(await page.innerText(part), wanted);
      assert.doesNotMatch(await page.innerText(part), unwanted);
    });
  }
});

test("on a phone, the map, the controls and the panel are in view together", CHROMIUM_ONLY, async () => {
  for (const [width, height] of [[750, 340], [844, 390], [375, 553]]) {
    await withPage(example("tour.toml"), { viewport: { width, height }, hasTouch: true, isMobile: true }, async (page) => {
      for (const event of [0, 5]) {
        await page.locator("#events button").nth(event).tap();
        const seen = await areSeen(page, "#map", "#play", "#scrub", "#fit", "dd.time", "#events [aria-current]");
        assert.ok(seen.every(Boolean), `${width}×${height}: ${seen}`);
        const map = await page.locator("#map").boundingBox();
        assert.ok(map.y >= 0 && map.height > 200, `${width}×${height}: ${map.height}`);
      }
    });
  }
});
