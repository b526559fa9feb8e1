//! Short ways to name entries of the word tables.

/// An entry, with values for its blanks.
macro_rules! message {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        mazewise_core::language::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

/// A fault whose cause and fix are these entries, with these values for the blanks of both.
macro_rules! fault {
    ($cause:literal, $fix:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        let [cause, fix] = [$cause, $fix].map(|id| message!(id $(, $name = $value)*));
        $crate::halt::fault(cause, fix)
    }};
}
