//! A picture as one HTML file that replays the route offline.
//!
//! The page is given the scene and the words of every language, so its script only paints, and knows no rule.

mod column;
mod counting;
mod data;
mod style;
mod table;

use super::file::Most;
use super::picture::Picture;
use super::strings::markup_text;
use mazewise_core::error::Error;
use mazewise_core::language::{Language, Message};

const MOST: Most = Most { what: "a page", cells: 25_000_000, steps: 5_000_000, instead: ".png" };

/// Each comes after those that it imports, so joined without their imports they are one module.
const MODULES: [&str; 14] = [
    include_str!("script/column.js"),
    include_str!("script/model.js"),
    include_str!("script/words.js"),
    include_str!("script/looks.js"),
    include_str!("script/camera.js"),
    include_str!("script/brush.js"),
    include_str!("script/bitmap.js"),
    include_str!("script/ground.js"),
    include_str!("script/route.js"),
    include_str!("script/figures.js"),
    include_str!("script/elements.js"),
    include_str!("script/panel.js"),
    include_str!("script/events.js"),
    include_str!("script/main.js"),
];

impl Picture {
    /// A page that replays the route, in one file that needs no network. Fails past 25 million cells (5000×5000)
    /// or 5 million steps.
    pub fn html(&self) -> Result<String, Error> {
        MOST.check(self)?;
        let after_imports = |module: &'static str| module.rsplit_once(r#".js";"#).map_or(module, |(_, rest)| rest);
        Ok(format!(
            include_str!("page.html"),
            title = markup_text(if self.title.is_empty() { "mazewise" } else { &self.title }),
            inks = style::ink_variables(),
            // Only the script can choose a language.
            no_script = Language::ALL.map(|language| Message::new("page-no-script").text(language)).join(" "),
            style = include_str!("page.css"),
            // Without a `<`, no name can end the element that holds it.
            data = data::all(self).to_string().replace('<', "\\u003c"),
            script = MODULES.map(after_imports).concat(),
        ))
    }
}
