//! The methods that give a tile its properties.

use std::sync::Arc;

use super::counter::{Need, set_by_name};
use super::tile::{CostBits, Motion, Properties, Tile};
use crate::action::{Action, Directions};
use crate::grid::Cell;

/// Each of these gives the same tile with one more property. A direction is one of the four straight moves.
///
/// ```
/// # use mazewise_core as mazewise;
/// use mazewise::{Counter, MazeBuilder, Need, Tile};
///
/// let coin = Tile::Floor.add("coins", 1).once();
/// let maze = MazeBuilder::from_map("oS__T", &[('o', coin), ('_', Tile::Floor.ice())])?
///     .counter("coins", Counter::new(0))
///     .needs("coins", Need::All)
///     .build()?;
/// assert_eq!(maze.solve()?.route().unwrap().to_string(), "left right*2");
/// # Ok::<(), mazewise::Error>(())
/// ```
impl Tile {
    /// It takes this long to enter. That may be a fraction, where no rule counts ticks. Infinity makes a wall of plain
    /// floor.
    #[must_use]
    pub fn cost(self, cost: impl Into<f64>) -> Self {
        let cost = cost.into();
        if cost == f64::INFINITY && self.is_floor() {
            Self::Wall
        } else {
            self.edited(|tile| tile.cost = CostBits::new(cost))
        }
    }

    /// Only steps in these directions may end on it.
    #[must_use]
    pub fn enter(self, directions: impl IntoIterator<Item = Action>) -> Self {
        self.edited(|tile| tile.enter = Directions::of(directions))
    }

    /// Only steps in these directions may begin on it.
    #[must_use]
    pub fn leave(self, directions: impl IntoIterator<Item = Action>) -> Self {
        self.edited(|tile| tile.leave = Directions::of(directions))
    }

    /// It has a thin wall on these edges.
    #[must_use]
    pub fn fence(self, edges: impl IntoIterator<Item = Action>) -> Self {
        self.edited(|tile| tile.fence = Directions::of(edges))
    }

    /// The walker slides on the same way. This, `conveyor`, `link` and `to` replace each other.
    #[must_use]
    pub fn ice(self) -> Self {
        self.edited(|tile| tile.motion = Some(Motion::Ice))
    }

    /// The walker slides on this way.
    #[must_use]
    pub fn conveyor(self, direction: Action) -> Self {
        self.edited(|tile| tile.motion = Some(Motion::Conveyor(direction)))
    }

    /// The walker is carried to the one other cell with this name.
    #[must_use]
    pub fn link(self, name: impl Into<String>) -> Self {
        self.edited(|tile| tile.motion = Some(Motion::Link(name.into())))
    }

    /// The walker is carried to this cell.
    #[must_use]
    pub fn to(self, cell: impl Into<Cell>) -> Self {
        self.edited(|tile| tile.motion = Some(Motion::To(cell.into())))
    }

    /// It is a trap before this time.
    #[must_use]
    pub fn trap_until(self, time: u64) -> Self {
        self.edited(|tile| tile.trap_until = time)
    }

    /// It is a trap at and after this time.
    #[must_use]
    pub fn trap_from(self, time: u64) -> Self {
        self.edited(|tile| tile.trap_from = Some(time))
    }

    /// A fire spreads from it.
    #[must_use]
    pub fn fire(self) -> Self {
        self.edited(|tile| tile.fire = true)
    }

    /// It is closed to a walker whose counter doesn't meet this.
    #[must_use]
    pub fn needs(self, counter: impl Into<String>, need: Need) -> Self {
        self.edited(|tile| set_by_name(&mut tile.needs, counter.into(), need))
    }

    /// A step onto it sets a counter.
    #[must_use]
    pub fn set(self, counter: impl Into<String>, value: u64) -> Self {
        self.edited(|tile| set_by_name(&mut tile.set, counter.into(), value))
    }

    /// A step onto it adds to a counter.
    #[must_use]
    pub fn add(self, counter: impl Into<String>, amount: i64) -> Self {
        self.edited(|tile| set_by_name(&mut tile.add, counter.into(), amount))
    }

