//! A rule of your own: a van that may never turn left or back, so it goes round the block.

use mazewise::{Action, Attempt, Error, MazeBuilder, Rule, Solution};

struct NoLeftTurn;

impl Rule for NoLeftTurn {
    /// The last move, if there has been one.
    type State = Option<Action>;

    fn start(&self) -> Self::State {
        None
    }

    fn apply(&self, &heading: &Self::State, attempt: Attempt) -> Option<(Self::State, u32)> {
        if !attempt.action.is_move() {
            return Some((heading, 0));
        }
        let is_allowed = heading.map(Action::offset).is_none_or(|[down, right]| {
            let to_the_right = [right, -down];
            [[down, right], to_the_right].contains(&attempt.action.offset())
        });
        is_allowed.then_some((Some(attempt.action), 0))
    }
}

fn drive() -> Result<Solution, Error> {
    MazeBuilder::from_map("##T##\nS....\n##.#.\n##...", &[])?.rule(NoLeftTurn).build()?.solve()
}

fn main() -> Result<(), Error> {
    let solution = drive()?;
    if let Some((time, route)) = solution.time().zip(solution.route()) {
        println!("{time}: {route}");
    }
    Ok(())
}

#[test]
fn goes_round_the_block() -> Result<(), Error> {
    assert_eq!(drive()?.route(), Some(&"right*4 down*2 left*2 up*3".parse()?));
    main()
}
