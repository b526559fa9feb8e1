//! The icons of the tiles' properties.

use super::shapes::{disc, letter, lines, spikes, square, token};
use super::sign::Deal;
use crate::ink::Ink;
use crate::mark::{Mark, Outline, Point};
use mazewise_core::action::{Action, Directions};

/// `points` are drawn for rightwards, and are turned towards the sum of `ways`.
pub(super) fn turned<const N: usize>(ways: Directions, points: [Point; N]) -> [Point; N] {
    let sum = |axis: usize| ways.iter().map(|way| way.offset()[axis]).sum::<i32>() as f32;
    let (sin, cos) = sum(0).atan2(sum(1)).sin_cos();
    points.map(|[x, y]| [x * cos - y * sin, x * sin + y * cos])
}

/// One line of `points` for each of `ways`.
fn each_way<const N: usize>(ways: impl Iterator<Item = Action>, points: [Point; N]) -> Outline {
    ways.fold(Outline::new(), |outline, way| outline.lines(&turned(Directions::of([way]), points)))
}

fn chevron(tip: f32, half: f32) -> [Point; 3] {
    [[tip - 0.8 * half, -half], [tip, 0.0], [tip - 0.8 * half, half]]
}

pub(super) fn ice(ink: Ink) -> Vec<Mark> {
    vec![square(98.0, 6.0).fill(ink.thinned(28)), glints(ink)]
}

pub(super) fn glints(ink: Ink) -> Mark {
    let first = lines(&[[-34.0, -16.0], [-16.0, -34.0]]);
    first.lines(&[[10.0, 34.0], [34.0, 10.0]]).lines(&[[28.0, 36.0], [36.0, 28.0]]).stroke(ink, 4.0)
}

pub(super) fn conveyor(way: Directions) -> Vec<Mark> {
    let chevrons =
        [-14.0, 10.0, 34.0].map(|tip| each_way(way.iter(), chevron(tip, 26.0)).stroke(Ink::Faint.thinned(75), 7.0));
    [square(96.0, 6.0).fill(Ink::Faint.thinned(16))].into_iter().chain(chevrons).collect()
}

/// An arrow comes in over each edge that it may be entered by, and goes out over each that it may be left by.
pub(super) fn one_way(enter: Directions, leave: Directions) -> Vec<Mark> {
    let mut marks = vec![square(96.0, 6.0).fill(Ink::Faint.thinned(10))];
    if enter != Directions::ALL {
        let is_alone = enter.iter().count() == 1;
        let head = if is_alone { [[-34.0, -36.0], [14.0, 0.0], [-34.0, 36.0]] } else { chevron(-22.0, 26.0) };
        marks.push(each_way(enter.iter(), head).fill(Ink::Faint.thinned(65)));
    }
    if leave != Directions::ALL {
        marks.push(each_way(leave.iter(), chevron(43.0, 24.0)).stroke(Ink::Faint, 8.0));
    }
    if enter == Directions::NONE || leave == Directions::NONE {
        marks.push(square(80.0, 6.0).stroke(Ink::Faint, 6.0));
    }
    marks
}

pub(super) fn fence(edges: Directions) -> Vec<Mark> {
    vec![each_way(edges.iter(), [[50.0, -50.0], [50.0, 50.0]]).stroke(Ink::Wall, 12.0)]
}

pub(super) fn cracks(ink: Ink) -> Vec<Mark> {
    let cracks = lines(&[[-38.0, -30.0], [-14.0, -16.0], [-4.0, 6.0], [22.0, 14.0], [36.0, 38.0]])
        .lines(&[[-14.0, -16.0], [8.0, -26.0], [26.0, -40.0]])
        .lines(&[[-4.0, 6.0], [-22.0, 22.0], [-26.0, 40.0]]);
    vec![square(94.0, 10.0).fill(ink.thinned(25)), cracks.stroke(Ink::Wood.thinned(80), 4.0)]
}

pub(super) fn timed_trap(ink: Ink) -> Vec<Mark> {
    let hands = lines(&[[29.0, -38.0], [29.0, -29.0], [36.0, -25.0]]).stroke(Ink::Bright, 4.0);
    let mut marks = vec![square(92.0, 16.0).fill(ink.thinned(16)), spikes().fill(ink.thinned(75))];
    marks.extend(token(Outline::new().circle([29.0, -29.0], 16.0), ink, [hands]));
    marks
}

/// `size` is about its height over 80, and it stands on `foot`.
fn flame(size: f32, foot: Point) -> Outline {
    let at = |x: f32, y: f32| [foot[0] + size * x, foot[1] + size * y];
    lines(&[at(4.0, -78.0)])
        .bend(at(8.0, -56.0), at(20.0, -46.0))
        .bend(at(44.0, -2.0), at(0.0, 0.0))
        .bend(at(-42.0, -2.0), at(-20.0, -48.0))
        .bend(at(-16.0, -38.0), at(-10.0, -38.0))
        .bend(at(-16.0, -62.0), at(4.0, -78.0))
        .closed()
}

