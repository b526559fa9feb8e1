//! Has Cranelift make a kernel's machine code, and runs it.
//!
//! This is the crate's only `unsafe`. The kernel makes no system call, and touches only this memory:
//!
//! - the buffers of a [`Call`], whose sizes [`Kernel::run`] checks. It tests for room before each state and each turn of a
//!   loop, and can't push more than `spare` moves between two such tests;
//! - its own tables and the search's labels, at an index that is clamped unless its interval lies within them. The intervals hold for any
//!   state whose words are below their sizes, which `run` checks too.
#![allow(unsafe_code, reason = "machine code can't be called without it; docs/performance.md has the gain")]

use std::rc::Rc;

use cranelift_codegen::ir::{AbiParam, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use super::call::Call;
use super::emit::{Emitter, most_pushes};
use super::ranges::Program;
use super::table::Table;
use crate::interval::Interval;
use crate::layout::{Clock, Setting};
use crate::successors::Successors;

/// The turns of its loops after which a kernel returns, so that the limits can be looked at.
const FUEL: u64 = 1 << 20;

pub(crate) struct Kernel {
    function: unsafe extern "C" fn(*mut Call),
    module: Option<JITModule>,
    /// The code holds their addresses.
    _tables: Vec<Rc<Table>>,
    /// The size of each word, less one.
    greatest: Vec<u64>,
    is_even: bool,
    times: Interval,
    /// How many bytes of labels it may read.
    labels: usize,
    spare: usize,
}

impl Kernel {
    /// `None` if the system gives no memory for code.
    pub fn new(program: Program, setting: &Setting) -> Option<Self> {
        let (packed, layout) = (program.packed(setting), setting.layout);
        let flags = [
            ("opt_level", "speed"),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ];
        let mut module =
            JITModule::new(JITBuilder::with_flags(&flags, cranelift_module::default_libcall_names()).ok()?);
        let (mut context, mut variables) = (module.make_context(), FunctionBuilderContext::new());
        context.func.signature.params.push(AbiParam::new(types::I64));
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let code = FunctionBuilder::new(&mut context.func, &mut variables);
        Emitter::function(code, &packed, setting).finalize(module.target_config());
        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: the function was just built with this signature, in the platform's own calling convention.
        let function = unsafe {
            std::mem::transmute::<*const u8, unsafe extern "C" fn(*mut Call)>(module.get_finalized_function(id))
        };
        let labels = setting.label_bytes().map_or(0, |bytes| bytes * layout.sizes[0] as usize);
        let is_even = matches!(setting.clock, Clock::Even(_));
        let greatest = layout.sizes.iter().map(|size| size.wrapping_sub(1)).collect();
        // After a test, the rest of a loop's body and of each loop around it may push before the next.
        let spare = most_pushes(&packed.effects) + 1;
        Some(Self {
            function,
            module: Some(module),
            _tables: packed.graph.tables,
            greatest,
            is_even,
            times: setting.times(),
            labels,
            spare,
        })
    }

    /// Expands the states in turn, until one needs the interpreter or the output is full. It returns how many it did, and the
    /// turns of its loops. Under an even clock, the states share one time.
    #[inline]
    pub fn run(&self, words: &[u64], times: &[u64], labels: &[u8], out: &mut Successors) -> (usize, usize) {
        let width = self.greatest.len();
        let states = if width == 1 { words.len() } else { words.len() / width };
        let are_packed = match self.greatest[..] {
            [greatest] => words.iter().fold(true, |all, &word| all & (word <= greatest)),
            _ => words.iter().zip(self.greatest.iter().cycle()).all(|(word, greatest)| word <= greatest),
        };
        assert!(are_packed && states > 0 && times.len() >= if self.is_even { 1 } else { states });
        if !times.iter().fold(true, |all, &time| all & self.times.contains(time.cast_signed())) {
            return (0, 0);
        }
        let room = out.make_room(states, self.spare, width);
        let mut call = Call {
            words: words.as_ptr(),
            times: times.as_ptr(),
            labels: labels[..self.labels].as_ptr(),
            states,
            out_words: out.words[..(room + self.spare) * width].as_mut_ptr(),
            out_times: out.times[..room + self.spare].as_mut_ptr(),
            ends: out.ends[..states].as_mut_ptr(),
            room,
            fuel: FUEL,
            done: 0,
        };
        // SAFETY: the assertion and the slices above have checked what the top of this file asks for.
        unsafe { (self.function)(&raw mut call) };
        (call.done, (FUEL - call.fuel) as usize)
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: the only pointer to its code is dropped with it.
            unsafe { module.free_memory() };
        }
    }
}
