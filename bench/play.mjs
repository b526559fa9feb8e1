// How long `mazewise play` takes to show a move on a 100×100 level, and a save. Run it with `node bench/play.mjs`.
// A move is timed from the click to the end of the frame that draws it, while the level is still being checked.

import { test } from "node:test";

import { example, mazewise, withGame } from "../tests/page/browser.js";

const MOVES = 200;
const drawn = (problem) => mazewise("", "gen", problem, "--family", "winding", "--size", "100", "--seed", "1");
const GAMES = {
  traps: [{ "maze.txt": drawn("traps") }, []],
  portals: [{ "maze.txt": drawn("corn-maze") }, ["--problem", "corn-maze"]],
  script: [{ "maze.txt": drawn("snaky-walk") }, ["--problem", "snaky-walk"]],
};

/** Runs in the page. It takes the allowed moves in turn. */
async function timeMoves(count) {
  const times = [];
  for (let nth = 0; nth < count; nth++) {
    const [buttons, route] = [document.querySelectorAll("#choices button:not(.refused)"), document.querySelector("#route")];
    const [before, began] = [route.value, performance.now()];
    (buttons[nth % buttons.length] ?? document.querySelector("#undo")).click();
    while (route.value === before) await new Promise(requestAnimationFrame);
    await new Promise(setTimeout);
    times.push(performance.now() - began);
  }
  return times.sort((one, other) => one - other);
}

test("play", async () => {
  for (const [name, [files, flags]] of Object.entries(GAMES)) {
    await withGame(files, { flags }, async (page) => {
      const times = await page.evaluate(timeMoves, MOVES);
      const [median, most] = [0.5, 0.95].map((part) => times[Math.floor(part * MOVES)].toFixed(0));
      console.log(`${name}: a move in ${median} ms, and 95% within ${most} ms`);
    });
  }
  await withGame({ "level.toml": example("spent-key.toml") }, {}, async (page, save) => {
    const began = performance.now();
    save("level.toml", `map = "S......T"`);
    await page.waitForFunction(() => document.querySelector("#caption").textContent.includes("time 7"));
    console.log(`a save in ${(performance.now() - began).toFixed(0)} ms`);
  });
});
