//! A picture as one HTML file that replays the route offline, or as the page on which `mazewise play` is played.
//!
//! The page is given the scene and the words of every language, so its script only paints, and knows no rule.

mod column;
mod counting;
mod data;
mod style;
mod table;

use self::data::Page;
use super::file::Most;
use super::picture::Picture;
use super::strings::{markup_text, png_of};
use mazewise_core::error::Error;
use mazewise_core::language::{Language, Message};

const MOST: Most = Most { what: "draw-page", cells: 25_000_000, steps: 5_000_000, fix: "draw-fix-page" };

/// Each comes after those that it imports, so joined without their imports they are one module.
const MODULES: [&str; 15] = [
    include_str!("script/column.js"),
    include_str!("script/model.js"),
    include_str!("script/words.js"),
    include_str!("script/looks.js"),
    include_str!("script/camera.js"),
    include_str!("script/gestures.js"),
    include_str!("script/brush.js"),
    include_str!("script/bitmap.js"),
    include_str!("script/ground.js"),
    include_str!("script/route.js"),
    include_str!("script/figures.js"),
    include_str!("script/elements.js"),
    include_str!("script/panel.js"),
    include_str!("script/events.js"),
    include_str!("script/stage.js"),
];

const PLAY_MODULES: [&str; 6] = [
    include_str!("script/server.js"),
    include_str!("script/notices.js"),
    include_str!("script/outlook.js"),
    include_str!("script/review.js"),
    include_str!("script/moves.js"),
    include_str!("script/play.js"),
];

impl Picture {
    /// A page that replays the route, in one file that needs no network. Fails past 25 million cells (5000×5000)
    /// or 5 million steps.
    pub fn html(&self) -> Result<String, Error> {
        self.page(Page::Replay)
    }

    /// A page that asks its server for the [scene](Self::scene) after each move.
    #[doc(hidden)]
    pub fn play_html(&self) -> Result<String, Error> {
        self.page(Page::Play)
    }

    /// All that such a page draws, but for the [art](Self::art).
    #[doc(hidden)]
    pub fn scene(&self) -> Result<serde_json::Value, Error> {
        MOST.check(self).map(|()| data::all(self, Page::Play))
    }

    /// Whether it has [art](Self::art).
    #[doc(hidden)]
    pub fn has_art(&self) -> bool {
        self.maze.metadata().backdrop.is_some()
    }

    /// The game's own picture of the map, as a PNG.
    #[doc(hidden)]
    pub fn art(&self) -> Option<Vec<u8>> {
        self.maze.metadata().backdrop.as_deref().map(png_of)
    }

    fn page(&self, page: Page) -> Result<String, Error> {
        MOST.check(self)?;
        let (controls, panel, own_style, own_modules, server): (_, _, _, &[_], _) = match page {
            Page::Replay => (include_str!("replay.html"), "", "", &[include_str!("script/replay.js")], "'none'"),
            Page::Play => (
                include_str!("play.html"),
                include_str!("review.html"),
                include_str!("play.css"),
                &PLAY_MODULES,
                "'self'",
            ),
        };
        let after_imports = |module: &&'static str| module.rsplit_once(r#".js";"#).map_or(*module, |(_, rest)| rest);
        Ok(format!(
            include_str!("page.html"),
            title = markup_text(if self.title.is_empty() { "mazewise" } else { &self.title }),
            inks = style::ink_variables(),
            // Only the script can choose a language.
            no_script = Language::ALL.map(|language| Message::new("page-no-script").text(language)).join(" "),
            style = [include_str!("page.css"), own_style].concat(),
            // Without a `<`, no name can end the element that holds it.
            data = data::all(self, page).to_string().replace('<', "\\u003c"),
            script = String::from_iter(MODULES.iter().chain(own_modules).map(after_imports)),
            controls = controls,
            panel = panel,
            server = server,
            art = if page == Page::Play { " 'self'" } else { "" },
        ))
    }
}
