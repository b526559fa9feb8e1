//! The languages and their tables, which are in [Fluent](https://projectfluent.org) syntax.

#[macro_use]
mod message;

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::Entry;

pub use self::message::Message;
pub use self::message::{Argument, printable};

/// A language for text that people read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// What `Display` always gives.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

type Bundle = FluentBundle<FluentResource>;

impl Language {
    /// The first is for a reader who asks for none of them.
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// The language of a tag or a locale, such as `zh-CN` or `en_GB.UTF-8`, if there is a table for it.
    pub fn of(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    /// Its BCP 47 tag.
    #[doc(hidden)]
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    pub(crate) fn source(self) -> &'static str {
        match self {
            Self::English => concat!(
                include_str!("en.ftl"),
                include_str!("levels.en.ftl"),
                include_str!("scripts.en.ftl"),
                include_str!("problems.en.ftl")
            ),
            Self::Chinese => concat!(
                include_str!("zh.ftl"),
                include_str!("levels.zh.ftl"),
                include_str!("scripts.zh.ftl"),
                include_str!("problems.zh.ftl")
            ),
        }
    }

    /// Each is parsed on first use, so a run that prints only a number pays nothing.
    fn table(self) -> &'static Bundle {
        static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| Language::English.parse());
        static CHINESE: LazyLock<Bundle> = LazyLock::new(|| Language::Chinese.parse());
        match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        }
    }

    fn parse(self) -> Bundle {
        let resource = FluentResource::try_new(self.source().into()).expect("a table is valid Fluent");
        let mut table = Bundle::new_concurrent(vec![self.tag().parse().expect("a language's tag is valid")]);
        // Terminals show the marks that isolate right-to-left text, and no table has any such text.
        table.set_use_isolating(false);
        table.add_resource(resource).expect("a table has each message once");
        table
    }

    fn format(self, id: &str, arguments: &FluentArgs) -> String {
        let table = self.table();
        let pattern = table.get_message(id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "{}.ftl has no message {id}", self.tag());
        let Some(pattern) = pattern else { return id.into() };
        let mut errors = Vec::new();
        let text = table.format_pattern(pattern, Some(arguments), &mut errors);
        debug_assert!(errors.is_empty(), "{id} in {}.ftl: {errors:?}", self.tag());
        text.into_owned()
    }
}

/// The name of every message.
pub fn message_ids() -> impl Iterator<Item = &'static str> {
    let resource = fluent_syntax::parser::parse_runtime(Language::English.source()).expect("a table is valid Fluent");
    resource.body.into_iter().filter_map(|entry| match entry {
        Entry::Message(message) => Some(message.id.name),
        _ => None,
    })
}
