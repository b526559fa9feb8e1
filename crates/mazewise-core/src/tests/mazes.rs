//! The maze that says the same as a naive level.

use super::naive::{Count, Level, Spot, Traits};
use super::random::cell;
use crate::{Action, Attempt, Counter, Maze, MazeBuilder, Rule, Shrinks, Slides, Tile};

struct Steering(u32);

impl Rule for Steering {
    type State = Option<Action>;

    fn start(&self) -> Self::State {
        None
    }

    fn apply(&self, &heading: &Self::State, Attempt { action, .. }: Attempt) -> Option<(Self::State, u32)> {
        match heading {
            _ if !action.is_move() => Some((heading, 0)),
            Some(heading) if heading.offset() == action.offset().map(|step| -step) => None,
            _ => Some((Some(action), if heading.is_some_and(|heading| heading != action) { self.0 } else { 0 })),
        }
    }
}

pub fn maze(level: &Level) -> Maze {
    let map: String = level.map.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    let [up, down] = level.pulses.clone().map(Tile::Pulse);
    let mut builder = (MazeBuilder::from_map(&map, &[('^', up), ('v', down)]).unwrap())
        .start(cell(level.start))
        .goals(level.goals.iter().copied().map(cell))
        .diagonals(level.diagonals)
        .corners(level.corners)
        .collect_keys(level.collect_keys)
        .consume_keys(level.consume_keys)
        .climbs(level.climbs)
        .sizes(level.sizes.iter().map(|&size| size as u32))
        .every(level.every)
        .shrinks(if level.by_rest { Shrinks::Rest } else { Shrinks::Clock })
        .shield_ticks(level.ticks)
        .shield_respawn(level.respawn);
    builder = (builder.waiting(!level.is_restless).pace(level.pace).fire_every(level.fire_every))
        .slides(if level.is_instant { Slides::Instant } else { Slides::Tick })
        .change_tiles(
            level.traits.iter().map(|(&spot, traits)| (cell(spot), move |tile| with(tile, level, spot, traits))),
        );
    if level.ticks.is_multiple_of(2) {
        let cost = |row, column| level.real_costs.get(&(row, column)).copied().unwrap_or(1.0);
        let row = |(row, symbols): (i32, &Vec<char>)| (0..symbols.len() as i32).map(move |column| cost(row, column));
        builder = builder.costs((0..).zip(&level.map).map(row)).unwrap();
    } else {
        let change = |(&spot, &cost): (&Spot, &f64)| {
            (cell(spot), move |tile: Tile| {
                let own = tile.own_cost();
                tile.cost(own * cost)
            })
        };
        builder = builder.change_tiles(level.real_costs.iter().map(change));
    }
    if level.consume_keys && level.keeps_b {
        builder = builder.consume_keys(["a", "c", "d", "e"]);
    }
    if let Some((ticks, facing)) = level.turning {
        builder = facing.into_iter().fold(builder.turning_ticks(ticks), MazeBuilder::facing);
    }
    for (number, &Count { start, min, max, fades, pace }) in level.counters.iter().enumerate() {
        builder = builder.counter(name(number), Counter { start, min, max, fades, pace });
    }
    builder = level.needs.iter().fold(builder, |builder, &(counter, need)| builder.needs(name(counter), need));
    builder = level.deadline.into_iter().fold(builder, MazeBuilder::deadline);
    builder = level.finish_size.map(|size| size as u32).into_iter().fold(builder, MazeBuilder::finish_size);
    builder = level.capacity.into_iter().fold(builder, MazeBuilder::energy_capacity);
    builder = level.steering.map(Steering).into_iter().fold(builder, MazeBuilder::rule);
    level.patrols.iter().fold(builder, |builder, path| builder.patrol(path.iter().copied().map(cell))).build().unwrap()
}

fn name(counter: usize) -> String {
    format!("n{counter}")
}

fn with(tile: Tile, level: &Level, spot: Spot, traits: &Traits) -> Tile {
    fn given<T>(tile: Tile, value: Option<T>, set: impl Fn(Tile, T) -> Tile) -> Tile {
        value.into_iter().fold(tile, set)
    }
    let mut tile = given(tile, traits.cost, Tile::cost).fence(traits.fence.clone()).trap_until(traits.trap_until);
    tile = given(tile, traits.enter.clone(), Tile::enter);
    tile = given(tile, traits.leave.clone(), Tile::leave);
    tile = given(tile, traits.conveyor, Tile::conveyor);
    tile = given(tile, traits.to, |tile, end| match level.traits.get(&end).and_then(|it| it.to) == Some(spot) {
        true => tile.link(format!("{:?}", spot.min(end))),
        false => tile.to(cell(end)),
    });
    tile = given(tile, traits.trap_from, Tile::trap_from);
    tile = given(tile, traits.needs, |tile, (counter, need)| tile.needs(name(counter), need));
    tile = given(tile, traits.set, |tile, (counter, value)| tile.set(name(counter), value));
    tile = given(tile, traits.add, |tile, (counter, amount)| tile.add(name(counter), amount));
    tile = given(tile, traits.toggle, |tile, counter| tile.toggle(name(counter)));
    let flags = [
        (traits.ice, Tile::ice as fn(Tile) -> Tile),
        (traits.fire, Tile::fire),
        (traits.once, Tile::once),
        (traits.crumble, Tile::crumble),
        (traits.block, Tile::block),
        (traits.plate, |tile| tile.plate(name(super::naive::PLATES))),
    ];
    flags.into_iter().filter(|flag| flag.0).fold(tile, |tile, (_, set)| set(tile))
}
