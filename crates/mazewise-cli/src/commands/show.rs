//! `mazewise show`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::Args;
use mazewise::render::{FileType, Picture, Screen};
use mazewise::script::{Game, Showing};
use mazewise::{Limit, Maze, Status, Strictness};

use super::verify::RouteFlags;
use crate::failure::{Exit, Failure};
use crate::goal::NearGoal;
use crate::input::{Input, Opened, check_none_given, with_deadline};
use crate::limits::{LimitFlags, stopped};
use crate::output::{note, print, stdout, write_file};
use crate::review::{plain_picture, strictness};
use crate::words::{Message, chosen, language};

/// Draw a maze and its best route: in the terminal, as a picture, or as a page that replays it
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise show maze.txt
  mazewise show level.toml --play
  mazewise show level.toml -o replay.html
  mazewise show level.toml --softlock -o stuck.gif
  mazewise show field.txt --to-go -o flow.png
  mazewise show field.txt --start 3,4 --deadline 6
  mazewise show maze.txt --route \"right*2 down\" -o mine.png")]
pub struct Show {
    /// Save as .svg, .png, .gif or .html, in place of drawing in the terminal
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Animate the route in the terminal
    #[arg(long, conflicts_with = "output")]
    play: bool,
    /// Print every cell and every event, whatever the window's size
    #[arg(long, conflicts_with_all = ["play", "output"])]
    full: bool,
    /// Draw a quickest way to get stuck, as `check` finds it, in place of the best route
    #[arg(long, conflicts_with_all = ["route", "route_file"])]
    softlock: bool,
    /// With --softlock, draw the way of this number in the list that `check` prints
    #[arg(long, value_name = "N", requires = "softlock")]
    way: Option<NonZeroUsize>,
    /// Draw the first route that breaks the level's `[expect]` table, such as one that skips a puzzle
    #[arg(long, conflicts_with_all = ["route", "route_file", "softlock", "to_go", "deadline"])]
    bypass: bool,
    /// Lay the picture over the tile images of a Tiled or LDtk map
    #[arg(long, requires = "output")]
    art: bool,
    /// With --softlock, count every soft-lock, as `check --strict` does
    #[arg(long, requires = "softlock")]
    strict: bool,
    /// With --softlock, ask the easier question of `check --eased`
    #[arg(long, requires = "softlock", conflicts_with = "strict")]
    eased: bool,
    /// Draw the time to go from each cell as a heat map, with the best first moves
    #[arg(long, conflicts_with_all = ["route", "route_file", "softlock", "play"])]
    to_go: bool,
    /// Draw the cells that can be reached by this time. With --to-go, those from which a goal can
    #[arg(long, value_name = "TIME", conflicts_with_all = ["route", "route_file", "softlock", "play", "toward"])]
    deadline: Option<f64>,
    /// The heading [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    near: NearGoal,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl Show {
    pub fn run(mut self) -> Result<Exit, Failure> {
        self.input.reading.with_art = self.art;
        let file_type = self.output.as_ref().map(FileType::of).transpose()?;
        let is_range = self.deadline.is_some() && !self.to_go;
        if !is_range {
            self.input.reading.check_one_start()?;
        }
        let (picture, limit) = match self.input.open(self.limits.with_progress())? {
            Opened::Script(game) => (self.script_picture(&game)?, None),
            Opened::Maze(loaded) => {
                if self.art && loaded.idle_entries.is_none() {
                    note(say!("use-idle-art"));
                }
                let maze = with_deadline(loaded.maze, self.deadline)?;
                match self.near.apply(&maze, &self.limits)? {
                    Ok(maze) => self.picture(&maze)?,
                    Err(limit) => (Picture::map(&maze), Some(limit)),
                }
            }
        };
        limit.map(stopped).into_iter().for_each(note);
        let exit = if limit.is_some() { Exit::Limit } else { Exit::Answered };
        let name = self.input.file.as_deref().filter(|&file| file != "-").and_then(|file| file.file_name());
        let title = self.title.clone().or_else(|| Some(name?.to_string_lossy().into_owned()));
        let picture = picture.title(&title.unwrap_or_default()).limits(self.limits.limits());
        // A page is passed on, so it follows its reader's browser unless a language is asked for.
        let spoken = if file_type == Some(FileType::Html) { chosen() } else { Some(language()) };
        let picture = spoken.into_iter().fold(picture, Picture::language);
        if let Some((path, file_type)) = self.output.as_ref().zip(file_type) {
            write_file(path, &picture.file(file_type)?)?;
            return Ok(exit);
        }
        if self.play {
            play(&picture)?;
        }
        let text = if self.full { picture.text(Screen::new().colour(has_colour())) } else { drawing(&picture) };
        print(text.trim_end())?;
        Ok(exit)
    }

