//! A picture as text: the map, a legend and the timeline, or the frames of an animation.

mod board;
mod glyphs;

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use self::board::{Board, View};
use self::glyphs::Glyphs;
use super::picture::Picture;
use super::scene::cells::Cells;
use super::scene::panel::Panel;
use super::scene::sign::Sign;
use super::scene::{legend, moments};
use super::strings::shortened;
use mazewise_core::language::{Language, Message};

/// What text is drawn for: the room that it has, and whether it may use colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Screen {
    size: Option<(usize, usize)>,
    colour: bool,
}

impl Screen {
    /// Plain text, with room for every event and for a map of 2000×2000.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fits the map to this many characters and lines, and leaves out the middle of a long timeline.
    pub fn size(self, rows: usize, columns: usize) -> Self {
        Self { size: Some((columns, rows)), ..self }
    }

    /// Whether to add colour, as ANSI escape codes.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// The rows and columns of cells that fit beside the rulers and `other_lines` of words.
    fn room(self, other_lines: usize) -> (u32, u32) {
        let fit = |room: usize| room.clamp(4, 2000) as u32;
        let (columns, rows) = self.size.unwrap_or((usize::MAX, usize::MAX));
        (fit(rows.saturating_sub(other_lines + 1)), fit(columns.saturating_sub(8) / 2))
    }

    fn line_length(self) -> usize {
        self.size.map_or(100, |(columns, _)| columns.clamp(20, 100))
    }

    fn bold(self, text: &str) -> String {
        if self.colour { format!("\x1b[1m{text}\x1b[0m") } else { text.into() }
    }
}

/// A timeline on a screen of known size has at most this many events.
const MOST_EVENTS: usize = 40;
const MOST_FRAMES: usize = 2000;

impl Picture {
    /// The map and route, a legend and the timeline. A map too large for `screen` is scaled, with a word on it.
    pub fn text(&self, screen: Screen) -> String {
        let glyphs = Glyphs::new(&self.maze, screen.colour);
        let view = View::whole(self.view(), screen.room(2));
        let mut text = self.heading(screen);
        text += "\n";
        let cells = Cells::new(self);
        let board = Board::still(self, &cells, view, &glyphs);
        text += &board.text();
        if let [rows, columns] = view.scale
            && view.scale != [1, 1]
        {
            text += &Message::new("text-scaled").with("rows", rows).with("columns", columns).text(self.spoken());
            text += "\n";
        }
        text += "\n";
        text += &legend_text(&legend::entries(self, &cells), screen, &glyphs, &board, self.spoken());
        if !self.events().is_empty() {
            text += "\n";
            text += &self.timeline(screen);
        }
        text
    }

    /// The frames of an animation, at most 2000. Each has the same number of lines, which fit `screen`: a larger
    /// map is cropped around the walker, with a word on it. Without a route there are no frames.
    pub fn text_frames(&self, screen: Screen) -> impl Iterator<Item = String> {
        let glyphs = Glyphs::new(&self.maze, screen.colour);
        let cells = Cells::new(self);
        let panel = Panel::new(self);
        moments::sampled(moments::all(self), MOST_FRAMES).into_iter().map(move |moment| {
            let view = View::around(&self.maze, screen.room(4), self.path()[moment.visit].cell);
            let board = Board::frame(self, &cells, view, &glyphs, moment).text();
            let cropped = if view.is_whole(&self.maze) {
                String::new()
            } else {
                Message::new("text-cropped").text(self.spoken())
            };
            let [status, latest] =
                panel.commentary(moment, self.spoken()).map(|line| shortened(&line, screen.line_length() - 1));
            format!("{board}{cropped}\n{}\n{latest}\n", screen.bold(&status))
        })
    }

    fn heading(&self, screen: Screen) -> String {
        let title = if self.title.is_empty() { String::new() } else { screen.bold(&self.title) + "\n" };
        format!("{title}{}\n", self.caption().text(self.spoken()))
    }

    fn spoken(&self) -> Language {
        self.language.unwrap_or_default()
    }

