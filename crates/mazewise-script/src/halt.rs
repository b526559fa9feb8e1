//! Why running a script can end without an answer.

use std::fmt;
use std::rc::Rc;

use mazewise_core::Error;
use mazewise_core::language::{Argument, Message};
use mazewise_search::Limit;

use crate::Script;

/// What ended a search of a script before it proved anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The script is wrong, or is outside the Python that scripts may use.
    Error(Error),
    /// It met a limit. If some field of the state kept growing, this has its name and its furthest value.
    Limit(Limit, Option<(String, i64)>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error(error) => error.fmt(f),
            Self::Limit(limit, None) => write!(f, "stopped at a limit: {limit}"),
            Self::Limit(limit, Some((field, value))) => {
                write!(f, "stopped at a limit: {limit}; `{field}` kept growing, and had reached {value}")
            }
        }
    }
}

impl std::error::Error for Stop {}

/// The same while it unwinds, and gathers its place and its state.
#[derive(Debug)]
pub(crate) enum Halt {
    Fault(Box<Fault>),
    Limit(Limit),
}

pub(crate) type Run<T> = Result<T, Halt>;

#[derive(Debug)]
pub(crate) struct Fault {
    cause: Message,
    fix: Message,
    place: Option<Position>,
}

/// A byte of a script.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub script: Rc<Script>,
    pub offset: u32,
}

/// Each of the two is a message, or text that is the same in every language.
#[cold]
pub(crate) fn fault(cause: impl Into<Argument>, fix: impl Into<Argument>) -> Halt {
    let [cause, fix] = [cause.into(), fix.into()].map(|words| match words {
        Argument::Message(message) => message,
        text => message!("verbatim", text = text),
    });
    Halt::Fault(Fault { cause, fix, place: None }.into())
}

impl Halt {
    /// The innermost place wins.
    #[cold]
    pub fn at(mut self, script: &Rc<Script>, offset: u32) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.place.get_or_insert_with(|| Position { script: script.clone(), offset });
        }
        self
    }

    #[cold]
    pub fn in_state(mut self, state: impl FnOnce() -> String) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.cause = message!("py-in-state", cause = fault.cause.clone(), state = state());
        }
        self
    }
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Limit(limit) => Self::Limit(limit, None),
            Halt::Fault(fault) => {
                let error = Error::told([fault.cause, fault.fix]);
                Self::Error(match fault.place {
                    Some(Position { script, offset }) => script.blame(error, offset as usize),
                    None => error,
                })
            }
        }
    }
}
