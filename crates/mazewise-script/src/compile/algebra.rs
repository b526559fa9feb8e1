//! Sums, tests and choices, each brought to a normal form so that equal ones become one node.
//!
//! For example, `0 <= r + 1 < rows` and the test inside `grid[r + 1]` both become "`r` is within −1 to `rows` − 2". The
//! second then follows from the first, and needs no code.

use super::graph::{Binary, FALSE, Graph, Node, Op, TRUE};
use super::interval::Interval;

/// Longer sums and conjunctions are left as they are, which keeps the time to make a node constant.
const MOST_PARTS: usize = 24;

impl Graph {
    pub fn as_linear(&self, node: Node) -> (Vec<(Node, i64)>, i64) {
        match self.op(node) {
            Op::Int(number) => (Vec::new(), *number),
            Op::Linear(terms, 0) if terms.len() <= MOST_PARTS => (terms.to_vec(), 0),
            Op::Linear(base, constant) if *constant != 0 => (self.as_linear(base[0].0).0, *constant),
            _ => (vec![(node, 1)], 0),
        }
    }

    pub fn linear(&mut self, parts: &[(Node, i64)], mut constant: i64) -> Node {
        let mut terms: Vec<(Node, i64)> = Vec::new();
        for &(part, factor) in parts {
            let (inner, offset) = self.as_linear(part);
            constant = constant.wrapping_add(offset.wrapping_mul(factor));
            for (node, times) in inner {
                match terms.binary_search_by_key(&node, |term| term.0) {
                    Ok(place) => terms[place].1 = terms[place].1.wrapping_add(times.wrapping_mul(factor)),
                    Err(place) => terms.insert(place, (node, times.wrapping_mul(factor))),
                }
            }
        }
        terms.retain(|term| term.1 != 0);
        if let ([(node, 1)], 0) = (&terms[..], constant) {
            return *node;
        }
        let add = |sum: Interval, &(node, factor): &(Node, i64)| {
            sum.combined(self.interval(node), |sum, value| sum + value * i128::from(factor))
        };
        let interval = terms.iter().try_fold(Interval::point(constant), add).unwrap_or(Interval::ALL);
        // The back end computes the part that varies once, and adds each constant to it.
        if constant != 0 && !terms.is_empty() {
            terms = vec![(self.linear(&terms, 0), 1)];
        }
        self.add(Op::Linear(terms.into(), constant), Some(interval))
    }

    pub fn plus(&mut self, node: Node, constant: i64) -> Node {
        self.linear(&[(node, 1)], constant)
    }

    /// The part that varies, and the constant that is added to it, where that can't wrap round.
    fn without_constant(&self, node: Node) -> (Node, i64) {
        match self.op(node) {
            Op::Linear(terms, constant)
                if let [(base, 1)] = terms[..]
                    && self.interval(base).combined(Interval::point(*constant), |one, other| one + other).is_some() =>
            {
                (base, *constant)
            }
            _ => (node, 0),
        }
    }

    pub fn within(&mut self, node: Node, wanted: Interval) -> Node {
        let Some(wanted) = wanted.overlap(self.interval(node)) else { return FALSE };
        let (node, constant) = self.without_constant(node);
        let (known, wanted) = (self.interval(node), Interval::new(wanted.least - constant, wanted.most - constant));
        match () {
            () if wanted.covers(known) => TRUE,
            () if known == Interval::FLAG && wanted.least == 1 => node,
            () if known == Interval::FLAG && matches!(self.op(node), Op::Not(_)) => self.not(node),
            () if known == Interval::FLAG => self.add(Op::Not(node), Some(Interval::FLAG)),
            () => self.add(Op::Within(node, wanted), Some(Interval::FLAG)),
        }
    }

    pub fn is_nonzero(&mut self, node: Node) -> Node {
        let is_zero = self.within(node, Interval::point(0));
        self.not(is_zero)
    }

    pub fn not(&mut self, test: Node) -> Node {
        match *self.op(test) {
            Op::Int(number) => {
                if number == 0 {
                    TRUE
                } else {
                    FALSE
                }
            }
            Op::Not(inner) => inner,
            Op::Within(node, wanted) if wanted.least == self.interval(node).least => {
                self.within(node, Interval::new(wanted.most + 1, i64::MAX))
            }
            Op::Within(node, wanted) if wanted.most == self.interval(node).most => {
                self.within(node, Interval::new(i64::MIN, wanted.least - 1))
            }
            _ => self.add(Op::Not(test), Some(Interval::FLAG)),
        }
    }

