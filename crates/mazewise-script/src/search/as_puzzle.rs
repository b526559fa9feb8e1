//! A script's numbered states as a [`Puzzle`], which is how it gets the general search's answers.

use std::cell::RefCell;

use mazewise_search::Puzzle;

use super::space::Space;
use super::stepping::Times;
use super::{Attempt, Interrupt};

pub(crate) struct AsPuzzle<'s, 'a> {
    space: RefCell<&'s mut Space<'a>>,
    starts: Vec<u32>,
    /// With these, it has only the moves that arrive at a least time, and they cost nothing.
    times: Option<&'s Times>,
    /// The general search can't be told of it, so from then on there are no moves.
    interrupt: RefCell<Option<Interrupt>>,
    /// The state that `space` has the successors of, and whether it is a goal. The search asks both in turn.
    latest: RefCell<Option<(u32, bool)>>,
}

impl<'s, 'a> AsPuzzle<'s, 'a> {
    pub fn run<T>(space: &'s mut Space<'a>, times: Option<&'s Times>, search: impl FnOnce(&Self) -> T) -> Attempt<T> {
        space.starts()?;
        let starts = space.out.numbers().iter().zip(&space.out.times);
        let starts = starts.filter(|&(&number, &time)| times.is_none_or(|times| times.is_tight(number, time)));
        let starts = starts.map(|(&number, _)| number as u32).collect();
        let puzzle = Self { space: space.into(), starts, times, interrupt: None.into(), latest: None.into() };
        let answer = search(&puzzle);
        puzzle.interrupt.into_inner().map_or(Ok(answer), Err)
    }

    /// The first two leaves of a state, which are its cell if it has one.
    pub fn cell(&self, number: u32) -> [i64; 2] {
        [0, 1].map(|nth| self.space.borrow().leaf(number.into(), nth))
    }

    /// Returns whether it has no moves to give, as a goal has none.
    fn expand(&self, number: u32) -> bool {
        if let Some((_, is_goal)) = self.latest.borrow().filter(|latest| latest.0 == number) {
            return is_goal;
        }
        let (mut space, mut interrupt) = (self.space.borrow_mut(), self.interrupt.borrow_mut());
        let time = self.times.and_then(|times| times.get(number.into())).unwrap_or(0);
        let done = interrupt.take().map_or_else(|| space.expand(&[number.into()], &[time], &[]), Err);
        let is_goal = done.map_or_else(|stop| interrupt.replace(stop).is_none(), |done| done == 0);
        self.latest.replace(Some((number, is_goal)));
        is_goal
    }
}

impl Puzzle<f64> for AsPuzzle<'_, '_> {
    type State = u32;
    type Move = ();

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.starts.iter().copied()
    }

    fn moves(&self, &number: &u32, mut go: impl FnMut((), u32, f64)) {
        if self.expand(number) {
            return;
        }
        let space = self.space.borrow();
        for (&next, &time) in space.out.numbers().iter().zip(&space.out.times) {
            match self.times {
                Some(times) if times.is_tight(next, time) => go((), next as u32, 0.0),
                Some(_) => {}
                None => go((), next as u32, space.time(time).as_f64()),
            }
        }
    }

    fn is_goal(&self, &number: &u32) -> bool {
        self.expand(number) && self.interrupt.borrow().is_none()
    }
}
