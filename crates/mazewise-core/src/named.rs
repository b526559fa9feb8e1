//! Gives an enum the spellings that files and flags use.

/// Implements `Display` and `FromStr`, which ignores letter case and suggests the nearest spelling.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),+) => {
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
                Err($crate::Error::new(format!("`{text}` is not a {}", $what), help))
            }
        }
    };
}