pub(super) fn fire(ink: Ink) -> Vec<Mark> {
    let mut marks = vec![square(98.0, 6.0).fill(ink.thinned(18))];
    marks.extend(token(flame(1.0, [0.0, 38.0]), ink, [flame(0.5, [0.0, 34.0]).fill(Ink::Charger)]));
    marks
}

/// Pale and small, since the route lies over it.
pub(super) fn burning(ink: Ink) -> Vec<Mark> {
    vec![square(98.0, 6.0).fill(ink.thinned(16)), flame(0.42, [26.0, 43.0]).fill(Ink::Trap.thinned(70))]
}

pub(super) fn block(ink: Ink) -> Vec<Mark> {
    let braces = lines(&[[-25.0, -25.0], [25.0, 25.0]]).lines(&[[-25.0, 25.0], [25.0, -25.0]]);
    token(
        square(74.0, 8.0),
        ink,
        [square(52.0, 2.0).stroke(Ink::Bright.thinned(70), 4.0), braces.stroke(Ink::Bright.thinned(70), 4.0)],
    )
}

pub(super) fn portal(ink: Ink) -> Vec<Mark> {
    token(disc(35.0), ink, [disc(21.0).stroke(Ink::Bright, 5.0), disc(8.0).fill(Ink::Bright)])
}

pub(super) fn stairs(ink: Ink, tag: &str) -> Vec<Mark> {
    let steps = [
        [-30.0, 30.0],
        [-30.0, 16.0],
        [-8.0, 16.0],
        [-8.0, 0.0],
        [12.0, 0.0],
        [12.0, -18.0],
        [30.0, -18.0],
        [30.0, 30.0],
    ];
    token(
        square(78.0, 12.0),
        ink,
        [Outline::new().polygon(&steps).fill(Ink::Bright), letter(tag, [-16.0, -17.0], 36.0, Ink::Bright)],
    )
}

/// `tag` names the counter.
pub(super) fn deal(deal: Deal, ink: Ink, tag: &str) -> Vec<Mark> {
    match deal {
        Deal::Gain => {
            // Off centre, to leave room for its label.
            let coin = |radius| Outline::new().circle([5.0, 8.0], radius);
            token(
                coin(25.0),
                ink,
                [coin(20.0).stroke(Ink::Bright.thinned(60), 3.0), letter(tag, [5.0, 6.0], 30.0, Ink::Bright)],
            )
        }
        Deal::Toll => {
            let minus = lines(&[[4.0, 30.0], [16.0, 30.0]]).stroke(ink, 5.0);
            vec![
                square(92.0, 16.0).fill(ink.thinned(18)),
                square(80.0, 12.0).dashed(ink.thinned(60), 3.0, 8.0),
                minus,
                letter(tag, [29.0, 28.0], 28.0, ink),
            ]
        }
        Deal::Lever => lever(ink, tag, -1.0),
        Deal::Plate => vec![
            square(92.0, 14.0).fill(ink.thinned(25)),
            square(88.0, 14.0).stroke(ink, 5.0),
            letter(tag, [0.0, -2.0], 40.0, ink),
        ],
        Deal::Gate => {
            let bars =
                [-20.0, 0.0, 20.0].into_iter().fold(Outline::new(), |bars, x| bars.lines(&[[x, -14.0], [x, 40.0]]));
            let frame = Outline::new().rectangle([-38.0, -16.0], [76.0, 58.0], 4.0);
            let badge = Outline::new().circle([0.0, 13.0], 17.0).fill(ink);
            token(
                frame.clone(),
                Ink::Floor,
                [frame.stroke(ink, 7.0), bars.stroke(ink, 6.0), badge, letter(tag, [0.0, 11.0], 28.0, Ink::Bright)],
            )
        }
    }
}

pub(super) fn open_gate(ink: Ink) -> Vec<Mark> {
    vec![Outline::new().rectangle([-38.0, -16.0], [76.0, 58.0], 4.0).dashed(ink, 4.0, 9.0)]
}

/// `side` is -1 for off and 1 for on.
pub(super) fn lever(ink: Ink, tag: &str, side: f32) -> Vec<Mark> {
    let knob = [22.0 * side, -26.0];
    let mut marks = token(Outline::new().circle(knob, 13.0), ink, [lines(&[[0.0, 14.0], knob]).stroke(ink, 8.0)]);
    marks.extend(token(
        Outline::new().rectangle([-30.0, 8.0], [60.0, 32.0], 10.0),
        ink,
        [letter(tag, [0.0, 22.0], 28.0, Ink::Bright)],
    ));
    marks
}
