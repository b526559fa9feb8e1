//! The one place where facts become sentences.
//!
//! ```text
//! Fact::Shrinks { size: 3 }  ->  Message "event-shrinks", size = 3  ->  en.ftl: shrinks to 3×3
//!                                                                   ->  zh.ftl: 缩小为 3×3
//! ```
//!
//! To add a message, give it a line in each table of `language`, and build it with `Message::new` and `Message::with`.
//! A type with one message for each of its values implements `From<&Type> for Message`, and so can be an argument
//! of other messages. `Display` is that message in English.

mod check;
mod names;
mod route;
#[cfg(test)]
mod tests;

pub use names::{action_name, direction, door, duration, key, link, move_name};
