//! The compiler's intermediate form: a graph of pure operations, and a list of the effects that use them.
//!
//! A node has no place in the program. It can't fail, so the back end computes it wherever an effect first needs it, and
//! never if none does. Equal nodes are one node, and each is simplified as it is made.
//!
//! Each whole node has an interval, and **its value is always in that interval**, even where the script would not have
//! computed it. That is what lets most tests of overflow and of bounds be left out, and loads be made without a branch.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::interval::Interval;
use super::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Node(pub u32);

pub(super) const FALSE: Node = Node(0);
pub(super) const TRUE: Node = Node(1);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Int(i64),
    /// The bits of an `f64`.
    Real(u64),
    /// A word of the packed state.
    Word(usize),
    Leaf(usize),
    Time,
    /// A value that a loop carries from one turn to the next.
    Phi(usize),
    /// A sum of multiples, and a constant. It wraps round.
    Linear(Rc<[(Node, i64)]>, i64),
    /// The same value, with an interval that follows from mathematics and not from its operands'.
    Narrowed(Node, Interval),
    Within(Node, Interval),
    Not(Node),
    Both(Node, Node),
    Select(Node, Node, Node),
    Unary(Unary, Node),
    Binary(Binary, Node, Node),
    /// The index is clamped to the table.
    Load(usize, Node),
    /// The search's own entry for a packed state, which has this many bytes. The index is clamped too.
    Label(usize, Node),
    /// One more than the place of a key in a sorted table, or 0.
    Search(usize, Node),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unary {
    CountOnes,
    /// The bits of a real number.
    Bits,
    ToReal,
    /// Towards 0, and saturating.
    ToInt,
    Negate,
    Absolute,
    SquareRoot,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binary {
    Multiply,
    /// Towards 0. A divisor of 0 or −1 counts as 1.
    Divide,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    UnsignedMin,
    Less,
    Equal,
    AddOverflows,
    SubtractOverflows,
    MultiplyOverflows,
    RealAdd,
    RealSubtract,
    RealMultiply,
    RealDivide,
    RealLess,
    RealAtMost,
    RealEqual,
    /// A call of one of the interpreter's own functions, which gives NaN for an error.
    Call(Helper),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    Exp,
    Hypot,
    Power,
    FloorDivide,
    Remainder,
}

#[derive(Clone, Debug)]
pub(super) struct Effect {
    /// It happens only if this is true.
    pub when: Node,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    /// Leaves this state to the interpreter.
    Bail,
    Yield {
        leaves: Vec<Node>,
        cost: Node,
        earliest: Option<Node>,
        latest: Option<Node>,
    },
    /// What a `Yield` becomes once the layout of a state is known.
    Push {
        words: Vec<Node>,
        time: Option<Node>,
    },
    /// Runs `body` at least once.
    Loop {
        carried: Vec<Carried>,
        body: Vec<Effect>,
        again: Node,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Carried {
    pub phi: Node,
    pub first: Node,
    pub next: Node,
    /// If this is true as the loop goes round, `next` is outside the interval of `phi`, and the kernel must bail.
    pub escapes: Node,
}

/// The interval of a node, or `None` for a real one, and the length of the longest path below it.
type Facts = (Option<Interval>, u32);

pub(super) struct Graph {
    nodes: IndexMap<Op, Facts, FxBuildHasher>,
    pub tables: Vec<Rc<Table>>,
    pub depth: u32,
}

impl Op {
    pub fn operands(&self) -> Vec<Node> {
        match *self {
            Self::Int(_) | Self::Real(_) | Self::Word(_) | Self::Leaf(_) | Self::Time | Self::Phi(_) => Vec::new(),
            Self::Linear(ref terms, _) => terms.iter().map(|term| term.0).collect(),
            Self::Narrowed(node, _) | Self::Within(node, _) | Self::Not(node) | Self::Unary(_, node) => vec![node],
            Self::Load(_, node) | Self::Label(_, node) | Self::Search(_, node) => vec![node],
            Self::Both(one, other) | Self::Binary(_, one, other) => vec![one, other],
            Self::Select(test, one, other) => vec![test, one, other],
        }
    }
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self { nodes: IndexMap::default(), tables: Vec::new(), depth: 0 };
        assert_eq!([0, 1].map(|number| graph.int(number)), [FALSE, TRUE]);
        graph
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    fn entry(&self, node: Node) -> (&Op, &Facts) {
        self.nodes.get_index(node.0 as usize).expect("a node belongs to its graph")
    }

    pub fn op(&self, node: Node) -> &Op {
        self.entry(node).0
    }

    pub fn is_real(&self, node: Node) -> bool {
        self.entry(node).1.0.is_none()
    }

    pub fn interval(&self, node: Node) -> Interval {
        self.entry(node).1.0.unwrap_or(Interval::ALL)
    }

    pub fn is_flag(&self, node: Node) -> bool {
        Interval::FLAG.covers(self.interval(node))
    }

    pub fn constant(&self, node: Node) -> Option<i64> {
        if let Op::Int(number) = *self.op(node) { Some(number) } else { None }
    }

    /// `interval` is `None` for a real node.
    pub fn add(&mut self, op: Op, interval: Option<Interval>) -> Node {
        let op = match interval {
            Some(Interval { least, most }) if least == most => Op::Int(least),
            _ => op,
        };
        let depth = op.operands().into_iter().map(|node| self.entry(node).1.1 + 1).max().unwrap_or(0);
        self.depth = self.depth.max(depth);
        let entry = self.nodes.entry(op);
        let node = Node(entry.index() as u32);
        entry.or_insert((interval, depth));
        node
    }

    pub fn int(&mut self, number: i64) -> Node {
        self.add(Op::Int(number), Some(Interval::point(number)))
    }

    pub fn real(&mut self, number: f64) -> Node {
        self.add(Op::Real(number.to_bits()), None)
    }

    pub fn phi(&mut self, interval: Option<Interval>) -> Node {
        self.add(Op::Phi(self.len()), interval)
    }

    pub fn narrowed(&mut self, node: Node, interval: Interval) -> Node {
        match self.interval(node).overlap(interval) {
            Some(both) if both != self.interval(node) => self.add(Op::Narrowed(node, both), Some(both)),
            _ => node,
        }
    }

    fn table_number(&mut self, table: &Rc<Table>) -> usize {
        self.tables.iter().position(|own| Rc::ptr_eq(own, table)).unwrap_or_else(|| {
            self.tables.push(table.clone());
            self.tables.len() - 1
        })
    }

    pub fn load(&mut self, table: &Rc<Table>, index: Node) -> Node {
        let number = self.table_number(table);
        self.add(Op::Load(number, index), table.interval)
    }

    pub fn search(&mut self, table: &Rc<Table>, key: Node) -> Node {
        let number = self.table_number(table);
        self.add(Op::Search(number, key), Some(Interval::new(0, table.length as i64)))
    }

    pub fn unary(&mut self, operation: Unary, node: Node) -> Node {
        let interval = match (operation, self.constant(node)) {
            (Unary::ToReal, Some(number)) => return self.real(number as f64),
            (Unary::CountOnes, _) => Some(Interval::new(0, 64)),
            (Unary::ToInt | Unary::Bits, _) => Some(Interval::ALL),
            _ => None,
        };
        self.add(Op::Unary(operation, node), interval)
    }

    pub fn binary(&mut self, operation: Binary, one: Node, other: Node) -> Node {
        use Binary::*;
        let (left, right) = (self.interval(one), self.interval(other));
        let is_natural = left.least >= 0 && right.least >= 0;
        let is_shift = Interval::new(0, 63).covers(right);
        let all_ones = ((left.most.max(right.most).max(0) as u64 + 1).next_power_of_two() - 1) as i64;
        let interval = match operation {
            Multiply if let Some(factor) = self.constant(one) => return self.linear(&[(other, factor)], 0),
            Multiply if let Some(factor) = self.constant(other) => return self.linear(&[(one, factor)], 0),
            And if self.is_flag(one) && self.is_flag(other) => return self.both(one, other),
            Or if self.is_flag(one) && self.is_flag(other) => return self.either(one, other),
            Or | Xor | ShiftLeft | ShiftRight if other == FALSE => return one,
            UnsignedMin if is_natural && left.most <= right.least => return one,
            Multiply => left.combined(right, |one, other| one * other),
            And if is_natural => Some(Interval::new(0, left.most.min(right.most))),
            And if left.least >= 0 || right.least >= 0 => {
                Some(Interval::new(0, if left.least >= 0 { left } else { right }.most))
            }
            Or | Xor if is_natural => Some(Interval::new(0, all_ones)),
            Xor if right == Interval::point(-1) => Some(Interval::new(!left.most, !left.least)),
            ShiftLeft if is_shift => left.combined(right, |one, other| one << other),
            ShiftRight if is_shift => left.combined(right, |one, other| one >> other),
            Min => left.combined(right, i128::min),
            Max => left.combined(right, i128::max),
            UnsignedMin if right.least >= 0 => Some(Interval::new(0, right.most)),
            Divide => left.least.checked_abs().map(|size| Interval::within(size.max(left.most))),
            And | Or | Xor | ShiftLeft | ShiftRight | UnsignedMin => None,
            Less | Equal | AddOverflows | SubtractOverflows | MultiplyOverflows | RealLess | RealAtMost | RealEqual => {
                Some(Interval::FLAG)
            }
            RealAdd | RealSubtract | RealMultiply | RealDivide | Call(_) => {
                return self.add(Op::Binary(operation, one, other), None);
            }
        };
        self.add(Op::Binary(operation, one, other), Some(interval.unwrap_or(Interval::ALL)))
    }
}
