// Unpacks the lists of numbers that `column.rs` packs.

/** @import { Column, Points, Wide } from "./data" */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const DIGIT_VALUES = Uint8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));

/** @param {Column} column */
export function unpack({ length, text }) {
  const numbers = new Uint32Array(length);
  let read = 0;
  const nextNumber = () => {
    for (let number = 0, weight = 1; ; weight *= 32) {
      const digit = DIGIT_VALUES[text.charCodeAt(read++)];
      number += (digit % 32) * weight;
      if (digit < 32) return number;
    }
  };
  for (let filled = 0, last = 0; filled < length;) {
    const token = nextNumber();
    const difference = Math.floor(token / 4) * (token % 4 < 2 ? 1 : -1);
    for (let run = token % 2 ? nextNumber() : 1; run > 0; run--) numbers[filled++] = last += difference;
  }
  return numbers;
}

/** @param {Wide} wide */
export function unpackWide(wide) {
  const [high, low] = wide.map(unpack);
  const numbers = new BigUint64Array(low.length);
  const halves = new DataView(numbers.buffer);
  for (let nth = 0; nth < low.length; nth++) {
    halves.setUint32(8 * nth, low[nth], true);
    halves.setUint32(8 * nth + 4, high[nth], true);
  }
  return numbers;
}

/** @param {Points} points */
export const unpackPoints = ({ x, y }) => ({ x: unpack(x), y: unpack(y) });

/**
 * How many of the sorted `numbers` are at most `most`.
 * @param {ArrayLike<number | bigint>} numbers
 * @param {number | bigint} most
 */
export function countUpTo(numbers, most) {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (numbers[middle] <= most) low = middle + 1;
    else high = middle;
  }
  return low;
}
