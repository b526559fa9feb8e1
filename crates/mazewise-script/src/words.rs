//! A short way to word a fault from entries of the word tables.

/// A fault whose cause and fix are these entries, with these values for the blanks of both.
macro_rules! fault {
    ($cause:literal, $fix:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        let [cause, fix] = [$cause, $fix].map(|id| message!(id $(, $name = $value)*));
        $crate::halt::fault(cause, fix)
    }};
}
