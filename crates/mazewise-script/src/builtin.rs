//! The functions and methods that a script is given, and how a call's arguments meet a function's parameters.

use crate::halt::{Run, fault};
use crate::value::Value;

macro_rules! builtins {
    ($($group:ident: $($variant:ident $name:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin { $($($variant),+),+ }

        impl Builtin {
            $(pub const $group: &[(&str, Self)] = &[$(($name, Self::$variant)),+];)+

            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name),+),+ }
            }
        }
    };
}

builtins! {
    PYTHON: Abs "abs", All "all", Any "any", Bool "bool", Chr "chr", Dict "dict", Divmod "divmod",
        Enumerate "enumerate", Float "float", Int "int", Len "len", List "list", Max "max", Min "min", Ord "ord",
        Range "range", Reversed "reversed", Set "set", Sorted "sorted", Sum "sum", Tuple "tuple", Zip "zip", Move "move";
    MAP: At "at", Inside "inside", FindCell "find", FindAll "find_all";
    MATH: Sqrt "sqrt", Hypot "hypot", Exp "exp", Floor "floor", Ceil "ceil", IsNan "isnan", IsInf "isinf",
        IsFinite "isfinite";
    METHODS: Index "index", Find "find", Count "count", Lower "lower", Upper "upper", IsLower "islower",
        IsUpper "isupper", IsAlpha "isalpha", IsDigit "isdigit", Get "get", Items "items", Keys "keys", Values "values",
        BitCount "bit_count";
}

/// A call's arguments. They are values in the interpreter, and stand for values in the compiler.
pub(crate) struct Arguments<'a, T> {
    pub positional: Vec<T>,
    pub named: Vec<(&'a str, T)>,
}

impl<T> From<Vec<T>> for Arguments<'_, T> {
    fn from(positional: Vec<T>) -> Self {
        Self { positional, named: Vec::new() }
    }
}

impl<T> Arguments<'_, T> {
    /// One for each of `parameters`, of which only the first `positions` can be given without their names.
    pub fn bind(self, function: &str, parameters: &[impl AsRef<str>], positions: usize) -> Run<Vec<Option<T>>> {
        let usage = || {
            message!("py-fix-parameters", parameters = Vec::from_iter(parameters.iter().map(AsRef::as_ref)).join(", "))
        };
        if self.positional.len() > positions {
            return Err(fault(
                message!("py-too-many", function = function, count = self.positional.len() as u64),
                usage(),
            ));
        }
        let mut bound: Vec<_> = self.positional.into_iter().map(Some).collect();
        bound.resize_with(parameters.len(), || None);
        for (name, value) in self.named {
            match parameters.iter().position(|it| it.as_ref() == name).filter(|&place| bound[place].is_none()) {
                Some(place) => bound[place] = Some(value),
                None => return Err(fault(message!("py-idle-argument", function = function, name = name), usage())),
            }
        }
        Ok(bound)
    }
}

impl Builtin {
    pub fn named(group: &[(&str, Self)], name: &str) -> Option<Self> {
        group.iter().find(|(own, _)| *own == name).map(|&(_, builtin)| builtin)
    }

    /// Puts the arguments in a fixed order, with the default for each that isn't given. `min` and `max` get their key, a
    /// flag for whether there is a default, that default, and then the rest.
    pub fn arrange<T>(self, mut arguments: Arguments<T>, constant: fn(Value) -> T) -> Run<Vec<T>> {
        let absent = || constant(Value::None);
        let (parameters, positions, needed): (&[&str], _, _) = match self {
            Self::Move => (&["state", "cost", "name", "earliest", "latest"], 5, 1),
            Self::Sorted => (&["items", "key", "reverse"], 1, 1),
            Self::Enumerate | Self::Sum => (&["items", "start"], 2, 1),
            Self::At | Self::Inside => (&["r", "c"], 2, 2),
            Self::FindCell | Self::FindAll => (&["symbols"], 1, 1),
            Self::Min | Self::Max => {
                let items = std::mem::take(&mut arguments.positional);
                let mut named = arguments.bind(self.name(), &["key", "default"], 0)?;
                let (default, key) = (named.pop().flatten(), named.pop().flatten());
                if items.is_empty() || items.len() > 1 && default.is_some() {
                    return Err(fault!("py-bad-arguments", "py-fix-bad-arguments", function = self.name()));
                }
                let options = [
                    key.unwrap_or_else(absent),
                    constant(Value::Bool(default.is_some())),
                    default.unwrap_or_else(absent),
                ];
                return Ok(options.into_iter().chain(items).collect());
            }
            _ if arguments.named.is_empty() => return Ok(arguments.positional),
            _ => return Err(fault!("py-named", "py-fix-named", function = self.name())),
        };
        let bound = arguments.bind(self.name(), parameters, positions)?;
        if let Some(missing) = bound[..needed].iter().position(Option::is_none) {
            let usage = message!("py-fix-parameters", parameters = parameters.join(", "));
            return Err(fault(message!("py-lacks", function = self.name(), name = parameters[missing]), usage));
        }
        let default = |parameter| match parameter {
            "cost" => Value::Int(1),
            "start" => Value::Int(0),
            "earliest" => Value::Float(f64::NEG_INFINITY),
            "latest" => Value::Float(f64::INFINITY),
            _ => Value::None,
        };
        Ok(bound.into_iter().zip(parameters).map(|(it, name)| it.unwrap_or_else(|| constant(default(name)))).collect())
    }
}
