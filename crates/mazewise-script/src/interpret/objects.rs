//! Functions, generators and modules, and the frames that hold their variables.

use std::cell::RefCell;
use std::rc::Rc;

use mazewise_search::budget::Lease;

use crate::builtin::{Arguments, Builtin};
use crate::data::Foreign;
use crate::halt::{Run, fault};
use crate::syntax::Code;
use crate::value::Value;

/// The variables of one call, or of a top level.
pub(crate) struct Frame {
    pub code: Rc<Code>,
    pub outer: Option<Rc<Frame>>,
    pub slots: RefCell<Vec<Option<Value>>>,
}

impl Frame {
    pub fn enclosing(&self, levels: usize) -> &Self {
        (0..levels).fold(self, |frame, _| frame.outer.as_deref().expect("names are resolved to scopes that exist"))
    }

    pub fn get(&self, slot: usize) -> Option<Value> {
        self.slots.borrow()[slot].clone()
    }

    pub fn set(&self, slot: usize, value: Value) {
        drop(self.slots.borrow_mut()[slot].replace(value));
    }

    /// A function that a frame holds may hold that frame in turn, and then neither would ever be freed.
    pub fn release_objects(&self) {
        let mut slots = self.slots.borrow_mut();
        let released = Vec::from_iter(slots.iter_mut().filter_map(|slot| slot.take_if(|value| value.holds_object())));
        drop(slots);
        drop(released);
    }
}

pub(crate) enum Function {
    Closure { code: Rc<Code>, outer: Rc<Frame>, defaults: Vec<(usize, Value)>, _lease: Lease },
    Builtin(Builtin),
    Foreign(Foreign),
}

impl From<Builtin> for Value {
    fn from(builtin: Builtin) -> Self {
        Self::object("py-value-function", Function::Builtin(builtin))
    }
}

impl From<Foreign> for Value {
    fn from(foreign: Foreign) -> Self {
        Self::object("py-value-function", Function::Foreign(foreign))
    }
}

/// It can be gone through once, and is empty afterwards.
pub(crate) struct Generator {
    pub source: RefCell<Option<Source>>,
    pub _lease: Lease,
}

pub(crate) enum Source {
    Frame(Rc<Frame>),
    Enumerate(Value, i64),
    Zip(Vec<Value>),
    Reversed(Value),
}

impl Code {
    /// The slots at the start of a call. `rest` makes a tuple of the arguments that no parameter takes.
    pub fn bind<T: Clone>(
        &self,
        mut arguments: Arguments<T>,
        defaults: &[(usize, T)],
        rest: impl FnOnce(Vec<T>) -> Run<T>,
    ) -> Run<Vec<Option<T>>> {
        let further =
            self.takes_rest.then(|| arguments.positional.split_off(self.positions.min(arguments.positional.len())));
        let mut slots = arguments.bind(&self.name, &self.variables[..self.parameters], self.positions)?;
        for (slot, default) in defaults {
            slots[*slot].get_or_insert_with(|| default.clone());
        }
        if let Some(missing) = slots.iter().position(Option::is_none) {
            let usage = message!("py-fix-parameters", parameters = self.variables[..self.parameters].join(", "));
            return Err(fault(message!("py-lacks", function = &*self.name, name = &*self.variables[missing]), usage));
        }
        slots.extend(further.map(rest).transpose()?.map(Some));
        slots.resize_with(self.variables.len(), || None);
        Ok(slots)
    }
}
