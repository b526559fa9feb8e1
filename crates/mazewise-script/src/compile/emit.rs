//! Turns the effects into Cranelift's instructions, inside a loop over a batch of states.
//!
//! A move is written to the output whether it is allowed or not, and the count grows only if it is. Whether a cell is a wall
//! is nearly random, so this saves a mispredicted branch for most moves. A branch is used only for a run of effects that
//! share a test, and that would cost more than such a miss.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::{FxHashMap, FxHashSet};

use super::call::{Call, helper_address, search_address};
use super::graph::{Action, Binary, Carried, Effect, Graph, Node, Op, TRUE, Unary};
use super::packing::Packed;
use super::ranges::each_action;
use super::table::Cells;
use crate::interval::Interval;
use crate::layout::{Clock, Setting};

/// Work of this many nodes is worth a branch to skip.
const WORTH_SKIPPING: usize = 40;

pub(super) struct Emitter<'a> {
    code: FunctionBuilder<'a>,
    graph: &'a Graph,
    leaves: &'a [Node],
    /// The values that are at hand in the present block, as words or else as flags, and the order in which they came.
    values: FxHashMap<(Node, bool), Value>,
    history: Vec<(Node, bool)>,
    /// The tests that the branches so far have found true.
    truths: Vec<Node>,
    phis: FxHashMap<Node, Variable>,
    call: Value,
    state: Variable,
    count: Variable,
    pushes: Variable,
    times: Variable,
    labels: Value,
    /// How many labels there are.
    states: u64,
    stop: Block,
    words: usize,
    is_even: bool,
}

fn trusted() -> MemFlagsData {
    MemFlagsData::trusted()
}

/// The phis that some effect depends on.
fn live_phis(graph: &Graph, effects: &[Effect]) -> Vec<Node> {
    fn roots(effects: &[Effect], nodes: &mut Vec<Node>, links: &mut FxHashMap<Node, Carried>) {
        for Effect { when, action } in effects {
            nodes.push(*when);
            match action {
                Action::Push { words, time } => nodes.extend(words.iter().chain(time)),
                Action::Loop { carried, body, again } => {
                    nodes.push(*again);
                    links.extend(carried.iter().map(|it| (it.phi, *it)));
                    roots(body, nodes, links);
                }
                _ => {}
            }
        }
    }
    let (mut nodes, mut links, mut seen, mut phis) =
        (Vec::new(), FxHashMap::default(), FxHashSet::default(), Vec::new());
    roots(effects, &mut nodes, &mut links);
    while let Some(node) = nodes.pop() {
        if seen.insert(node) {
            nodes.extend(graph.op(node).operands());
            nodes.extend(links.get(&node).into_iter().flat_map(|it| [it.first, it.next]));
            phis.extend(matches!(graph.op(node), Op::Phi(_)).then_some(node));
        }
    }
    phis
}

/// How many moves one state can push between two tests of the room that is left.
pub(super) fn most_pushes(effects: &[Effect]) -> usize {
    let mut count = 0;
    each_action(effects, &mut |action| count += usize::from(matches!(action, Action::Push { .. })));
    count
}

impl<'a> Emitter<'a> {
    /// The function takes the address of a [`Call`], which has at least one state.
    pub fn function(mut code: FunctionBuilder<'a>, packed: &'a Packed, setting: &Setting) -> FunctionBuilder<'a> {
        let [entry, top, stop, end] = [(); 4].map(|()| code.create_block());
        code.append_block_params_for_function_params(entry);
        code.switch_to_block(entry);
        code.set_cold_block(stop);
        let [state, count, pushes, times] = [(); 4].map(|()| code.declare_var(I64));
        let (call, graph, leaves) = (code.block_params(entry)[0], &packed.graph, &packed.leaves[..]);
        let (values, history, truths, phis) = Default::default();
        let (words, states, is_even) =
            (setting.layout.sizes.len(), setting.layout.sizes[0], matches!(setting.clock, Clock::Even(_)));
        let labels = code.ins().load(I64, trusted(), call, offset_of!(Call, labels) as i32);
        let mut this = Self {
            code,
            graph,
            leaves,
            values,
            history,
            truths,
            phis,
            call,
            state,
            count,
            pushes,
            times,
            labels,
            states,
            stop,
            words,
            is_even,
        };
        let zero = this.int(0);
        let [out, out_times] =
            [offset_of!(Call, out_words), offset_of!(Call, out_times)].map(|offset| this.field(offset));
        for (variable, value) in [(state, zero), (count, zero), (pushes, out), (times, out_times)] {
            this.code.def_var(variable, value);
        }
        this.code.ins().jump(top, &[]);