    /// The tests that together make up `test`, the earliest first. The first may be a conjunction of more.
    pub fn conjuncts(&self, mut test: Node) -> Vec<Node> {
        let mut parts = Vec::new();
        while let Op::Both(earlier, last) = *self.op(test)
            && parts.len() < MOST_PARTS
        {
            parts.push(last);
            test = earlier;
        }
        parts.extend((test != TRUE).then_some(test));
        parts.reverse();
        parts
    }

    /// Whether `test` must be true, or must be false, where `given` is true.
    pub fn decide(&self, test: Node, given: Node) -> Option<bool> {
        let known = self.conjuncts(given);
        match *self.op(test) {
            Op::Int(number) => Some(number != 0),
            _ if test == given || known.contains(&test) => Some(true),
            _ if known.iter().any(|&part| *self.op(part) == Op::Not(test)) => Some(false),
            Op::Not(inner) => self.decide(inner, given).map(|it| !it),
            Op::Within(node, wanted) => {
                let bounds = known.iter().filter_map(|&part| {
                    if let Op::Within(own, bounds) = *self.op(part)
                        && own == node
                    {
                        Some(bounds)
                    } else {
                        None
                    }
                });
                let bounds = bounds.fold(self.interval(node), |all, bounds| all.overlap(bounds).unwrap_or(all));
                if wanted.covers(bounds) { Some(true) } else { wanted.overlap(bounds).is_none().then_some(false) }
            }
            Op::Both(..) => {
                let parts = self.conjuncts(test).into_iter().map(|part| match self.op(part) {
                    Op::Not(inner) if matches!(self.op(*inner), Op::Both(..)) => known.contains(&part).then_some(true),
                    Op::Both(..) => None,
                    _ => self.decide(part, given),
                });
                let parts = Vec::from_iter(parts);
                if parts.contains(&Some(false)) {
                    Some(false)
                } else {
                    parts.iter().all(Option::is_some).then_some(true)
                }
            }
            _ => None,
        }
    }

    pub fn both(&mut self, one: Node, other: Node) -> Node {
        self.conjuncts(other).into_iter().fold(one, |all, part| self.and_one(all, part))
    }

    fn and_one(&mut self, all: Node, part: Node) -> Node {
        match (all, self.decide(part, all)) {
            (FALSE, _) | (_, Some(false)) => return FALSE,
            (_, Some(true)) => return all,
            (TRUE, _) => return part,
            _ => {}
        }
        let (earlier, last) = if let Op::Both(earlier, last) = *self.op(all) { (earlier, last) } else { (TRUE, all) };
        if let (&Op::Within(one, first), &Op::Within(other, second)) = (self.op(last), self.op(part))
            && one == other
        {
            let merged = first.overlap(second).map_or(FALSE, |both| self.within(one, both));
            return self.and_one(earlier, merged);
        }
        self.add(Op::Both(all, part), Some(Interval::FLAG))
    }

    pub fn either(&mut self, one: Node, other: Node) -> Node {
        // What both begin with is kept in front, where later tests can make use of it.
        let [first, second] = [one, other].map(|test| self.conjuncts(test));
        let shared = first.iter().zip(&second).take_while(|(one, other)| one == other).count();
        let [common, one, other] = [&first[..shared], &first[shared..], &second[shared..]].map(|parts| self.all(parts));
        let [one, other] = [one, other].map(|test| self.not(test));
        let neither = self.both(one, other);
        let some = self.not(neither);
        self.both(common, some)
    }

    /// The part of `test` that doesn't follow from `given`.
    pub fn beyond(&mut self, test: Node, given: Node) -> Node {
        let own = Vec::from_iter(self.conjuncts(test).into_iter().filter(|&it| self.decide(it, given) != Some(true)));
        self.all(&own)
    }

    pub fn all(&mut self, tests: &[Node]) -> Node {
        tests.iter().fold(TRUE, |all, &test| self.both(all, test))
    }

    /// `None` if it may not fit.
    fn difference(&mut self, one: Node, other: Node) -> Option<Node> {
        self.interval(one).combined(self.interval(other), |one, other| one - other)?;
        Some(self.linear(&[(one, 1), (other, -1)], 0))
    }

    pub fn less(&mut self, one: Node, other: Node) -> Node {
        let gap = self.difference(one, other).map_or(Interval::ALL, |it| self.interval(it));
        match (self.constant(one), self.constant(other)) {
            _ if gap.most < 0 => TRUE,
            _ if gap.least >= 0 => FALSE,
            (Some(least), _) => {
                least.checked_add(1).map_or(FALSE, |least| self.within(other, Interval::new(least, i64::MAX)))
            }
            (_, Some(most)) => {
                most.checked_sub(1).map_or(FALSE, |most| self.within(one, Interval::new(i64::MIN, most)))
            }
            _ => self.binary(Binary::Less, one, other),
        }
    }

