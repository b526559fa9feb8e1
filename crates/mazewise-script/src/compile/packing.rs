//! Fits a program to a layout and a clock: it unpacks the state, and packs each successor and works out its time.

use super::graph::{Action, Binary, Effect, FALSE, Graph, Node, Op, TRUE, Unary};
use super::ranges::Program;
use crate::interval::Interval;
use crate::layout::{Clock, Layout, Place, Setting, Windows};

pub(super) struct Packed {
    pub graph: Graph,
    pub effects: Vec<Effect>,
    /// What each `Op::Leaf` stands for.
    pub leaves: Vec<Node>,
}

struct Packer<'a> {
    graph: Graph,
    setting: &'a Setting<'a>,
    time: Node,
    /// Each leaf of the state that is being expanded.
    leaves: Vec<Node>,
}

impl Program {
    pub(super) fn packed(self, setting: &Setting) -> Packed {
        let Setting { layout, clock, .. } = *setting;
        let Self { mut graph, effects, ranges } = self;
        let time = graph.add(Op::Time, (clock != Clock::Real).then(|| setting.times()));
        let own = ranges.iter().enumerate().map(|(nth, &range)| graph.add(Op::Leaf(nth), Some(range))).collect();
        let mut packer = Packer { graph, setting, time, leaves: own };
        let mut packed = Vec::new();
        let leaves = Vec::from_iter(layout.places.iter().map(|place| packer.unpack(place)));
        for (&leaf, &range) in leaves.iter().zip(&ranges) {
            let fits = packer.graph.within(leaf, range);
            packer.require(fits, TRUE, &mut packed);
        }

        packer.effects(effects, &mut packed);
        Packed { graph: packer.graph, effects: packed, leaves }
    }
}