        this.code.switch_to_block(top);
        // A phi has a value within its interval even if its loop is skipped.
        for phi in live_phis(graph, &packed.effects) {
            let Interval { least, most } = graph.interval(phi);
            let first = if graph.is_real(phi) { this.code.ins().f64const(0.0) } else { this.int(0.clamp(least, most)) };
            let variable = this.code.declare_var(if graph.is_real(phi) { F64 } else { I64 });
            this.code.def_var(variable, first);
            this.phis.insert(phi, variable);
        }
        // Several branches may need a leaf, and each would otherwise unpack it for itself.
        leaves.iter().take(16).for_each(|&leaf| _ = this.value(leaf));
        this.effects(&packed.effects);
        let (done, made, ends) =
            (this.code.use_var(state), this.code.use_var(count), this.field(offset_of!(Call, ends)));
        let address = this.address(ends, done, 4);
        this.code.ins().istore32(trusted(), made, address, 0);
        let done = this.plus(done, 1);
        this.code.def_var(state, done);
        let states = this.field(offset_of!(Call, states));
        let (has_more, next) = (this.code.ins().icmp(IntCC::UnsignedLessThan, done, states), this.code.create_block());
        this.code.ins().brif(has_more, next, &[], end, &[]);
        this.code.switch_to_block(next);
        let has_room = this.has_room();
        this.code.ins().brif(has_room, top, &[], end, &[]);

