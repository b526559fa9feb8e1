//! Whether the walker can still finish, and if it can't, which move got it stuck.

use mazewise::script::Stop;

use super::rules::{Attempt, Ending, Rules};

pub enum Outlook {
    Open(Ending),
    /// After this many moves, and not before.
    Stuck(usize),
}

/// The last of each kind of answer, so that following a best route or wandering on once stuck needs no search.
#[derive(Default)]
pub struct Memo {
    /// A start, moves from it, and a best way on from them.
    open: Option<(usize, Vec<String>, Ending)>,
    /// A start, and moves from it whose last gets the walker stuck.
    stuck: Option<(usize, Vec<String>)>,
}

impl Memo {
    /// All the moves must be allowed.
    pub fn outlook(&mut self, rules: &mut dyn Rules, attempt: Attempt) -> Result<Outlook, Stop> {
        if let Some((start, moves)) = &self.stuck
            && *start == attempt.start
            && attempt.moves.starts_with(moves)
        {
            return Ok(Outlook::Stuck(moves.len()));
        }
        // Whatever leads up to a route that finishes is not stuck either.
        let mut open = 0;
        if let Some((_, played, Ending { time, rest })) = self.open.as_ref().filter(|it| it.0 == attempt.start) {
            let shared = played.iter().chain(rest).zip(attempt.moves).take_while(|(known, own)| known == own).count();
            if shared == attempt.moves.len() && shared >= played.len() {
                return Ok(Outlook::Open(Ending { time: time.clone(), rest: rest[shared - played.len()..].into() }));
            }
            open = shared + 1;
        }
        if let Some(ending) = rules.ending(attempt)? {
            self.open = Some((attempt.start, attempt.moves.into(), ending.clone()));
            return Ok(Outlook::Open(ending));
        }
        // A walker that is stuck stays so, which allows a binary search. It is open after fewer than `open` moves.
        let mut stuck = attempt.moves.len();
        while open < stuck {
            let middle = open.midpoint(stuck);
            if rules.ending(attempt.up_to(middle))?.is_some() { open = middle + 1 } else { stuck = middle }
        }
        self.stuck = Some((attempt.start, attempt.moves[..stuck].into()));
        Ok(Outlook::Stuck(stuck))
    }
}
