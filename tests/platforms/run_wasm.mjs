// Runs a Rust test binary that was built for WebAssembly. It can't print, and a failed test stops it with a trap.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
