//! Pictures of mazes and routes: text for a terminal, SVG, PNG, GIF and a replay page.
//!
//! Every format paints one scene, which is made from the replayed [`Trace`](mazewise_core::Trace), so no picture knows a
//! rule of its own.
//!
//! ```
//! # mod mazewise { pub use {mazewise_core::*, mazewise_render as render}; }
//! use mazewise::Maze;
//! use mazewise::render::{Picture, Screen};
//!
//! let maze: Maze = "S.#\n#.T".parse()?;
//! let picture = Picture::new(&maze, &maze.solve()?)?.title("A first maze");
//! assert!(picture.text(Screen::new()).contains("0 S>v ##"));
//! assert!(picture.svg()?.contains("The best route takes 3 ticks."));
//! # Ok::<(), mazewise::Error>(())
//! ```

mod animation;
mod art;
mod file;
mod font;
mod ink;
mod mark;
mod page;
mod picture;
mod raster;
mod scene;
mod strings;
mod svg;
mod text;

pub use file::FileType;
pub use picture::Picture;
pub use text::Screen;
