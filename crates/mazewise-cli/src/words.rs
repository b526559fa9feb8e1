//! The language of what the program says to people. JSON, and what a judge reads, never depend on it.

use std::sync::OnceLock;

use mazewise::Language;
pub use mazewise_core::language::Message;

static CHOSEN: OnceLock<Language> = OnceLock::new();
static SYSTEM: OnceLock<Language> = OnceLock::new();

pub fn parse_language(tag: &str) -> Result<Language, &'static str> {
    Language::of(tag).ok_or("use en or zh")
}

pub fn choose(language: Language) {
    CHOSEN.get_or_init(|| language);
}

/// What `--lang` said.
pub fn chosen() -> Option<Language> {
    CHOSEN.get().copied()
}

/// The language if it has been settled, which takes no memory to tell.
#[cfg(target_os = "linux")]
pub fn settled() -> Option<Language> {
    chosen().or(SYSTEM.get().copied())
}

pub fn language() -> Language {
    let of_system = || sys_locale::get_locale().and_then(|tag| Language::of(&tag)).unwrap_or_default();
    chosen().unwrap_or_else(|| *SYSTEM.get_or_init(of_system))
}

pub fn said(message: impl Into<Message>) -> String {
    message.into().text(language())
}

/// An entry of the library's word tables as a sentence, with values for its blanks.
macro_rules! say {
    ($($entry:tt)*) => {
        $crate::words::said(message!($($entry)*))
    };
}
