//! A circuit as AVX2 instructions.

#![allow(unsafe_code)]
#![allow(clippy::useless_conversion, reason = "`dynasm!` converts each register's number")]

use dynasmrt::x64::Assembler;
use dynasmrt::{AssemblyOffset, DynasmApi, ExecutableBuffer, dynasm};

use super::circuit::{Circuit, Gate, Node, Wire};
use super::{Design, frame};
use crate::kernel::{Bits, Double, Strip, Word};

const REGISTERS: usize = 16;

pub(super) struct Code {
    for_words: ExecutableBuffer,
    for_doubles: ExecutableBuffer,
}

impl Code {
    pub fn is_possible() -> bool {
        Double::zero().is_some()
    }

    /// `None` if the system allows no new code, or the circuit needs more room than a frame has.
    pub fn new(design: &Design) -> Option<Self> {
        Double::zero()?;
        Some(Self { for_words: assemble::<Word>(design)?, for_doubles: assemble::<Double>(design)? })
    }

    #[inline(always)]
    pub fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, emit: impl FnMut(usize, B)) {
        let code = if size_of::<B>() == size_of::<Word>() { &self.for_words } else { &self.for_doubles };
        // SAFETY: the processor has AVX2, and `assemble` wrote such a function for words of this size. It
        // touches only the vector registers, which are the caller's to save, and the frame.
        unsafe {
            let run: extern "sysv64" fn(*mut u8) = std::mem::transmute(code.ptr(AssemblyOffset(0)));
            frame::step(|frame| run(frame), strip, emit);
        }
    }
}

fn assemble<B: Bits>(design: &Design) -> Option<ExecutableBuffer> {
    let circuit = design.for_column(B::PER_BLOCK);
    let mut writer = Writer::new(&circuit, size_of::<B>())?;
    for (wire, node) in circuit.nodes.iter().enumerate() {
        let Node::Gate(gate, a, b) = *node else { continue };
        let register = writer.gate(wire, gate, a, b)?;
        circuit.outputs_at(wire).for_each(|k| writer.store(register, frame::FIRST_OUTPUT + k));
    }
    dynasm!(writer.code; .arch x64; vzeroupper; ret);
    writer.code.finalize().ok()
}

/// Keeps in the registers the values that are needed soonest.
struct Writer {
    code: Assembler,
    word_size: usize,
    /// For each wire, the gates that have yet to read it, with the next one last.
    readers: Vec<Vec<Wire>>,
    /// For each wire, the word of the frame that holds it, if any does.
    places: Vec<Option<usize>>,
    spare_places: Vec<usize>,
    registers: [Option<Wire>; REGISTERS],
}

impl Writer {
    fn new(circuit: &Circuit, word_size: usize) -> Option<Self> {
        let mut readers = vec![Vec::new(); circuit.nodes.len()];
        let mut places = vec![None; circuit.nodes.len()];
        for (wire, node) in circuit.nodes.iter().enumerate().rev() {
            match *node {
                Node::Input(place) => places[wire] = Some(place),
                Node::Gate(_, a, b) => [a, b].into_iter().for_each(|input| readers[input].push(wire)),
            }
        }
        let spare_places = (frame::FIRST_OUTPUT + circuit.outputs.len()..frame::SIZE).rev().collect();
        let code = Assembler::new().ok()?;
        Some(Self { code, word_size, readers, places, spare_places, registers: [None; REGISTERS] })
    }

    /// Gives the register of the result.
    fn gate(&mut self, wire: Wire, gate: Gate, a: Wire, b: Wire) -> Option<u8> {
        // Their next reader is this gate, so neither can push the other out.
        let (first, second) = (self.fetch(a)?, self.fetch(b)?);
        for input in [a, b] {
            self.readers[input].pop();
            if self.readers[input].is_empty() {
                self.spare_places.extend(self.places[input].take());
            }
        }
        let result = self.make_room_for(wire)?;
        match gate {
            Gate::And => dynasm!(self.code; .arch x64; vpand Ry(result), Ry(first), Ry(second)),
            Gate::Or => dynasm!(self.code; .arch x64; vpor Ry(result), Ry(first), Ry(second)),
            Gate::Xor => dynasm!(self.code; .arch x64; vpxor Ry(result), Ry(first), Ry(second)),
            Gate::AndNot => dynasm!(self.code; .arch x64; vpandn Ry(result), Ry(second), Ry(first)),
        }
        Some(result)
    }

    fn fetch(&mut self, wire: Wire) -> Option<u8> {
        if let Some(register) = self.registers.iter().position(|&held| held == Some(wire)) {
            return Some(register as u8);
        }
        let register = self.make_room_for(wire)?;
        self.load(register, self.places[wire].expect("a value that is needed again is stored"));
        Some(register)
    }

    fn make_room_for(&mut self, wire: Wire) -> Option<u8> {
        let next_reader = |held: Option<Wire>| self.readers[held?].last().copied();
        let register = (0..REGISTERS).max_by_key(|&n| next_reader(self.registers[n]).unwrap_or(Wire::MAX))?;
        if let Some(old) = self.registers[register].replace(wire)
            && !self.readers[old].is_empty()
            && self.places[old].is_none()
        {
            let place = self.spare_places.pop()?;
            self.places[old] = Some(place);
            self.store(register as u8, place);
        }
        Some(register as u8)
    }

    fn load(&mut self, register: u8, place: usize) {
        let offset = (place * self.word_size) as i32;
        match self.word_size {
            16 => dynasm!(self.code; .arch x64; vmovdqu Rx(register), [rdi + offset]),
            _ => dynasm!(self.code; .arch x64; vmovdqu Ry(register), [rdi + offset]),
        }
    }

    fn store(&mut self, register: u8, place: usize) {
        let offset = (place * self.word_size) as i32;
        match self.word_size {
            16 => dynasm!(self.code; .arch x64; vmovdqu [rdi + offset], Rx(register)),
            _ => dynasm!(self.code; .arch x64; vmovdqu [rdi + offset], Ry(register)),
        }
    }
}