    pub fn equal(&mut self, one: Node, other: Node) -> Node {
        let gap = self.difference(one, other).map_or(Interval::ALL, |it| self.interval(it));
        match (self.constant(one), self.constant(other)) {
            _ if gap == Interval::point(0) => TRUE,
            _ if !gap.contains(0) => FALSE,
            (Some(number), _) => self.within(other, Interval::point(number)),
            (_, Some(number)) => self.within(one, Interval::point(number)),
            _ => self.binary(Binary::Equal, one.min(other), one.max(other)),
        }
    }

    pub fn select(&mut self, test: Node, one: Node, other: Node) -> Node {
        match *self.op(test) {
            _ if one == other || test == TRUE => return one,
            Op::Int(_) => return other,
            Op::Not(inner) => return self.select(inner, other, one),
            _ if self.is_real(one) => return self.add(Op::Select(test, one, other), None),
            _ if self.is_flag(one) && (other == FALSE || other == test) => return self.both(test, one),
            _ if self.is_flag(other) && (one == TRUE || one == test) => return self.either(test, other),
            _ if self.is_flag(other) && one == FALSE || self.is_flag(one) && other == TRUE => {
                let opposite = self.not(test);
                return if one == FALSE { self.both(opposite, other) } else { self.either(opposite, one) };
            }
            _ => {}
        }
        let hull = self.interval(one).hull(self.interval(other));
        // As for a walker that moves or stays, the choice then only adds to a sum that is shared.
        let ((base, first), (same, second)) = (self.without_constant(one), self.without_constant(other));
        if base == same
            && let Some(step) = first.checked_sub(second)
        {
            return self.linear(&[(other, 1), (test, step)], 0);
        }
        self.add(Op::Select(test, one, other), Some(hull))
    }

    /// The quotient rounded down, and the remainder, for a positive divisor.
    pub fn divide_by(&mut self, node: Node, divisor: i64) -> [Node; 2] {
        let known = self.interval(node);
        let quotients = Interval::new(known.least.div_euclid(divisor), known.most.div_euclid(divisor));
        let lowest = i128::from(quotients.least) * i128::from(divisor);
        let quotient = if quotients.size() == 1 {
            self.int(quotients.least)
        } else if divisor.count_ones() == 1 {
            let [bits, mask] = [divisor.trailing_zeros().into(), divisor - 1].map(|it| self.int(it));
            return [self.binary(Binary::ShiftRight, node, bits), self.binary(Binary::And, node, mask)];
        } else if i128::from(known.most) - lowest < 1 << 31
            && let Ok(lowest) = i64::try_from(-lowest)
        {
            // Granlund and Montgomery's multiplication by a reciprocal, which is exact below 2^31.
            let bits = 32 + divisor.ilog2();
            let raised = self.plus(node, lowest);
            let (scaled, bits) =
                (self.linear(&[(raised, (1u64 << bits).div_ceil(divisor as u64) as i64)], 0), self.int(bits.into()));
            let shifted = self.binary(Binary::ShiftRight, scaled, bits);
            self.plus(shifted, quotients.least)
        } else {
            let divisor = self.int(divisor);
            self.divide(node, divisor)[0]
        };
        let quotient = self.narrowed(quotient, quotients);
        let rest = self.linear(&[(node, 1), (quotient, -divisor)], 0);
        [quotient, self.narrowed(rest, Interval::new(0, divisor - 1))]
    }

    /// The same as Python rounds them, for any divisor but 0 and −1.
    pub fn divide(&mut self, node: Node, divisor: Node) -> [Node; 2] {
        let truncated = self.binary(Binary::Divide, node, divisor);
        let product = self.binary(Binary::Multiply, truncated, divisor);
        let rest = self.linear(&[(node, 1), (product, -1)], 0);
        let signs = self.binary(Binary::Xor, rest, divisor);
        let tests = [self.is_nonzero(rest), self.less(signs, FALSE)];
        let is_opposed = self.all(&tests);
        let correction = self.select(is_opposed, divisor, FALSE);
        let (rest, divisors) = (self.linear(&[(rest, 1), (correction, 1)], 0), self.interval(divisor));
        let rest = if divisors.least > 0 { self.narrowed(rest, Interval::new(0, divisors.most - 1)) } else { rest };
        [self.linear(&[(truncated, 1), (is_opposed, -1)], 0), rest]
    }
}
