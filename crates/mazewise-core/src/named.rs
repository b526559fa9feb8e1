//! Gives an enum the spellings that files and flags use.

/// Implements `Display` and `FromStr`, which ignores letter case and suggests the nearest spelling.
/// `$what` says what the type is, as a message or a plain string.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($type:ident, $what:expr, $($variant:ident = $name:literal),+) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                $(if text.trim().eq_ignore_ascii_case($name) { return Ok(Self::$variant); })+
                let help = $crate::error::suggest(text, &[$($name),+]);
                Err($crate::Error::new($crate::message!("level-not-a", text = text, what = $what), help))
            }
        }
    };
}
