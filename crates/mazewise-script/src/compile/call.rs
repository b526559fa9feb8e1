//! What passes between a kernel and the Rust around it: its arguments, and the functions that it calls back.

use super::graph::Helper;
use super::table::{Cells, Table};
use crate::value::arithmetic::{Operator, hypot};

/// What the kernel is given, and where it leaves its results.
#[repr(C)]
pub(super) struct Call {
    pub words: *const u64,
    pub times: *const u64,
    pub labels: *const u8,
    pub states: usize,
    pub out_words: *mut u64,
    pub out_times: *mut u64,
    /// For each state that is done, how many moves had been pushed by its end.
    pub ends: *mut u32,
    pub room: usize,
    pub fuel: u64,
    pub done: usize,
}

pub(super) fn helper_address(helper: Helper) -> usize {
    extern "C" fn operator<const WHICH: u8>(one: f64, other: f64) -> f64 {
        let operator = [Operator::Power, Operator::FloorDivide, Operator::Remainder][usize::from(WHICH)];
        operator.on_floats(one, other).ok().flatten().unwrap_or(f64::NAN)
    }
    extern "C" fn exp(exponent: f64, _: f64) -> f64 {
        Some(exponent.exp()).filter(|it| it.is_finite()).unwrap_or(f64::NAN)
    }
    extern "C" fn length(one: f64, other: f64) -> f64 {
        hypot(&[one, other])
    }
    let function: extern "C" fn(f64, f64) -> f64 = match helper {
        Helper::Exp => exp,
        Helper::Hypot => length,
        Helper::Power => operator::<0>,
        Helper::FloorDivide => operator::<1>,
        Helper::Remainder => operator::<2>,
    };
    function as usize
}

pub(super) fn search_address() -> usize {
    extern "C" fn search(table: &Table, key: i64) -> usize {
        let Cells::Words(keys) = &table.cells else { return 0 };
        keys[table.margin..][..table.length].binary_search(&key).map_or(0, |place| place + 1)
    }
    search as extern "C" fn(&Table, i64) -> usize as usize
}
