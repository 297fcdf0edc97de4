//! A circuit as a wasm module of one function, which shares this module's memory.
//!
//! In wasm a pointer to a function is a slot in a table. So the new function gets a slot in this module's
//! table, and is called with no JavaScript in between.

#![allow(unsafe_code)]

use std::cell::RefCell;

use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, MemArg, MemArgTarget,
    MemoryType, TypeSection, ValType,
};

use super::circuit::{Circuit, Gate, Node};
use super::{Design, frame};
use crate::kernel::{Bits, Strip, Word};

/// Of the import's module and field, and of the export.
const NAME: &str = "rule";

thread_local! {
    /// A table cannot shrink.
    static SPARE_SLOTS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Code {
    slot: u32,
}

impl Code {
    pub fn is_possible() -> bool {
        true
    }

    /// `None` if the browser refuses it.
    pub fn new(design: &Design) -> Option<Self> {
        install(&module_of(&design.for_column(Word::PER_BLOCK))).ok()
    }

    #[inline(always)]
    pub fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, emit: impl FnMut(usize, B)) {
        const { assert!(size_of::<B>() == size_of::<Word>()) };
        // SAFETY: the slot holds what `function_of` wrote, which touches only the frame.
        unsafe {
            let run: extern "C" fn(*mut u8) = std::mem::transmute(self.slot as *const ());
            frame::step(|frame| run(frame), strip, emit);
        }
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        SPARE_SLOTS.with_borrow_mut(|slots| slots.push(self.slot));
    }
}

fn install(bytes: &[u8]) -> Result<Code, JsValue> {
    let (imports, memory) = (Object::new(), Object::new());
    Reflect::set(&memory, &NAME.into(), &wasm_bindgen::memory())?;
    Reflect::set(&imports, &NAME.into(), &memory)?;
    let instance = Instance::new(&Module::new(&Uint8Array::from(bytes))?, &imports)?;
    let function = Reflect::get(&instance.exports(), &NAME.into())?;
    let table: Table = wasm_bindgen::function_table().unchecked_into();
    let code = Code { slot: SPARE_SLOTS.with_borrow_mut(Vec::pop).map_or_else(|| table.grow(1), Ok)? };
    table.set(code.slot, function.unchecked_ref())?;
    Ok(code)
}

fn module_of(circuit: &Circuit) -> Vec<u8> {
    let memory =
        MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut types = TypeSection::new();
    types.ty().function([ValType::I32], []);
    let mut module = wasm_encoder::Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import(NAME, NAME, memory))
        .section(FunctionSection::new().function(0))
        .section(ExportSection::new().export(NAME, ExportKind::Func, 0))
        .section(CodeSection::new().function(&function_of(circuit)));
    module.finish()
}

/// Its parameter is the frame, and each wire is a local. The browser shares out the registers.
fn function_of(circuit: &Circuit) -> Function {
    let local = |wire| wire as u32 + 1;
    let at = |place: usize| MemArg {
        offset: (place * size_of::<Word>()) as u64,
        align: size_of::<Word>().ilog2(),
        target: MemArgTarget::Memory(0),
        ordering: None,
    };
    let mut function = Function::new([(circuit.nodes.len() as u32, ValType::V128)]);
    let mut code = function.instructions();
    // V8 puts each gate off until the next store, but not the loads. So an input is loaded once for each output.
    let mut loaded = Vec::new();
    for (wire, node) in circuit.nodes.iter().enumerate() {
        let Node::Gate(gate, a, b) = *node else { continue };
        for input in [a, b] {
            match circuit.nodes[input] {
                Node::Input(place) if !loaded.contains(&input) => {
                    loaded.push(input);
                    code.local_get(0).v128_load(at(place)).local_tee(local(input))
                }
                _ => code.local_get(local(input)),
            };
        }
        match gate {
            Gate::And => code.v128_and(),
            Gate::Or => code.v128_or(),
            Gate::Xor => code.v128_xor(),
            Gate::AndNot => code.v128_andnot(),
        };
        code.local_set(local(wire));
        for k in circuit.outputs_at(wire) {
            code.local_get(0).local_get(local(wire)).v128_store(at(frame::FIRST_OUTPUT + k));
            loaded.clear();
        }
    }
    code.end();
    function
}