    fn script_picture(&self, game: &Game) -> Result<Picture, Failure> {
        let flags = [("--to-go", self.to_go), ("--bypass", self.bypass), ("--art", self.art), ("--eased", self.eased)];
        check_none_given(&[&flags[..], &[(&*say!("use-near-flags"), self.near.is_given())]].concat())?;
        let story = match (self.route.replay(game)?, self.deadline) {
            (Some(replay), _) => game.story(Showing::Replayed(&replay)),
            (_, Some(deadline)) => game.story(Showing::Range(deadline)),
            _ if !game.has_goal() => game.story(Showing::Map),
            _ if self.softlock
                && game.solve_time()?.is_some()
                && let ways @ [_, ..] = &game.softlocks(!self.strict, self.way.map_or(1, NonZeroUsize::get))?[..] =>
            {
                game.story(Showing::Stuck(&ways[self.way_among(ways.len())?]))
            }
            _ => {
                let best = game.solve()?;
                let picture = Picture::story(game.story(Showing::Best(best.as_ref()))?);
                return Ok(if self.softlock && best.is_some() { picture.remark(self.no_softlock()) } else { picture });
            }
        };
        Ok(Picture::story(story?))
    }

    /// What to draw, and what stopped the search for it.
    fn picture(&self, maze: &Maze) -> Result<(Picture, Option<Limit>), Failure> {
        if let Some(route) = self.route.read()? {
            return Ok((Picture::route(maze, &route)?, None));
        }
        if self.softlock {
            return self.softlock_picture(maze);
        } else if self.bypass {
            return self.bypass_picture(maze);
        } else if self.to_go {
            let field = self.limits.solver(maze).to_go()?;
            return Ok((Picture::to_go(&field), field.limit()));
        } else if self.deadline.is_some() {
            let earliest = self.input.reading.earliest(&mut self.limits.solver(maze))?;
            return Ok((Picture::range(maze, &earliest), earliest.limit()));
        }
        match self.limits.solver(maze).solve() {
            Ok(solution) => {
                let limit = if let Status::Limit(limit) = solution.status() { Some(limit) } else { None };
                Ok((Picture::new(maze, &solution)?, limit))
            }
            Err(unplayable) => {
                let [cause, fix] = unplayable.in_language(language());
                note(say!("use-map-alone", cause = cause, fix = fix));
                Ok((Picture::map(maze), None))
            }
        }
    }

    fn softlock_picture(&self, maze: &Maze) -> Result<(Picture, Option<Limit>), Failure> {
        let report = self.limits.solver(maze).check(strictness(self.strict, self.eased))?;
        let mut ways = report.softlocks().to_vec();
        if !ways.is_empty() {
            let way = self.way_among(ways.len())?;
            ways.swap(0, way);
            return Ok((Picture::softlocks(maze, &ways)?, None));
        }
        let picture = plain_picture(maze, &report)?;
        let has_none = report.limit().is_none() && report.solution().status() == Status::Solved;
        Ok((if has_none { picture.remark(self.no_softlock()) } else { picture }, report.limit()))
    }

    fn way_among(&self, count: usize) -> Result<usize, Failure> {
        let way = self.way.map_or(0, |way| way.get() - 1);
        if way >= count {
            return Err(Failure::usage(
                say!("use-no-way", number = way as u64 + 1),
                say!("use-fix-no-way", count = count as u64),
            ));
        }
        Ok(way)
    }

    fn no_softlock(&self) -> Message {
        if self.strict { message!("caption-no-softlock") } else { message!("caption-no-hard-softlock") }
    }

    fn bypass_picture(&self, maze: &Maze) -> Result<(Picture, Option<Limit>), Failure> {
        let report = self.limits.solver(maze).check(Strictness::Hard)?;
        let bypass = report.unmet().iter().find(|finding| finding.kind == "must_visit");
        if let Some(finding) = bypass.or(report.unmet().first()) {
            return Ok((Picture::finding(maze, finding)?, None));
        }
        let picture = plain_picture(maze, &report)?;
        let is_met = report.limit().is_none() && report.time().is_some();
        Ok((if is_met { picture.remark(message!("caption-as-expected")) } else { picture }, report.limit()))
    }
}

/// The picture as text, with the colour and size that suit standard output. It ends with a newline.
pub fn drawing(picture: &Picture) -> String {
    picture.clone().language(language()).text(screen())
}

fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

fn screen() -> Screen {
    // A pipe has no window, so this only keeps a log readable.
    const PIPE: (u16, u16) = (408, 203);
    let (columns, rows) = terminal_size::terminal_size_of(io::stdout()).map_or(PIPE, |(wide, high)| (wide.0, high.0));
    Screen::new().size(rows.into(), columns.into()).colour(has_colour())
}

/// Draws each frame over the last. It changes no terminal mode, so an interrupt leaves nothing to undo.
fn play(picture: &Picture) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        note(say!("use-no-terminal"));
        return Ok(());
    }
    let frames = picture.text_frames(screen());
    let pause = (Duration::from_secs(20) / frames.size_hint().0.max(1) as u32).min(Duration::from_millis(220));
    let mut out = stdout();
    for frame in frames {
        write!(out, "{}", frame.replace('\n', "\x1b[K\n"))?;
        out.flush()?;
        std::thread::sleep(pause);
        write!(out, "\x1b[{}A", frame.lines().count())?;
    }
    write!(out, "\x1b[J")?;
    out.flush()
}
