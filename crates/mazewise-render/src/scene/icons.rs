//! The icons, each drawn around the origin in a square of side 100. Each has its own shape, so colour is never
//! the only cue.

use super::shapes::{diamond, disc, letter, lines, spikes, square, token};
use super::sign::{Deal, Sign, counter_tag};
use super::tile_icons as tiles;
use crate::ink::{Ink, Paint};
use crate::mark::{Mark, Outline};
use mazewise_core::action::{Action, Directions};
use mazewise_core::maze::Maze;

/// The tint of a cell that can be reached.
pub(crate) const REACHED: Paint = Ink::Shield.thinned(35);
pub(crate) const STUCK: Paint = Ink::Fault.thinned(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Icon {
    Sign(Sign),
    QuietPulse,
    QuietTrap,
    OpenDoor(Ink),
    /// Of the counter with this number.
    OpenGate(usize),
    PulledLever(usize),
    Conveyor(Directions),
    OneWay {
        enter: Directions,
        leave: Directions,
    },
    Fence(Directions),
    /// Where a one-way link leads.
    Landing,
    /// Where a block ends up.
    MovedBlock,
    /// A pointer on the walker, towards the sum of these.
    Facing(Directions),
    /// The arrow of a best first move, towards the sum of these.
    Way(Directions),
    /// Ice that lets a tint show through.
    Glints,
    /// A cell on a patrol's path.
    Patrolled,
    /// The walker's face, at the cell where it picks things up.
    Walker,
    /// The shield around the walker.
    Bubble,
    /// The fault's cross, small and in a corner.
    FaultBadge,
}

impl From<Sign> for Icon {
    fn from(sign: Sign) -> Self {
        Self::Sign(sign)
    }
}

impl Icon {
    /// `tags` are the locks'.
    pub(super) fn marks(self, maze: &Maze, tags: &[[String; 2]]) -> Vec<Mark> {
        match self {
            Self::Sign(sign) => sign_marks(sign, maze, tags),
            Self::QuietPulse => vec![disc(27.0).dashed(Ink::Pulse, 4.0, 10.6)],
            Self::OpenDoor(ink) => vec![doorway().dashed(ink, 4.0, 10.0)],
            Self::QuietTrap => vec![spikes().stroke(Ink::Trap.thinned(45), 3.0)],
            Self::OpenGate(counter) => tiles::open_gate(Sign::Counter(counter, Deal::Gate).ink(maze)),
            Self::PulledLever(counter) => {
                tiles::lever(Sign::Counter(counter, Deal::Lever).ink(maze), &counter_tag(maze, counter), 1.0)
            }
            Self::Conveyor(way) => tiles::conveyor(way),
            Self::OneWay { enter, leave } => tiles::one_way(enter, leave),
            Self::Fence(edges) => tiles::fence(edges),
            Self::Landing => vec![disc(36.0).dashed(Ink::Violet, 5.0, 11.3)],
            Self::MovedBlock => {
                vec![square(76.0, 8.0).fill(Ink::Wood.thinned(25)), square(76.0, 8.0).dashed(Ink::Wood, 5.0, 11.0)]
            }
            Self::Facing(way) => token(
                Outline::new().polygon(&tiles::turned(way, [[58.0, 0.0], [36.0, 17.0], [36.0, -17.0]])),
                Ink::Text,
                [],
            ),
            Self::Way(way) => vec![way_arrow(way)],
            Self::Glints => vec![tiles::glints(Ink::Bright)],
            Self::Patrolled => vec![diamond(12.0).fill(Ink::Patrol.thinned(75))],
            Self::Walker => {
                let eyes = lines(&[[-12.0, -11.0], [-12.0, -2.0]]).lines(&[[12.0, -11.0], [12.0, -2.0]]);
                let smile = lines(&[[-10.0, 14.0]]).bend([0.0, 22.0], [10.0, 14.0]);
                token(square(72.0, 28.0), Ink::Route, [eyes.stroke(Ink::Bright, 10.0), smile.stroke(Ink::Bright, 5.0)])
            }
            Self::Bubble => vec![disc(58.0).fill(Ink::Shield.thinned(35)), disc(58.0).stroke(Ink::Shield, 7.0)],
            Self::FaultBadge => {
                let cross = lines(&[[28.0, -44.0], [44.0, -28.0]]).lines(&[[28.0, -28.0], [44.0, -44.0]]);
                token(Outline::new().circle([36.0, -36.0], 21.0), Ink::Fault, [cross.stroke(Ink::Bright, 6.0)])
            }
        }
    }
}

fn arrow() -> [Mark; 2] {
    let head = Outline::new().polygon(&[[-8.0, -23.0], [28.0, 0.0], [-8.0, 23.0]]);
    [lines(&[[-40.0, 0.0], [40.0, 0.0]]).stroke(Ink::Trail, 15.0), head.fill(Ink::Trail)]
}

fn way_arrow(way: Directions) -> Mark {
    let shaft = lines(&tiles::turned(way, [[-17.0, 0.0], [17.0, 0.0]]));
    shaft.lines(&tiles::turned(way, [[4.0, -12.0], [17.0, 0.0], [4.0, 12.0]])).stroke(Ink::Text.thinned(75), 6.0)
}

fn doorway() -> Outline {
    let left = lines(&[[38.0, -8.0], [38.0, 44.0], [-38.0, 44.0], [-38.0, -8.0]]);
    left.bend([-38.0, -44.0], [0.0, -44.0]).bend([38.0, -44.0], [38.0, -8.0]).closed()
}

fn sign_marks(sign: Sign, maze: &Maze, tags: &[[String; 2]]) -> Vec<Mark> {
    let ink = sign.ink(maze);
    match sign {
        Sign::Start => token(disc(33.0), Ink::Floor, [disc(30.0).stroke(ink, 8.0), letter("S", [0.0; 2], 40.0, ink)]),
        Sign::Goal => {
            let flag = Outline::new().polygon(&[[-14.0, -23.0], [24.0, -9.0], [-14.0, 6.0]]).fill(Ink::Bright);
            token(square(74.0, 22.0), ink, [lines(&[[-14.0, -22.0], [-14.0, 23.0]]).stroke(Ink::Bright, 6.0), flag])
        }
        Sign::Route => arrow().into(),
        Sign::Shielded => {
            let halo = lines(&[[-22.0, 0.0], [22.0, 0.0]]).stroke(ink.thinned(50), 58.0);
            vec![halo, lines(&[[-28.0, 0.0], [28.0, 0.0]]).stroke(Ink::Trail, 15.0)]
        }
        Sign::Wait => {
            let bars = lines(&[[-7.5, -9.0], [-7.5, 9.0]]).lines(&[[7.5, -9.0], [7.5, 9.0]]);
            token(disc(25.0), ink, [bars.stroke(Ink::Bright, 8.0)])
        }
        Sign::Body => vec![square(84.0, 18.0).fill(ink.thinned(10)), square(84.0, 18.0).dashed(ink, 7.0, 15.0)],
        Sign::Fault => {
            let cross = lines(&[[-13.0, -13.0], [13.0, 13.0]]).lines(&[[-13.0, 13.0], [13.0, -13.0]]);
            token(disc(32.0), ink, [cross.stroke(Ink::Bright, 9.0)])
        }
        Sign::Obstacle => vec![square(92.0, 18.0).fill(ink.thinned(45)), square(92.0, 18.0).stroke(ink, 12.0)],
        Sign::Reached => vec![square(90.0, 12.0).fill(REACHED), disc(7.0).fill(Ink::Route)],
        Sign::Stuck => vec![square(90.0, 12.0).fill(STUCK)],
        Sign::Target => vec![square(56.0, 12.0).stroke(ink.thinned(70), 8.0), disc(10.0).fill(ink.thinned(70))],
        Sign::Lost => {
            let slash = lines(&[[-33.0, 33.0], [33.0, -33.0]]);
            vec![disc(47.0).stroke(ink, 8.0), slash.stroke(ink.thinned(80), 6.0)]
        }
        Sign::Heat(_) => vec![square(90.0, 12.0).fill(ink.thinned(50)), way_arrow(Directions::of([Action::Right]))],
        Sign::Floor => Vec::new(),
        Sign::Wall => vec![square(90.0, 22.0).fill(ink)],
        Sign::Cost => vec![square(90.0, 12.0).fill(ink.thinned(35)), letter("×n", [0.0; 2], 105.0, Ink::Text)],
        Sign::Trap => vec![square(92.0, 16.0).fill(ink.thinned(16)), spikes().fill(ink)],
        Sign::Timed => tiles::timed_trap(ink),
        Sign::Fire => tiles::fire(ink),
        Sign::Burning => tiles::burning(ink),
        Sign::Ice => tiles::ice(ink),
        Sign::Conveyor => tiles::conveyor(Directions::of([Action::Right])),
        Sign::OneWay => tiles::one_way(Directions::of([Action::Down]), Directions::ALL),
        Sign::Fence => tiles::fence(Directions::of([Action::Down, Action::Right])),
        Sign::Crumble => tiles::cracks(ink),
        Sign::Hole => vec![square(88.0, 26.0).fill(ink.thinned(45)), square(60.0, 22.0).fill(ink.thinned(70))],
        Sign::Block => tiles::block(ink),
        Sign::Portal => tiles::portal(ink),
        Sign::Turn => {
            let bend = lines(&[[-22.0, 32.0], [-22.0, 10.0]]).bend([-22.0, -14.0], [6.0, -14.0]).stroke(ink, 13.0);
            vec![bend, Outline::new().polygon(&[[4.0, -36.0], [36.0, -14.0], [4.0, 8.0]]).fill(ink)]
        }
        Sign::Link(number) => tiles::stairs(ink, &(number + 1).to_string()),
        Sign::Counter(number, deal) => tiles::deal(deal, ink, &counter_tag(maze, number)),
        Sign::Pulse => {
            let rings = [disc(33.0).stroke(ink.thinned(60), 5.0), disc(21.0).stroke(ink, 6.0), disc(10.0).fill(ink)];
            [square(92.0, 16.0).fill(ink.thinned(20))].into_iter().chain(rings).collect()
        }
        Sign::Patrol => {
            let body = diamond(41.0);
            let eye = lines(&[[-23.0, 0.0]]).bend([0.0, -27.0], [23.0, 0.0]).bend([0.0, 27.0], [-23.0, 0.0]).closed();
            token(body, ink, [eye.fill(Ink::Bright), disc(8.0).fill(ink)])
        }
        Sign::Shield => {
            let crest = (lines(&[[-28.0, 0.0], [-28.0, -25.0], [0.0, -35.0], [28.0, -25.0], [28.0, 0.0]]))
                .bend([28.0, 24.0], [0.0, 37.0])
                .bend([-28.0, 24.0], [-28.0, 0.0])
                .closed();
            let tick = lines(&[[-12.0, -1.0], [-3.0, 9.0], [13.0, -11.0]]).stroke(Ink::Dark, 6.5);
            token(crest.clone(), ink, [crest.stroke(Ink::Route, 4.0), tick])
        }
        Sign::Charger => {
            let bolt = [[7.0, -24.0], [-15.0, 4.0], [-2.0, 4.0], [-7.0, 24.0], [15.0, -5.0], [2.0, -5.0]];
            token(disc(33.0), ink, [Outline::new().polygon(&bolt).fill(Ink::Dark)])
        }
        Sign::Key(lock) => {
            let blade = (Outline::new().circle([-17.0, 0.0], 27.0).rectangle([0.0, -7.0], [46.0, 13.0], 4.0))
                .rectangle([20.0, 0.0], [9.0, 19.0], 3.0)
                .rectangle([35.0, 0.0], [9.0, 24.0], 3.0);
            token(blade, ink, [letter(&tags[lock][0], [-17.0, -2.0], 38.0, Ink::Bright)])
        }
        Sign::Thing(_, tag) => {
            token(disc(34.0), ink, [letter(&char::from(tag).to_string(), [0.0; 2], 44.0, Ink::Bright)])
        }
        Sign::Door(lock) => token(doorway(), ink, [letter(&tags[lock][1], [0.0, 4.0], 50.0, Ink::Bright)]),
    }
}
