//! A program written against 0.2 that names what it added to the API, with the types. Add to it; never edit what is here.
#![cfg(feature = "render")]

use mazewise::render::Picture;
use mazewise::*;

#[test]
fn tiles_and_counters() -> Result<(), Error> {
    let floor = || Tile::Floor;
    let tiles = [
        floor().cost(2).enter([Action::Down]).leave([Action::Up]).fence([Action::Left]),
        floor().ice().trap_until(1).trap_from(9),
        floor().conveyor(Action::Up).fire(),
        floor().link("stairs"),
        floor().link("stairs").crumble(),
        floor().to([0, 0]).needs("coins", Need::AtLeast(1)),
        floor().set("coins", 1).add("coins", -1).toggle("coins").once(),
        floor().block().plate("weight"),
    ];
    let _: &Tile = tiles[0].ground();
    let builder = MazeBuilder::new(3, 8)?.tiles((0..).zip(tiles).map(|(column, tile)| ([2, column], tile)));
    let builder = builder.start([0, 0]).goal([0, 1]).change_tiles([([0, 7], Tile::ice)]).consume_named_keys([""; 0]);
    let builder = builder.waiting(true).slides(Slides::Instant).pace(1).fire_every(9).turning_ticks(1);
    let builder = builder.facing(Action::Right).counter("coins", Counter::new(0).min(0).max(5).fades(false).pace(1));
    let maze = builder.needs("coins", Need::Between(0, 5)).needs("weight", Need::All).build()?;

    let trace = maze.replay(maze.solve()?.route().unwrap())?;
    let visit: &Visit = &trace.path()[1];
    let _: (Cell, Time, usize, Option<Action>) = (visit.cell, visit.time, visit.step, trace.steps()[0].facing);
    let held: Vec<(&str, u64)> = trace.counters(0).chain(trace.keys(0)).collect();
    assert_eq!(held, [("coins", 0), ("weight", 1)]);
    Ok(())
}

#[test]
fn costs_and_fields() -> Result<(), Error> {
    let builder = MazeBuilder::new(1, 3)?.costs([[1.0, 0.5, 2.0]])?.tile([0, 0], Tile::Floor.cost_f64(1.5));
    let maze = builder.start([0, 0]).goal([0, 2]).build()?;
    let mut solver = Solver::new(&maze);
    let field: ToGo = solver.to_go()?;
    let _: (Option<Time>, Option<Limit>, Solution) = (field.get([0, 0]), field.limit(), field.solve([0, 1])?);
    assert_eq!((field.to_vec(), field.action([0, 0])), (vec![2.5, 2.0, 0.0], Some(Action::Right)));
    let earliest: Earliest = solver.earliest_from([[0, 0], [0, 2]])?;
    let _: (Maze, Result<Maze, Limit>) = (maze.beside([0, 2])?, solver.toward([0, 2])?);
    let _: [Picture; 2] = [Picture::to_go(&field), Picture::range(&maze, &earliest).language(Language::Chinese)];
    Ok(())
}

#[test]
fn reading_and_checking() -> Result<(), Error> {
    let _ = (Loader::new().rules("game.toml").level("first").art(true).invert(true), Loader::levels_in("levels"));
    let loader = Loader::new().radius(0.0).start(Position::Named("S".into())).goal(Position::Cell([0, 5].into()));
    let loaded = loader.read(&b"map = '.AaSAT'\nconsume_keys = true\nexpect.time = [9, 9]"[..])?;
    let frame: &Frame = &loaded.frame;
    assert_eq!(frame.cell_at(frame.centre([0, 1])), Some([0, 1].into()));
    let _: (Position, Option<Vec<Error>>) = (Position::Xy([0.0; 2]), loaded.idle_entries);

    let mut solver = Solver::new(&loaded.maze);
    let _: Option<Reason> = solver.quick_reason()?;
    let report = solver.check(Strictness::Hard)?;
    assert!(report.failed() && report.has_quickest_softlock() && report.has_every_softlock() && !report.eased());
    let (finding, _): (&Finding, &[Finding]) = (&report.unmet()[0], report.warnings());
    let _: (&str, Option<Cell>, &Option<Route>) = (finding.kind, finding.cell, &finding.route);
    let _ = (Picture::finding(&loaded.maze, finding)?, Picture::softlocks(&loaded.maze, report.softlocks())?);
    let _: [String; 2] = "".parse::<Maze>().unwrap_err().in_language(Language::English);
    Ok(())
}
