//! What a walker can do.

use std::fmt;

/// One action of a route. It prints as a route spells it: `up`, `down-left`, `wait`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    DownRight,
    UpRight,
    DownLeft,
    /// Stay for one tick.
    Wait,
    /// Stay for one stage, then take the next size.
    Rest,
}

impl Action {
    /// Straight moves, diagonals, then the two that stay. The opposite of move `i` is move `i ^ 1`.
    pub const ALL: [Self; 10] = {
        use Action::*;
        [Up, Down, Left, Right, UpLeft, DownRight, UpRight, DownLeft, Wait, Rest]
    };
    pub(crate) const NAMES: [&str; 10] =
        ["up", "down", "left", "right", "up-left", "down-right", "up-right", "down-left", "wait", "rest"];

    /// The change in row and in column.
    pub const fn offset(self) -> [i32; 2] {
        // As a literal, it would be copied to the stack on every call.
        static OFFSETS: [[i32; 2]; 10] =
            [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1], [1, -1], [0, 0], [0, 0]];
        OFFSETS[self as usize]
    }

    /// Whether it changes the walker's cell.
    pub const fn is_move(self) -> bool {
        (self as usize) < 8
    }

    #[doc(hidden)]
    pub const fn is_diagonal(self) -> bool {
        self.is_move() && self as usize >= 4
    }

    pub(crate) const fn is_straight(self) -> bool {
        (self as usize) < 4
    }

    /// Of a move.
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The upright and the sideways part of a diagonal. A straight move is both of its own.
    #[inline]
    #[doc(hidden)]
    pub const fn parts(self) -> [Self; 2] {
        match self {
            Self::UpLeft => [Self::Up, Self::Left],
            Self::DownRight => [Self::Down, Self::Right],
            Self::UpRight => [Self::Up, Self::Right],
            Self::DownLeft => [Self::Down, Self::Left],
            straight => [straight; 2],
        }
    }

    /// The eighths of a circle between two moves, the short way round.
    pub(crate) fn eighths_to(self, other: Self) -> u64 {
        const CLOCKWISE_FROM_UP: [u64; 8] = [0, 4, 6, 2, 7, 3, 1, 5];
        let apart = CLOCKWISE_FROM_UP[self as usize].abs_diff(CLOCKWISE_FROM_UP[other as usize]);
        apart.min(8 - apart)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// A set of actions. Validation allows only the four straight moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Directions(u16);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    pub fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        Self(actions.into_iter().fold(0, |set, action| set | 1 << action as usize))
    }

    /// A diagonal needs both of its parts.
    #[inline]
    pub fn has(self, action: Action) -> bool {
        action.parts().iter().all(|&part| self.0 >> part as usize & 1 != 0)
    }

    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.0 >> action as usize & 1 != 0)
    }
}