    /// A step onto it makes a counter 1 if it was 0, and otherwise 0.
    #[must_use]
    pub fn toggle(self, counter: impl Into<String>) -> Self {
        self.edited(|tile| tile.toggle = Some(counter.into()))
    }

    /// After the first step onto it, it loses its `needs`, `set`, `add` and `toggle`.
    #[must_use]
    pub fn once(self) -> Self {
        self.edited(|tile| tile.once = true)
    }

    /// Once the walker has left it, it is closed for good.
    #[must_use]
    pub fn crumble(self) -> Self {
        self.edited(|tile| tile.crumble = true)
    }

    /// A block stands on it at time 0.
    #[must_use]
    pub fn block(self) -> Self {
        self.edited(|tile| tile.block = true)
    }

    /// The counter of this name is the number of its plates that are under blocks.
    #[must_use]
    pub fn plate(self, counter: impl Into<String>) -> Self {
        self.edited(|tile| tile.plate = Some(counter.into()))
    }

    /// This tile laid over `under`. Where either has properties, what this doesn't say shows through. Floor and walls
    /// cover everything.
    #[cfg(feature = "tiled")]
    pub(crate) fn over(self, under: &Self) -> Self {
        let has_properties = matches!(self, Self::With(_)) || matches!(under, Self::With(_));
        if !has_properties || matches!(self, Self::Floor | Self::Wall) || *under == Self::Wall {
            return self;
        }
        let Properties {
            enter,
            leave,
            fence,
            motion,
            trap_until,
            trap_from,
            fire,
            needs,
            set,
            add,
            toggle,
            once,
            crumble,
            block,
            plate,
            ground: _,
            cost: _,
        } = under.properties().clone();
        fn unless_said<T: PartialEq>(own: &mut T, unsaid: T, under: T) {
            if *own == unsaid {
                *own = under;
            }
        }
        self.edited(|tile| {
            unless_said(&mut tile.ground, Self::Floor, under.ground().clone());
            unless_said(&mut tile.cost, CostBits::PLAIN, CostBits::new(under.own_cost()));
            unless_said(&mut tile.enter, Directions::ALL, enter);
            unless_said(&mut tile.leave, Directions::ALL, leave);
            tile.fence = Directions::of(tile.fence.iter().chain(fence.iter()));
            unless_said(&mut tile.motion, None, motion);
            unless_said(&mut tile.trap_until, 0, trap_until);
            unless_said(&mut tile.trap_from, None, trap_from);
            unless_said(&mut tile.needs, Vec::new(), needs);
            unless_said(&mut tile.set, Vec::new(), set);
            unless_said(&mut tile.add, Vec::new(), add);
            unless_said(&mut tile.toggle, None, toggle);
            unless_said(&mut tile.plate, None, plate);
            tile.fire |= fire;
            tile.once |= once;
            tile.crumble |= crumble;
            tile.block |= block;
        })
    }

    /// The result has the plainest variant that says it, so that tiles which act alike are equal.
    pub(crate) fn edited(self, edit: impl FnOnce(&mut Properties)) -> Self {
        let mut properties = match self {
            Self::With(shared) => Arc::unwrap_or_clone(shared),
            Self::Cost(cost) => Properties { cost: CostBits::new(cost.into()), ..Properties::NONE },
            ground => Properties { ground, ..Properties::NONE },
        };
        edit(&mut properties);
        let ground = std::mem::replace(&mut properties.ground, Self::Floor);
        let cost = std::mem::replace(&mut properties.cost, CostBits::PLAIN);
        let ticks = cost.get() as u32;
        match ground {
            ground if properties == Properties::NONE && cost == CostBits::PLAIN => ground,
            Self::Floor if properties == Properties::NONE && f64::from(ticks) == cost.get() => Self::Cost(ticks),
            ground => Self::With(Arc::new(Properties { ground, cost, ..properties })),
        }
    }
}
