//! Packs a list of numbers into a short string, which `script/column.js` unpacks.
//!
//! Each number is stored as its difference from the last, and a run of equal differences once, with its length.
//! A token is `4 × |difference| + 2 × is negative + has a run`, written in base 32 from its lowest digit.

use serde_json::{Value, json};

/// The first 32 end a number, and the others have more digits after them.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The numbers must be below 2^32.
pub(super) fn column(numbers: impl IntoIterator<Item = u64>) -> Value {
    let mut text = String::new();
    let mut count = 0u64;
    let mut last = 0;
    let mut differences =
        numbers.into_iter().map(|number| number as i64 - std::mem::replace(&mut last, number) as i64).peekable();
    while let Some(difference) = differences.next() {
        let mut run = 1;
        while differences.next_if_eq(&difference).is_some() {
            run += 1;
        }
        push_number(&mut text, 4 * difference.unsigned_abs() + 2 * u64::from(difference < 0) + u64::from(run > 1));
        if run > 1 {
            push_number(&mut text, run);
        }
        count += run;
    }
    json!({"length": count, "text": text})
}

fn push_number(text: &mut String, mut number: u64) {
    while number >= 32 {
        text.push(DIGITS[32 + (number % 32) as usize].into());
        number /= 32;
    }
    text.push(DIGITS[number as usize].into());
}

/// Numbers of any size, as their high and low halves.
pub(super) fn wide(numbers: impl Iterator<Item = u64> + Clone) -> Value {
    json!([column(numbers.clone().map(|number| number >> 32)), column(numbers.map(|number| number & 0xffff_ffff))])
}

#[test]
fn runs_and_signs_are_packed() {
    assert_eq!(column([1, 2, 3, 3, 0, 100]), json!({"length": 6, "text": "FDAOwM"}));
}