impl Packer<'_> {
    fn unpack(&mut self, place: &Place) -> Node {
        let Some(size) = place.size else { return self.graph.add(Op::Word(place.word), Some(Interval::ALL)) };
        let word = self
            .graph
            .add(Op::Word(place.word), Some(Interval::new(0, self.setting.layout.sizes[place.word] as i64 - 1)));
        let higher = self.graph.divide_by(word, place.stride as i64)[0];
        let digit = self.graph.divide_by(higher, size as i64)[1];
        self.graph.plus(digit, place.range.least)
    }

    fn require(&mut self, test: Node, when: Node, effects: &mut Vec<Effect>) {
        let fails = self.graph.not(test);
        effects.push(Effect { when: self.graph.both(when, fails), action: Action::Bail });
    }

    fn effects(&mut self, effects: Vec<Effect>, packed: &mut Vec<Effect>) {
        for Effect { when, action } in effects {
            match action {
                Action::Loop { carried, body, again } => {
                    let mut inner = Vec::new();
                    self.effects(body, &mut inner);
                    packed.push(Effect { when, action: Action::Loop { carried, body: inner, again } });
                }
                Action::Yield { leaves, cost, earliest, latest } => {
                    if earliest.is_some() && self.setting.windows == Windows::RefuseEarliest {
                        self.require(FALSE, when, packed);
                    }
                    let [earliest, latest] =
                        [earliest, latest].map(|it| it.filter(|_| self.setting.windows != Windows::Ignore));
                    let (time, when) = match self.setting.clock {
                        Clock::Real => self.real_arrival([Some(cost), earliest, latest], when, packed),
                        _ => self.whole_arrival(cost, earliest, latest, when, packed),
                    };
                    let words = self.words(&leaves, when, packed);
                    let when = self.improves(words[0], time, when, packed);
                    let time = (!matches!(self.setting.clock, Clock::Even(_))).then_some(time);
                    packed.push(Effect { when, action: Action::Push { words, time } });
                }
                action => packed.push(Effect { when, action }),
            }
        }
        packed.retain(|effect| effect.when != FALSE);
    }

    /// The time of arrival, and the test for whether the move is made.
    fn whole_arrival(
        &mut self,
        cost: Node,
        earliest: Option<Node>,
        latest: Option<Node>,
        when: Node,
        packed: &mut Vec<Effect>,
    ) -> (Node, Node) {
        let is_ordinary = self.graph.within(cost, Interval::new(0, 1 << 61));
        self.require(is_ordinary, when, packed);
        let sum = self.graph.linear(&[(self.time, 1), (cost, 1)], 0);
        let time = earliest.map_or(sum, |earliest| self.graph.binary(Binary::Max, sum, earliest));
        let Some(mut latest) = latest else { return (time, when) };
        if self.graph.is_real(latest) {
            let is_number = self.graph.binary(Binary::RealEqual, latest, latest);
            self.require(is_number, when, packed);
            let floor = self.graph.unary(Unary::Floor, latest);
            latest = self.graph.unary(Unary::ToInt, floor);
        }
        let is_late = self.graph.less(latest, time);
        let is_in_time = self.graph.not(is_late);
        (time, self.graph.both(when, is_in_time))
    }

    fn real_arrival(&mut self, times: [Option<Node>; 3], mut when: Node, packed: &mut Vec<Effect>) -> (Node, Node) {
        let graph = &mut self.graph;
        let [cost, earliest, latest] =
            times.map(|it| it.map(|it| if graph.is_real(it) { it } else { graph.unary(Unary::ToReal, it) }));
        let [zero, infinity] = [0.0, f64::INFINITY].map(|it| graph.real(it));
        let cost = cost.unwrap_or(zero);
        let mut time = graph.binary(Binary::RealAdd, self.time, cost);
        let mut are_sound = graph.binary(Binary::RealAtMost, zero, cost);
        for bound in [earliest, latest].into_iter().flatten() {
            let is_number = graph.binary(Binary::RealEqual, bound, bound);
            are_sound = graph.both(are_sound, is_number);
        }
        if let Some(earliest) = earliest {
            let waits = graph.binary(Binary::RealLess, time, earliest);
            time = graph.select(waits, earliest, time);
        }
        self.require(are_sound, when, packed);
        // An infinite cost is a wall. The search looks out for a sum of finite ones that overflows.
        let ends = [
            Some((Binary::RealLess, cost, infinity)),
            earliest.map(|it| (Binary::RealLess, it, infinity)),
            latest.map(|it| (Binary::RealAtMost, time, it)),
        ];
        for (comparison, one, other) in ends.into_iter().flatten() {
            let holds = self.graph.binary(comparison, one, other);
            when = self.graph.both(when, holds);
        }
        (time, when)
    }

    fn words(&mut self, leaves: &[Node], when: Node, packed: &mut Vec<Effect>) -> Vec<Node> {
        let (mut words, mut fits) = (vec![FALSE; self.setting.layout.sizes.len()], TRUE);
        for (&leaf, place) in leaves.iter().zip(&self.setting.layout.places) {
            let is_within = self.graph.within(leaf, place.range);
            fits = self.graph.both(fits, is_within);
            let (stride, least) = (place.stride as i64, place.size.map_or(0, |_| place.range.least));
            words[place.word] =
                self.graph.linear(&[(words[place.word], 1), (leaf, stride)], least.wrapping_mul(-stride));
        }
        self.require(fits, when, packed);
        (0..words.len()).map(|nth| self.as_change(words[nth], nth)).collect()
    }

    /// Most moves change few leaves, so it is usually quicker to add the changes to the word that the state had.
    fn as_change(&mut self, word: Node, nth: usize) -> Node {
        let Layout { places, sizes } = self.setting.layout;
        let Some(size) = sizes[nth].checked_sub(1) else { return word };
        let mut change = self.graph.add(Op::Word(nth), Some(Interval::new(0, size as i64)));
        for (&leaf, place) in self.leaves.iter().zip(places).filter(|(_, place)| place.word == nth) {
            change = self.graph.linear(
                &[(change, 1), (leaf, -(place.stride as i64))],
                place.range.least.wrapping_mul(place.stride as i64),
            );
        }
        let changed = self.graph.linear(&[(change, 1), (word, 1)], 0);
        let is_shorter = self.graph.as_linear(changed).0.len() <= self.graph.as_linear(word).0.len();
        if is_shorter { self.graph.narrowed(changed, self.graph.interval(word)) } else { word }
    }

    /// `when`, and that this time would improve the state's label. The labels are as the two searches describe them.
    fn improves(&mut self, word: Node, time: Node, when: Node, packed: &mut Vec<Effect>) -> Node {
        let Some(bytes) = self.setting.label_bytes() else { return when };
        let greatest = if bytes == 1 { 1 } else { i64::MAX >> (63 - (8 * bytes).min(63)) };
        let label = self
            .graph
            .add(Op::Label(bytes, word), Some(if bytes == 8 { Interval::ALL } else { Interval::new(0, greatest) }));
        let improves = match self.setting.clock {
            Clock::Even(_) => self.graph.not(label),
            Clock::Real => {
                let bits = self.graph.unary(Unary::Bits, time);
                let own = self.graph.linear(&[(bits, -1)], greatest);
                self.graph.binary(Binary::Less, label, own)
            }
            _ => {
                let never = self.setting.origin.cast_signed().saturating_add(greatest);
                let fits = self.graph.within(time, Interval::new(i64::MIN, never - 1));
                self.require(fits, when, packed);
                let (sum, never) = (self.graph.linear(&[(time, 1), (label, 1)], 0), self.graph.int(never));
                self.graph.less(sum, never)
            }
        };
        self.graph.both(when, improves)
    }
}
