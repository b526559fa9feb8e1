//! What lies over the map, from the bottom up: tiles, tracks, the route, the ends, patrols and the walker.

use super::figure::{
    Badge, BodyFrame, Figure, FigureLayer, FigurePen, FigureRole, Length, MOST_LANDMARKS, Shown, Stroke, ZoomPaint,
    are_neighbours,
};
use super::icons::Icon;
use super::line::{RouteLine, centre};
use super::look::Level;
use super::moments::Moment;
use super::sign::Sign;
use super::{shading, story};
use crate::ink::{Ink, Paint};
use crate::mark::Point;
use crate::picture::Picture;
use mazewise_core::action::{Action, Directions};
use mazewise_core::grid::{Area, Cell};
use mazewise_core::maze::{Maze, Motion, Tile};
use mazewise_core::route::EventKind;
use mazewise_core::route::facts::Fact;
use mazewise_core::rules::Gait;

/// More waits than this are left at their true size.
const MOST_LARGE_WAITS: usize = 150;

pub(super) fn all<'a>(picture: &'a Picture, line: &RouteLine) -> Vec<FigureLayer<'a>> {
    let maze = &picture.maze;
    let patrols = &maze.settings().patrols;
    let mut layers = Vec::new();
    let mut add = |shown, figure| layers.push(FigureLayer { shown, figure });

    add(Shown::Always, Figure::Tiles(Level::Under));
    for arrows in sparse_arrows(picture) {
        add(Shown::Always, arrows);
    }
    for track in tracks(patrols) {
        add(Shown::Always, track);
    }
    add(Shown::Near, patrolled_cells(patrols));
    for body in bodies(picture) {
        add(Shown::Still, body);
    }
    for figure in landings(maze) {
        add(Shown::Always, figure);
    }
    let pieces = story::pieces(picture);
    let moved =
        pieces.iter().flat_map(|kind| &kind.1).filter(|piece| piece.0.len() > 1).filter_map(|piece| piece.last_cell());
    add(
        Shown::Still,
        Figure::Stamps { sprite: sprite(Icon::MovedBlock, Length::CELL), centres: moved.map(centre).collect() },
    );
    if line.points.len() > 1 {
        for figure in jumps(picture, line) {
            add(Shown::Always, figure);
        }
        add(Shown::Always, route(picture, line));
    }
    add(Shown::Still, waits(picture, line));
    add(Shown::Always, Figure::Tiles(Level::Over));
    add(Shown::Always, landmarks(Sign::Target, &picture.targets()));
    add(Shown::Always, landmarks(Sign::Goal, maze.goals()));
    add(Shown::Always, landmarks(Sign::Start, maze.starts()));
    for (sign, pieces) in pieces {
        add(Shown::Always, Figure::Pieces { sprite: landmark(sign, pieces.len()), pieces });
    }
    add(Shown::Always, Figure::Movers { sprite: landmark(Sign::Patrol, patrols.len()), cycles: patrols });
    if let Some(stuck) = picture.stuck_area() {
        add(Shown::Always, landmarks(Sign::Lost, &stuck.lost));
    }
    for figure in fault(picture, line) {
        add(Shown::Always, figure);
    }
    if !picture.steps().is_empty() {
        add(Shown::Always, walker(picture));
    }
    layers
}

fn sprite(icon: impl Into<Icon>, side: Length) -> Badge {
    Badge { frame: None, icons: vec![icon.into()], side }
}

/// The sprite for one of `count` things.
fn landmark(sign: Sign, count: usize) -> Badge {
    sprite(sign, if count <= MOST_LANDMARKS { Length::LANDMARK } else { Length { cells: 1.0, pixels: 5.0 } })
}

fn landmarks(sign: Sign, cells: &[Cell]) -> Figure<'static> {
    Figure::Stamps { sprite: landmark(sign, cells.len()), centres: cells.iter().copied().map(centre).collect() }
}

/// A pen whose width and dashes are in pixels.
fn thin_pen(paint: impl Into<Paint>, width: f32, dash: f32) -> FigurePen {
    FigurePen { paint: ZoomPaint::even(paint), width: Length::pixels(width), dash: Length::pixels(dash) }
}

fn body(size: u32, fill: Option<Paint>, pen: FigurePen) -> BodyFrame {
    let (before, after) = Area::reach(size);
    BodyFrame { reach: [before, after].map(|cells| 0.45 + cells as f32), fill, pen }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// The arrows of some evenly spaced cells of a field, large enough to see where cells are tiny.
fn sparse_arrows(picture: &Picture) -> Vec<Figure<'static>> {
    const ACROSS: u32 = 28;
    let maze = &picture.maze;
    let gap = maze.rows().max(maze.columns()) / ACROSS;
    let Some((field, _)) = picture.field().filter(|_| gap > 2) else { return Vec::new() };
    let spaced = |count: u32| ((gap / 2).min(count / 2)..count).step_by(gap as usize);
    let cells = spaced(maze.rows()).flat_map(|row| spaced(maze.columns()).map(move |column| Cell::new(row, column)));
    let figure = |action| {
        let centres = cells.clone().filter(|&cell| field.action(cell) == Some(action)).map(centre).collect();
        Figure::Stamps { sprite: sprite(shading::arrow(action), Length { cells: 1.0, pixels: 40.0 }), centres }
    };
    maze.settings().diagonals.moves().iter().copied().map(figure).collect()
}

