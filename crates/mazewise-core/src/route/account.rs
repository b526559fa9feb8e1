//! Gathers the facts of a violation: which rule, when, where, and what was in the way.

use super::facts::{Breach, Danger, Lack, NamedCell, Obstacle, Requirement};
use super::trace::Violation;
use crate::action::Action;
use crate::maze::Maze;
use crate::rules::{self, Hazard, Refusal, State, Unfinished};

/// The violation of a walker in `state` that tries `action`.
pub(super) fn refused(maze: &Maze, state: &State, action: Action, refusal: Refusal) -> Violation {
    let to = Some(state.cell.after(action)).filter(|&to| to != state.cell && maze.shape().contains(to));
    let time = match refusal {
        Refusal::Hazard { time: end, .. } if !maze.units().is_real() => {
            end.saturating_sub(maze.units().straight).max(state.time)
        }
        _ => state.time,
    };
    let (rule, obstacle) = obstacle(maze, refusal);
    let breach = Breach::Refused {
        action,
        from: NamedCell::new(maze, state.cell),
        to: to.map(|to| NamedCell::new(maze, to)),
        size: rules::size(maze, state),
        obstacle,
    };
    let cell = match refusal {
        Refusal::Hazard { cell, .. } | Refusal::Short { cell, .. } | Refusal::Circle(cell) => cell,
        _ => to.unwrap_or(state.cell),
    };
    Violation { rule, time: maze.units().time(time), cell, action: Some(action), breach: Box::new(breach) }
}

/// The name of the rule behind `refusal`, and what was in the way.
fn obstacle(maze: &Maze, refusal: Refusal) -> (&'static str, Obstacle) {
    let named = |cell| NamedCell::new(maze, cell);
    match refusal {
        Refusal::NoWaiting => ("action", Obstacle::NoWaiting),
        Refusal::NoDiagonals => ("action", Obstacle::NoDiagonals),
        Refusal::NoRest => ("action", Obstacle::NoRest),
        Refusal::OffMap => ("edge", Obstacle::Edge),
        Refusal::Wall(wall) => ("wall", Obstacle::Wall { at: named(wall), had_climbs: maze.settings().climbs > 0 }),
        Refusal::Door(door) => ("door", Obstacle::Door { at: named(door), lock: maze.locks().at(door).0.name.clone() }),
        Refusal::Corner => ("corner", Obstacle::Corner),
        Refusal::OneWay(cell) => ("one-way", Obstacle::OneWay(named(cell))),
        Refusal::Fence => ("fence", Obstacle::Fence),
        Refusal::Need { gate, counter, has } => {
            let demand = maze.needs_at(gate).iter().find(|demand| demand.counter == counter as usize);
            let need = Requirement::of(maze, *demand.expect("the gate has the need that it refused for"));
            ("needs", Obstacle::Gate { at: named(gate), need, has })
        }
        Refusal::Short { cell, counter, has } => {
            let tally = &maze.counters().all[counter as usize];
            ("counter", Obstacle::Toll { at: named(cell), counter: tally.name.clone(), has, min: tally.counter.min })
        }
        Refusal::Crumbled(cell) => ("crumble", Obstacle::Crumbled(named(cell))),
        Refusal::Block(cell) => ("block", Obstacle::Block(named(cell))),
        Refusal::Circle(cell) => ("loop", Obstacle::Circle(named(cell))),
        Refusal::Energy => ("energy", Obstacle::Energy),
        Refusal::Hazard { hazard, .. } => {
            let danger = Danger::of(maze, hazard);
            match hazard {
                Hazard::Trap(_) | Hazard::Early(_) | Hazard::Late(_) => ("trap", Obstacle::Meets(danger)),
                Hazard::Fire(_) => ("fire", Obstacle::Meets(danger)),
                Hazard::Pulse(_) => ("pulse", Obstacle::Meets(danger)),
                Hazard::Patrol(_) => ("patrol", Obstacle::Meets(danger)),
                Hazard::Swap(_) => ("patrol", Obstacle::PassesThrough(danger)),
            }
        }
        Refusal::Custom => ("custom", Obstacle::Custom),
        Refusal::Overflow => ("overflow", Obstacle::Overflow),
    }
}

/// The violation of a route that ends in `state`.
pub(super) fn ended(maze: &Maze, state: &State, unfinished: Unfinished) -> Violation {
    let settings = maze.settings();
    let (rule, lack) = match unfinished {
        Unfinished::Goal => ("goal", Lack::Goal),
        Unfinished::Key(lock) => ("keys", Lack::Key { lock: maze.locks().all[lock].name.clone() }),
        Unfinished::Need(demand, has) => ("needs", Lack::Need { need: Requirement::of(maze, demand), has }),
        Unfinished::Size => {
            let most = settings.body.finish_size.expect("only a finish size makes a body too large");
            ("size", Lack::Size { size: rules::size(maze, state), most })
        }
        Unfinished::Late => {
            ("deadline", Lack::Time { deadline: settings.deadline.expect("only a deadline makes a walker late") })
        }
    };
    let breach = Box::new(Breach::Ended { on: NamedCell::new(maze, state.cell), lack });
    Violation { rule, time: maze.units().time(state.time), cell: state.cell, action: None, breach }
}