    fn timeline(&self, screen: Screen) -> String {
        let events = self.events();
        let left_out = if screen.size.is_some() { events.len().saturating_sub(MOST_EVENTS) } else { 0 };
        let (early, late) = events.split_at((events.len() - left_out) / 2);
        let rows: Vec<_> = (early.iter().chain(&late[left_out..]))
            .map(|event| {
                (
                    event.time.to_string(),
                    self.maze.told_cell_name(event.cell).text(self.spoken()),
                    Message::from(event).text(self.spoken()),
                )
            })
            .collect();
        let times = rows.iter().map(|(time, ..)| time.len()).fold(4, usize::max);
        let cells = rows.iter().map(|(_, cell, _)| cell.len()).fold(4, usize::max);
        let [time, cell, walker] =
            ["field-time", "field-cell", "walker"].map(|id| Message::new(id).text(self.spoken()));
        let [before, after] =
            [(times, &time), (cells, &cell)].map(|(room, word)| " ".repeat(room.saturating_sub(word.width())));
        let mut text = screen.bold(&format!("{before}{time}  {cell}{after}  {walker}")) + "\n";
        for (nth, (time, cell, event)) in rows.iter().enumerate() {
            if nth == early.len() && left_out > 0 {
                let more = Message::new("text-more").with("count", left_out as u64).text(self.spoken());
                let _ = writeln!(text, "{:>times$}  {more}", "…");
            }
            let _ = writeln!(text, "{time:>times$}  {cell:cells$}  {event}");
        }
        text
    }
}

/// The entries that `board` shows, in lines that fit `screen`.
fn legend_text(
    entries: &[legend::LegendItem],
    screen: Screen,
    glyphs: &Glyphs,
    board: &Board,
    language: Language,
) -> String {
    let mut text = String::new();
    let mut used = 0;
    for entry in entries.iter().filter(|entry| entry.sign == Sign::Lost || board.shows(entry.sign)) {
        let sample = glyphs.sample(entry.sign);
        let label = shortened(&entry.label.text(language), 40);
        let length = sample.len() + 1 + label.width();
        let gap = match used {
            0 => "",
            _ if used + 3 + length > screen.line_length() => "\n",
            _ => "   ",
        };
        used = length + if gap == "\n" { 0 } else { used + gap.len() };
        let _ = write!(text, "{gap}{} {label}", glyphs.painted(entry.sign, &sample));
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use mazewise_core::maze::Maze;

    fn frames(maze: &str, screen: Screen) -> Vec<String> {
        let maze: Maze = maze.parse().unwrap();
        Picture::new(&maze, &maze.solve().unwrap()).unwrap().text_frames(screen).collect()
    }

    #[test]
    fn pickups_vanish_doors_open_and_hazards_move() {
        let level = "map = \"SaAT\\n~###\"\nlegend.'~' = { pulse = [1, 0] }\npatrol = [{ path = [[1, 2], [1, 3]] }]";
        let maps: Vec<_> = frames(level, Screen::new())
            .iter()
            .map(|it| it.lines().skip(1).take(2).collect::<Vec<_>>().join("/"))
            .collect();
        assert_eq!(
            maps,
            ["0 @@a A T/1 ~ ##p ##", "0 S>@@A T/1 . ####p", "0 S>> @@T/1 ~ ##p ##", "0 S>> > @@/1 . ####p"]
        );
    }

    #[test]
    fn blocks_move_gates_open_floors_crumble_and_fire_spreads() {
        let level = "map = \".Kp#\\n#=GT\\n####\\n*..#\"\nstart = [0, 0]\nturning.ticks = 1\nfire_every = 2\n[legend]\n\
            '='.crumble = true\nK.block = true\np.plate = 'w'\nG.needs.w = 1\n'*'.fire = true";
        let frames = frames(level, Screen::new());
        let rows =
            |time: usize| Vec::from_iter([1, 2, 4].map(|row| frames[time].lines().nth(row).unwrap()[2..].to_owned()));
        assert_eq!(rows(0), ["@@{}Pw##", "##, [wT", "WW. . ##"]);
        assert_eq!(rows(2), ["S>@v{}##", "##, . T", "WWW . ##"]);
        assert_eq!(rows(5), ["S>v {}##", "##;>@>T", "WWW W ##"]);
        assert!(frames[2].contains("facing down   w 1"), "{}", frames[2]);
    }

    #[test]
    fn frames_fit_the_screen_and_follow_the_walker() {
        let dots = ".".repeat(59);
        let frames =
            frames(&format!("S{dots}\n{}{dots}T", format!(".{dots}\n").repeat(40)), Screen::new().size(20, 40));
        assert_eq!(frames.len(), 101);
        for frame in frames {
            assert!(frame.contains("@@") && frame.contains("Cropped"), "{frame}");
            assert!(frame.lines().count() == 19 && frame.lines().all(|line| line.chars().count() < 40), "{frame}");
        }
    }
}