        for block in [stop, end] {
            this.code.switch_to_block(block);
            let done = this.code.use_var(state);
            this.code.ins().store(trusted(), done, call, offset_of!(Call, done) as i32);
            this.code.ins().return_(&[]);
        }
        this.code.seal_all_blocks();
        this.code
    }

    fn int(&mut self, number: i64) -> Value {
        self.code.ins().iconst(I64, number)
    }

    fn plus(&mut self, value: Value, number: i64) -> Value {
        if number == 0 {
            return value;
        }
        let number = self.int(number);
        self.code.ins().iadd(value, number)
    }

    fn times(&mut self, value: Value, factor: i64) -> Value {
        if factor == 1 {
            return value;
        }
        let is_shift = factor > 0 && factor.count_ones() == 1;
        let operand = self.int(if is_shift { factor.trailing_zeros().into() } else { factor });
        if is_shift { self.code.ins().ishl(value, operand) } else { self.code.ins().imul(value, operand) }
    }

    fn address(&mut self, base: Value, index: Value, bytes: usize) -> Value {
        let offset = self.times(index, bytes as i64);
        self.code.ins().iadd(base, offset)
    }

    fn field(&mut self, offset: usize) -> Value {
        self.code.ins().load(I64, trusted(), self.call, offset as i32)
    }

    fn has_room(&mut self) -> Value {
        let (count, room) = (self.code.use_var(self.count), self.field(offset_of!(Call, room)));
        self.code.ins().icmp(IntCC::UnsignedLessThan, count, room)
    }

    fn stop_unless(&mut self, flag: Value, is: bool) {
        let onward = self.code.create_block();
        let (one, other) = if is { (onward, self.stop) } else { (self.stop, onward) };
        self.code.ins().brif(flag, one, &[], other, &[]);
        self.code.switch_to_block(onward);
    }

    /// Forgets afterwards the values that `emit` computes, since its blocks may be skipped.
    fn scoped(&mut self, emit: impl FnOnce(&mut Self)) {
        let (known, truths) = (self.history.len(), self.truths.len());
        emit(self);
        self.history.drain(known..).for_each(|key| _ = self.values.remove(&key));
        self.truths.truncate(truths);
    }

    fn open_tests(&self, effect: &Effect) -> Vec<Node> {
        self.graph.conjuncts(effect.when).into_iter().filter(|test| !self.truths.contains(test)).collect()
    }

    fn is_worth_skipping(&self, effects: &[Effect], test: Node) -> bool {
        let (mut nodes, mut cost) = (Vec::new(), 0);
        for effect in effects {
            nodes.extend(self.open_tests(effect));
            match &effect.action {
                Action::Push { words, time } => nodes.extend(words.iter().chain(time)),
                Action::Loop { .. } => return true,
                _ => {}
            }
            cost += 3;
        }
        let mut seen = FxHashSet::default();
        let mut free = vec![test];
        while let Some(node) = free.pop().filter(|_| seen.len() < 200) {
            free.extend(if seen.insert(node) { self.graph.op(node).operands() } else { Vec::new() });
        }
        while let Some(node) = nodes.pop().filter(|_| cost < WORTH_SKIPPING) {
            if seen.insert(node)
                && !self.values.contains_key(&(node, false))
                && !self.values.contains_key(&(node, true))
            {
                let op = self.graph.op(node);
                cost += if matches!(op, Op::Search(..) | Op::Binary(Binary::Call(_) | Binary::Divide, ..)) {
                    WORTH_SKIPPING
                } else {
                    usize::from(!matches!(op, Op::Int(_)))
                };
                nodes.extend(op.operands());
            }
        }
        cost >= WORTH_SKIPPING
    }

    fn effects(&mut self, mut effects: &[Effect]) {
        while let [first, ..] = effects {
            let Some(test) = self.open_tests(first).first().copied() else {
                self.effect(first);
                effects = &effects[1..];
                continue;
            };
            let (run, rest) =
                effects.split_at(effects.iter().take_while(|it| self.open_tests(it).contains(&test)).count());
            effects = rest;
            if !self.is_worth_skipping(run, test) {
                run.iter().for_each(|effect| self.effect(effect));
                continue;
            }
            // One branch on several tests is mispredicted less often than a branch on each.
            let mut tests = vec![test];
            let is_shared = |test: &Node| run.iter().all(|it| self.open_tests(it).contains(test));
            tests.extend(self.open_tests(first).into_iter().skip(1).take_while(is_shared).take(3));
            let flags = Vec::from_iter(tests.iter().map(|&test| self.flag(test)));
            let flag =
                flags.into_iter().reduce(|one, other| self.code.ins().band(one, other)).expect("there is a test");
            let (inside, after) = (self.code.create_block(), self.code.create_block());
            self.code.ins().brif(flag, inside, &[], after, &[]);
            self.code.switch_to_block(inside);
            self.scoped(|this| {
                this.truths.extend(tests);
                stacker::maybe_grow(64 << 10, 1 << 20, || this.effects(run));
            });
            self.code.ins().jump(after, &[]);
            self.code.switch_to_block(after);
        }
    }

    /// `None` if it is known to be true.
    fn test(&mut self, test: Node) -> Option<Value> {
        match *self.graph.op(test) {
            _ if test == TRUE || self.truths.contains(&test) => None,
            _ if let Some(&flag) = self.values.get(&(test, true)) => Some(flag),
            Op::Both(one, other) => {
                let flags = stacker::maybe_grow(64 << 10, 1 << 20, || [self.test(one), self.test(other)]);
                let flag = flags.into_iter().flatten().reduce(|one, other| self.code.ins().band(one, other))?;
                Some(self.remember((test, true), flag))
            }
            _ => Some(self.flag(test)),
        }
    }

    fn effect(&mut self, Effect { when, action }: &Effect) {
        match action {
            Action::Bail => {
                let flag = self.flag(*when);
                self.stop_unless(flag, false);
            }
            Action::Push { words, time } => {
                let count = self.code.use_var(self.count);
                for (variable, nodes) in [(self.pushes, &words[..]), (self.times, time.as_slice())] {
                    let base = self.code.use_var(variable);
                    let address = self.address(base, count, 8 * nodes.len().max(1));
                    for (nth, &node) in (0..).zip(nodes) {
                        let value = self.value(node);
                        self.code.ins().store(trusted(), value, address, 8 * nth);
                    }
                }
                let step = match self.test(*when) {
                    Some(flag) => self.code.ins().uextend(I64, flag),
                    None => self.int(1),
                };
                let count = self.code.ins().iadd(count, step);
                self.code.def_var(self.count, count);
            }
            Action::Loop { carried, body, again } => self.repeat(carried, body, *again),
            Action::Yield { .. } => unreachable!("packing has turned each into a push"),
        }
    }

    /// Its own test is known to be true, since a loop is always worth a branch.
    fn repeat(&mut self, carried: &[Carried], body: &[Effect], again: Node) {
        let carried = Vec::from_iter(carried.iter().filter(|it| self.phis.contains_key(&it.phi)));
        // A phi that keeps its value must not be read before the loop, where that value would be remembered.
        let set = |this: &mut Self, source: fn(&Carried) -> Node| {
            let changed = carried.iter().filter(|it| source(it) != it.phi);
            let values = Vec::from_iter(changed.map(|it| (it.phi, this.value(source(it)))));
            values.into_iter().for_each(|(phi, value)| this.code.def_var(this.phis[&phi], value));
        };
        set(self, |it| it.first);
        let [top, latch, after] = [(); 3].map(|()| self.code.create_block());
        self.code.ins().jump(top, &[]);
        self.code.switch_to_block(top);
        self.scoped(|this| {
            // A loop may never end, or yield without end, so each turn is counted.
            let fuel = this.field(offset_of!(Call, fuel));
            let fuel = this.plus(fuel, -1);
            this.code.ins().store(trusted(), fuel, this.call, offset_of!(Call, fuel) as i32);
            this.stop_unless(fuel, true);
            if most_pushes(body) > 0 {
                let has_room = this.has_room();
                this.stop_unless(has_room, true);
            }
            this.effects(body);
            let flag = this.flag(again);
            this.code.ins().brif(flag, latch, &[], after, &[]);
            this.code.switch_to_block(latch);
            for escapes in carried.iter().map(|it| it.escapes).filter(|&it| this.graph.constant(it) != Some(0)) {
                let flag = this.flag(escapes);
                this.stop_unless(flag, false);
            }
            set(this, |it| it.next);
            this.code.ins().jump(top, &[]);
        });
        self.code.switch_to_block(after);
    }

    fn remember(&mut self, key: (Node, bool), value: Value) -> Value {
        self.history.push(key);
        self.values.insert(key, value);
        value
    }

    /// A test, as a byte that is 0 or 1.
    fn flag(&mut self, node: Node) -> Value {
        if let Some(&flag) = self.values.get(&(node, true)) {
            return flag;
        }
        let flag = stacker::maybe_grow(64 << 10, 1 << 20, || self.new_flag(node, false)).unwrap_or_else(|| {
            let value = self.value(node);
            self.code.ins().ireduce(I8, value)
        });
        self.remember((node, true), flag)
    }

    /// `None` if it isn't made as a flag.
    fn new_flag(&mut self, node: Node, is_negated: bool) -> Option<Value> {
        use cranelift_codegen::ir::condcodes::CondCode;
        let turned = |code: IntCC| if is_negated { code.complement() } else { code };
        let flag = match *self.graph.op(node) {
            Op::Not(inner) if !is_negated => {
                return self.new_flag(inner, true).or_else(|| {
                    let (value, zero) = (self.value(inner), self.int(0));
                    Some(self.code.ins().icmp(IntCC::Equal, value, zero))
                });
            }
            Op::Within(inner, Interval { least, most }) => {
                let (value, known) = (self.value(inner), self.graph.interval(inner));
                let (code, value, bound) = match () {
                    () if least == most => (IntCC::Equal, value, least),
                    () if least <= known.least => (IntCC::SignedLessThanOrEqual, value, most),
                    () if most >= known.most => (IntCC::SignedGreaterThanOrEqual, value, least),
                    () => (
                        IntCC::UnsignedLessThanOrEqual,
                        self.plus(value, least.wrapping_neg()),
                        most.wrapping_sub(least),
                    ),
                };
                let bound = self.int(bound);
                return Some(self.code.ins().icmp(turned(code), value, bound));
            }
            Op::Binary(operation @ (Binary::Less | Binary::Equal), one, other) => {
                let (one, other) = (self.value(one), self.value(other));
                return Some(self.code.ins().icmp(
                    turned(if operation == Binary::Less { IntCC::SignedLessThan } else { IntCC::Equal }),
                    one,
                    other,
                ));
            }
            Op::Both(..) => self.test(node).unwrap_or_else(|| self.code.ins().iconst(I8, 1)),
            Op::Binary(operation, one, other) if Self::is_test(self.graph.op(node)) => {
                let (one, other) = (self.value(one), self.value(other));
                let code = self.code.ins();
                match operation {
                    Binary::AddOverflows => code.sadd_overflow(one, other).1,
                    Binary::SubtractOverflows => code.ssub_overflow(one, other).1,
                    Binary::MultiplyOverflows => code.smul_overflow(one, other).1,
                    Binary::RealLess => code.fcmp(FloatCC::LessThan, one, other),
                    Binary::RealAtMost => code.fcmp(FloatCC::LessThanOrEqual, one, other),
                    _ => code.fcmp(FloatCC::Equal, one, other),
                }
            }
            _ => return None,
        };
        let one = self.code.ins().iconst(I8, 1);
        Some(if is_negated { self.code.ins().bxor(flag, one) } else { flag })
    }

    fn is_test(op: &Op) -> bool {
        use Binary::*;
        let is_comparison = matches!(
            op,
            Op::Binary(
                Less | Equal | AddOverflows | SubtractOverflows | MultiplyOverflows | RealLess | RealAtMost | RealEqual,
                ..
            )
        );
        is_comparison || matches!(op, Op::Within(..) | Op::Not(_) | Op::Both(..))
    }

    fn value(&mut self, node: Node) -> Value {
        if let Some(&value) = self.values.get(&(node, false)) {
            return value;
        }
        let value = stacker::maybe_grow(64 << 10, 1 << 20, || self.new_value(node));
        self.remember((node, false), value)
    }

    fn input(&mut self, field: usize, stride: usize, nth: usize, node: Node) -> Value {
        let (base, state) = (self.field(field), self.code.use_var(self.state));
        let address = if stride == 0 { base } else { self.address(base, state, 8 * stride) };
        self.code.ins().load(if self.graph.is_real(node) { F64 } else { I64 }, trusted(), address, 8 * nth as i32)
    }

    fn new_value(&mut self, node: Node) -> Value {
        match *self.graph.op(node) {
            Op::Int(number) => self.int(number),
            Op::Real(bits) => self.code.ins().f64const(f64::from_bits(bits)),
            Op::Word(nth) => self.input(offset_of!(Call, words), self.words, nth, node),
            Op::Time => self.input(offset_of!(Call, times), usize::from(!self.is_even), 0, node),
            Op::Leaf(nth) => self.value(self.leaves[nth]),
            Op::Phi(_) => self.code.use_var(self.phis[&node]),
            Op::Narrowed(inner, _) => self.value(inner),
            Op::Linear(ref terms, constant) => {
                let mut sum = None;
                for &(term, factor) in terms.iter() {
                    let (value, subtracts) = (self.value(term), factor < 0 && sum.is_some());
                    let term = self.times(value, if subtracts { factor.wrapping_neg() } else { factor });
                    sum = Some(sum.map_or(term, |sum| {
                        if subtracts { self.code.ins().isub(sum, term) } else { self.code.ins().iadd(sum, term) }
                    }));
                }
                self.plus(sum.expect("a sum without terms is a constant"), constant)
            }
            Op::Select(test, one, other) => {
                let (one, other, flag) = (self.value(one), self.value(other), self.flag(test));
                self.code.ins().select(flag, one, other)
            }
            Op::Load(table, index) => self.load(table, index),
            Op::Label(bytes, index) => {
                let (address, offset) =
                    self.element(self.labels, bytes, index, Interval::new(0, self.states as i64 - 1), 0);
                match bytes {
                    1 => self.code.ins().uload8(I64, trusted(), address, offset),
                    4 => self.code.ins().uload32(trusted(), address, offset),
                    _ => self.code.ins().load(I64, trusted(), address, offset),
                }
            }
            Op::Search(table, key) => {
                let (table, key) = (
                    self.int(std::ptr::from_ref(&*self.graph.tables[table]).expose_provenance() as i64),
                    self.value(key),
                );
                self.call_out(search_address(), [table, key])
            }
            Op::Unary(operation, operand) => {
                let operand = self.value(operand);
                let code = self.code.ins();
                match operation {
                    Unary::CountOnes => code.popcnt(operand),
                    Unary::Bits => code.bitcast(I64, MemFlagsData::new(), operand),
                    Unary::ToReal => code.fcvt_from_sint(F64, operand),
                    Unary::ToInt => code.fcvt_to_sint_sat(I64, operand),
                    Unary::Negate => code.fneg(operand),
                    Unary::Absolute => code.fabs(operand),
                    Unary::SquareRoot => code.sqrt(operand),
                    Unary::Floor => code.floor(operand),
                }
            }
            Op::Binary(operation, one, other) if !Self::is_test(self.graph.op(node)) => {
                self.binary(operation, one, other)
            }
            _ => {
                let flag = self.flag(node);
                self.code.ins().uextend(I64, flag)
            }
        }
    }

    fn binary(&mut self, operation: Binary, one: Node, other: Node) -> Value {
        let (one, mut other) = (self.value(one), self.value(other));
        match operation {
            Binary::Call(helper) => return self.call_out(helper_address(helper), [one, other]),
            // The processor traps on these divisors.
            Binary::Divide => {
                let (raised, unit) = (self.plus(other, 1), self.int(1));
                let traps = self.code.ins().icmp(IntCC::UnsignedLessThanOrEqual, raised, unit);
                other = self.code.ins().select(traps, unit, other);
            }
            _ => {}
        }
        let code = self.code.ins();
        match operation {
            Binary::Multiply => code.imul(one, other),
            Binary::Divide => code.sdiv(one, other),
            Binary::And => code.band(one, other),
            Binary::Or => code.bor(one, other),
            Binary::Xor => code.bxor(one, other),
            Binary::ShiftLeft => code.ishl(one, other),
            Binary::ShiftRight => code.sshr(one, other),
            Binary::Min => code.smin(one, other),
            Binary::Max => code.smax(one, other),
            Binary::UnsignedMin => code.umin(one, other),
            Binary::RealAdd => code.fadd(one, other),
            Binary::RealSubtract => code.fsub(one, other),
            Binary::RealMultiply => code.fmul(one, other),
            Binary::RealDivide => code.fdiv(one, other),
            _ => unreachable!("a test is made as a flag"),
        }
    }

    /// An address and an offset for an array that has every index in `safe`, and `margin` of them after its last item. Every
    /// read at an index that a script has computed goes through here.
    fn element(&mut self, first: Value, bytes: usize, index: Node, safe: Interval, margin: i64) -> (Value, i32) {
        let plain = if let Op::Narrowed(inner, _) = *self.graph.op(index) { inner } else { index };
        let (index, offset) = match self.graph.op(plain) {
            _ if !safe.covers(self.graph.interval(index)) => {
                let (index, last) = (self.value(index), self.int(safe.most - margin));
                (self.code.ins().umin(index, last), 0)
            }
            // The neighbours of a cell then share one address.
            Op::Linear(base, offset) if *offset != 0 && offset.unsigned_abs() < 1 << 27 => {
                (self.value(base[0].0), *offset as i32)
            }
            _ => (self.value(index), 0),
        };
        (self.address(first, index, bytes), offset * bytes as i32)
    }

    fn load(&mut self, table: usize, index: Node) -> Value {
        let table = &self.graph.tables[table];
        let (first, bytes) = match &table.cells {
            Cells::Bytes(cells) => (cells[table.margin..].as_ptr().expose_provenance(), 1),
            Cells::Ints(cells) => (cells[table.margin..].as_ptr().expose_provenance(), 4),
            Cells::Words(cells) => (cells[table.margin..].as_ptr().expose_provenance(), 8),
        };
        let safe = Interval::new(-(table.margin as i64), (table.length + table.margin) as i64 - 1);
        let first = self.int(first as i64);
        let (address, offset) = self.element(first, bytes, index, safe, table.margin as i64);
        let (code, flags) = (self.code.ins(), trusted());
        match bytes {
            1 => code.uload8(I64, flags, address, offset),
            4 => code.sload32(flags, address, offset),
            _ => code.load(if table.interval.is_some() { I64 } else { F64 }, flags, address, offset),
        }
    }

    /// Calls a Rust function whose two parameters and result have one type.
    fn call_out(&mut self, address: usize, arguments: [Value; 2]) -> Value {
        let parameter = AbiParam::new(self.code.func.dfg.value_type(arguments[0]));
        let signature = Signature {
            params: vec![parameter; 2],
            returns: vec![parameter],
            call_conv: self.code.func.signature.call_conv,
        };
        let (signature, address) = (self.code.import_signature(signature), self.int(address as i64));
        let call = self.code.ins().call_indirect(signature, address, &arguments);
        self.code.inst_results(call)[0]
    }
}
