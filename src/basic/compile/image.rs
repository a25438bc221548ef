//! A compiled program: its code, the tables that the code refers to, and the way back to the text.

use std::collections::HashMap;
use std::rc::Rc;

use super::data::{DataItem, DataPosition};
use super::probes::Probes;
use super::{Address, DefaultTypes, Op, Quick, Reg, Subscript, SymbolId, TableIndex, TypedReg};
use crate::basic::fault::Fault;
use crate::basic::program::{LineId, ParsedLine, Point};
use crate::basic::real::Real;
use crate::basic::syntax::ast::{Span, Type};
use crate::basic::system::Input;
use crate::basic::words::Native;

/// What the compiler makes and the VM runs.
#[derive(Debug, Default)]
pub struct Image {
    pub code: Vec<Op>,
    /// The quick way at each address of the code.
    pub quick: Vec<Quick>,
    /// In the order of their ids, which is also the order of their code.
    pub lines: Vec<CompiledLine>,
    pub constants: Vec<(Reg, f32)>,
    /// The register of the constant 0, if there is one.
    pub zero: Option<Reg>,
    pub text_constants: Vec<(Reg, String)>,
    /// How many scratch registers hold strings, and how many doubles.
    pub text_scratch: usize,
    pub double_scratch: usize,
    pub wide_constants: Table<Real>,
    pub literals: Table<String>,
    pub subscripts: Table<Vec<Subscript>>,
    pub inputs: Table<Input>,
    pub calls: Table<Call>,
    pub natives: Table<NativeCall>,
    /// The default types that each DEFINT, DEFSNG, DEFDBL or DEFSTR sets.
    pub default_types: Table<DefaultTypes>,
    pub definitions: Table<Definition>,
    /// The bounds of each array whose DIM holds without being run.
    pub declared_arrays: HashMap<DeclaredArray, Vec<f32>>,
    /// In such a program, the bounds that each array has if there is no DIM for it.
    pub implied_arrays: HashMap<DeclaredArray, Vec<f32>>,
    pub faults: Table<DeferredError>,
    pub data: Vec<DataItem>,
    pub probes: Probes,
    /// Whether [`Op::Watch`] stops the VM, for the debugger.
    pub steps: bool,
}

/// A line, and where its code lies.
#[derive(Debug)]
pub struct CompiledLine {
    pub source: Rc<ParsedLine>,
    pub start: Address,
    /// Where the code of each statement ends.
    pub ends: Vec<Address>,
}

impl CompiledLine {
    /// The address just past the line's code.
    pub fn end(&self) -> Address {
        self.ends.last().copied().unwrap_or(self.start)
    }
}

/// A call of a user's function. The arguments are scratch registers that it may empty.
#[derive(Debug)]
pub struct Call {
    pub arguments: Vec<TypedReg>,
    pub result: TypedReg,
    /// The caller's intermediate results that the function could overwrite.
    pub live: Vec<TypedReg>,
}

/// An array whose shape is known from the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeclaredArray {
    pub kind: Type,
    pub id: SymbolId,
}

/// A call of a word's code in Rust.
#[derive(Debug)]
pub struct NativeCall {
    pub native: Native,
    pub operands: Vec<Operand>,
    pub result: Option<TypedReg>,
    /// Whether the operands break off at a mistake, which the next instructions raise.
    pub is_cut: bool,
}

/// Where an operand of a native is.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Omitted,
    Value(TypedReg),
    Variable(TypedReg),
    Element { kind: Type, array: SymbolId, subscripts: TableIndex },
    Array { kind: Type, array: SymbolId },
}

/// A DEF statement.
#[derive(Debug)]
pub struct Definition {
    pub function: SymbolId,
    pub line: LineId,
    /// `None` stands for a `%` parameter, which with unchecked arithmetic takes no argument.
    pub parameters: Vec<Option<TypedReg>>,
    /// The variable that a function of several lines leaves its result in.
    pub result: Option<TypedReg>,
    pub body: Address,
}

/// An error that shows in the text, but is raised only if the program gets there.
#[derive(Debug)]
pub struct DeferredError {
    pub fault: Fault,
    pub line: Rc<ParsedLine>,
    pub span: Span,
}

/// Operands too large for an instruction.
#[derive(Debug)]
pub struct Table<T>(Vec<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    pub fn add(&mut self, item: T) -> TableIndex {
        self.0.push(item);
        (self.0.len() - 1) as TableIndex
    }

    pub fn iter(&self) -> impl Iterator<Item = (TableIndex, &T)> {
        (0..).zip(&self.0)
    }
}

impl<T> std::ops::Index<TableIndex> for Table<T> {
    type Output = T;

    #[expect(clippy::indexing_slicing, reason = "indices come from `add`; no item is removed")]
    fn index(&self, index: TableIndex) -> &T {
        &self.0[index as usize]
    }
}

impl Image {
    pub fn line(&self, id: LineId) -> Option<&CompiledLine> {
        let index = self.lines.binary_search_by_key(&id, |line| line.source.id).ok()?;
        self.lines.get(index)
    }

    /// The point just before the statement that holds an instruction.
    pub fn point_before(&self, address: Address) -> Option<Point> {
        let lines_begun = self.lines.partition_point(|line| line.start <= address);
        let line = self.lines.get(lines_begun.checked_sub(1)?)?;
        let statements_done = line.ends.partition_point(|&end| end <= address);
        Some(Point { line: Rc::clone(&line.source), statements_done })
    }

    /// The point just after the statement whose code ends at an address.
    pub fn point_after(&self, address: Address) -> Option<Point> {
        Some(self.point_before(address.checked_sub(1)?)?.after_statement())
    }

    /// The address of a point, which may be from an earlier version of the program, if it still
    /// exists.
    pub fn address_of(&self, point: &Point) -> Option<Address> {
        let Some(last_done) = point.statements_done.checked_sub(1) else {
            return self.start_of(point.line.id);
        };
        let line = self.line(point.line.id)?;
        if !point.exists_in(&line.source) {
            return None;
        }
        line.ends.get(last_done).copied()
    }

    /// Where a line starts. For a numbered line that is gone, that is the start of the next, or
    /// the program's end.
    fn start_of(&self, id: LineId) -> Option<Address> {
        if id.number().is_none() {
            return Some(self.line(id)?.start);
        }
        match self.lines.get(self.lines.partition_point(|line| line.source.id < id)) {
            Some(line) if line.source.id.number().is_some() => Some(line.start),
            Some(_) | None => Some(self.program_end()),
        }
    }

    /// The address of the `End` that follows the last numbered line.
    fn program_end(&self) -> Address {
        let last = self.lines.iter().rfind(|line| line.source.id.number().is_some());
        last.map_or(0, CompiledLine::end)
    }

    /// Whether another image has the very same numbered lines.
    pub fn has_same_program(&self, other: &Self) -> bool {
        let program = |image: &Self| -> Vec<*const ParsedLine> {
            let sources = image.lines.iter().map(|line| &line.source);
            sources.filter(|line| line.id.number().is_some()).map(Rc::as_ptr).collect()
        };
        program(self) == program(other)
    }

    /// The number of the line that holds an instruction.
    pub fn line_number_at(&self, address: Address) -> Option<u32> {
        self.point_before(address)?.line.id.number()
    }

    /// The index of the first item of DATA at or after a position.
    pub fn first_data_from(&self, position: DataPosition) -> usize {
        self.data.partition_point(|item| item.position < position)
    }
}