/// A band where a patrol walks, and a dashed line where it jumps.
fn tracks(patrols: &[Vec<Cell>]) -> Vec<Figure<'static>> {
    let moves = patrols.iter().flat_map(|path| path.iter().zip(path.iter().cycle().skip(1)));
    let mut walked = Vec::new();
    let mut jumped = Vec::new();
    for [from, to] in distinct(moves.map(|(&from, &to)| [from.min(to), from.max(to)])) {
        let ends = if are_neighbours(from, to) { &mut walked } else { &mut jumped };
        ends.push([centre(from), centre(to)]);
    }
    let band = FigurePen {
        paint: ZoomPaint { near: Ink::Patrol.thinned(14), far: Ink::Patrol.thinned(40) },
        // Wider than the route, so that it shows where the two share a track.
        width: Length { cells: 0.42, pixels: 1.0 },
        dash: Length::ZERO,
    };
    let mut figures = vec![Figure::Lines { pen: band, ends: walked }];
    if jumped.len() <= MOST_LANDMARKS {
        figures.push(Figure::Lines { pen: thin_pen(Ink::Patrol.thinned(60), 1.0, 4.0), ends: jumped });
    }
    figures
}

fn patrolled_cells(patrols: &[Vec<Cell>]) -> Figure<'static> {
    let centres = distinct(patrols.iter().flatten().copied()).into_iter().map(centre).collect();
    Figure::Stamps { sprite: sprite(Icon::Patrolled, Length::CELL), centres }
}

/// Where each one-way link leads, and a line to there.
fn landings(maze: &Maze) -> Vec<Figure<'static>> {
    let portals = maze.tiles().specials_that(|tile: &Tile| matches!(tile.properties().motion, Some(Motion::To(_))));
    let ends: Vec<_> = portals.map(|(cell, _)| [cell, maze.world.far_ends[&cell]].map(centre)).collect();
    let centres = ends.iter().map(|[_, landing]| *landing).collect();
    let mut figures = vec![Figure::Stamps { sprite: sprite(Icon::Landing, Length::CELL), centres }];
    if ends.len() <= MOST_LANDMARKS {
        figures.push(Figure::Lines { pen: thin_pen(Ink::Violet.thinned(50), 1.0, 4.0), ends });
    }
    figures
}

/// The place in `line` from which each link carries the walker to the next.
fn take_offs(picture: &Picture, line: &RouteLine) -> Vec<u32> {
    let visits = picture.path().iter().skip(1).zip(&line.at);
    visits.filter(|(next, _)| next.gait == Gait::Carried).map(|(_, &place)| place).collect()
}

/// Dashes over a band of floor, which shows them up against walls.
fn jumps(picture: &Picture, line: &RouteLine) -> [Figure<'static>; 2] {
    let ends =
        take_offs(picture, line).into_iter().map(|place| [place, place + 1].map(|end| line.points[end as usize]));
    let ends: Vec<_> = ends.collect();
    [thin_pen(Ink::Floor.thinned(60), 5.0, 0.0), thin_pen(Ink::Trail, 2.0, 5.0)]
        .map(|pen| Figure::Lines { pen, ends: ends.clone() })
}

/// `stretches` less the jumps from `take_offs`. Both are in order.
fn on_foot(stretches: impl IntoIterator<Item = [u32; 2]>, take_offs: &[u32]) -> Vec<[u32; 2]> {
    let mut walked = Vec::new();
    for [mut from, to] in stretches {
        let later = &take_offs[take_offs.partition_point(|&place| place < from)..];
        for &place in later.iter().take_while(|&&place| place < to) {
            walked.push([from, place]);
            from = place + 1;
        }
        walked.push([from, to]);
    }
    walked
}

/// The body at the start, if it is larger than a cell, and wherever it takes a new size.
fn bodies(picture: &Picture) -> Vec<Figure<'static>> {
    let mut figures = Vec::new();
    for event in picture.events() {
        if let &(Fact::Starts { size: size @ 2.. } | Fact::Shrinks { size }) = event.fact() {
            let frame = body(size, Some(Ink::Route.thinned(7)), thin_pen(Ink::Route, 1.5, 5.0));
            let sprite = Badge { frame: Some(frame), icons: Vec::new(), side: Length::ZERO };
            figures.push(Figure::Stamps { sprite, centres: vec![centre(event.cell)] });
        }
    }
    figures
}

/// The place in `line` where the step of this number ends.
fn step_end(picture: &Picture, line: &RouteLine, step: usize) -> u32 {
    line.at[picture.path().partition_point(|visit| visit.step <= step) - 1]
}

fn route(picture: &Picture, line: &RouteLine) -> Figure<'static> {
    let take_offs = take_offs(picture, line);
    let walked = on_foot([[0, line.points.len() as u32 - 1]], &take_offs);
    let whole = |role, paint, weight| Stroke { paint, weight, stretches: walked.clone(), role };
    let halo = Stroke {
        paint: ZoomPaint::even(Ink::Shield.thinned(50)),
        weight: 3.8,
        stretches: on_foot(shielded_stretches(picture, line), &take_offs),
        role: FigureRole::Trail,
    };
    let strokes = vec![
        whole(FigureRole::Preview, ZoomPaint { near: Ink::Trail.thinned(30), far: Ink::Trail.thinned(70) }, 0.7),
        halo,
        whole(FigureRole::Trim, ZoomPaint::even(Ink::Floor.thinned(85)), 1.5),
        whole(FigureRole::Trail, ZoomPaint::even(Ink::Trail), 1.0),
    ];
    Figure::Route { strokes, ink: Ink::Trail }
}

/// The moves that began with a shield.
fn shielded_stretches(picture: &Picture, line: &RouteLine) -> Vec<[u32; 2]> {
    let steps = picture.steps();
    let mut stretches = Vec::new();
    let mut first = 0;
    for run in steps.chunk_by(|one, next| (one.shield > 0) == (next.shield > 0)) {
        let end = first + run.len();
        let [from, to] = [first, end].map(|step| step_end(picture, line, step));
        if run[0].shield > 0 && from < to {
            stretches.push([from, to]);
        }
        first = end;
    }
    stretches
}

fn waits(picture: &Picture, line: &RouteLine) -> Figure<'static> {
    let waits = picture.events().iter().filter(|event| matches!(event.kind, EventKind::Wait | EventKind::Rest));
    let centres: Vec<Point> = waits.map(|event| line.points[step_end(picture, line, event.step) as usize]).collect();
    let side = if centres.len() <= MOST_LARGE_WAITS { Length::LANDMARK } else { Length::CELL };
    Figure::Stamps { sprite: sprite(Sign::Wait, side), centres }
}

/// Where the route fails, with the move that was refused and the body that it would have put there.
fn fault(picture: &Picture, line: &RouteLine) -> Vec<Figure<'static>> {
    let Some((cell, last)) = picture.fault().zip(picture.steps().last()) else { return Vec::new() };
    let width = Length::LANDMARK.times(0.06);
    let pen = FigurePen { paint: ZoomPaint::even(Ink::Fault), width, dash: width.times(2.0) };
    let frame = (last.size > 1).then(|| body(last.size, None, thin_pen(Ink::Fault, 2.0, 6.0)));
    vec![
        landmarks(Sign::Obstacle, picture.obstacle().as_slice()),
        Figure::Lines { pen, ends: vec![[line.points[line.points.len() - 1], centre(cell)]] },
        Figure::Stamps { sprite: Badge { frame, ..landmark(Sign::Fault, 1) }, centres: vec![centre(cell)] },
    ]
}

/// Four sprites for each size and facing: without and with a shield, each away from the fault and then on it.
fn walker(picture: &Picture) -> Figure<'_> {
    let settings = picture.maze.settings();
    let moves = if settings.turning > Some(0) { settings.diagonals.moves() } else { &[] };
    let pointer = |action: &Action| Some(Icon::Facing(Directions::of(action.parts())));
    let mut sprites = Vec::new();
    for &size in &settings.body.sizes {
        let frame = (size > 1).then(|| body(size, Some(Ink::Route.thinned(22)), thin_pen(Ink::Route, 2.0, 0.0)));
        for pointer in [None].into_iter().chain(moves.iter().map(pointer)) {
            for bubble in [None, Some(Icon::Bubble)] {
                // The walker hides the fault's own icon, so it wears a small one.
                for badge in [None, Some(Icon::FaultBadge)] {
                    let icons = [bubble, Some(Icon::Walker), pointer, badge].into_iter().flatten().collect();
                    sprites.push(Badge { frame, icons, side: Length::LANDMARK });
                }
            }
        }
    }
    let fault = picture.fault();
    let pick = move |moment: Moment| {
        let is_at_fault = fault == Some(picture.path()[moment.visit].cell);
        let pose = moment.stage * (moves.len() + 1) + moment.facing.map_or(0, |facing| facing as usize + 1);
        4 * pose + 2 * usize::from(moment.is_protected) + usize::from(is_at_fault)
    };
    Figure::Walker { sprites, pick: Box::new(pick) }
}
