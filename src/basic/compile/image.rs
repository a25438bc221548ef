//! A compiled program: its code, the tables that the code refers to, and the way back to the text.

use std::rc::Rc;

use super::probes::Probes;
use super::{Address, DefaultTypes, Entry, Id, Op, Reg, Subscript, Value};
use crate::basic::dialect::Dialect;
use crate::basic::fault::Fault;
use crate::basic::gw::NativeFn;
use crate::basic::program::{LineId, ParsedLine, Point};
use crate::basic::syntax::ast::{Span, Type};

#[derive(Debug, Default)]
pub struct Image {
    pub dialect: Dialect,
    pub code: Vec<Op>,
    /// In the order of their ids, which is also the order of their code.
    pub lines: Vec<CompiledLine>,
    pub constants: Vec<(Reg, f32)>,
    /// How many scratch registers hold strings, and how many doubles.
    pub text_scratch: usize,
    pub double_scratch: usize,
    pub literals: Table<String>,
    pub subscripts: Table<Vec<Subscript>>,
    /// The types that each INPUT asks for.
    pub inputs: Table<Vec<Type>>,
    pub calls: Table<Call>,
    pub natives: Table<NativeCall>,
    pub retypings: Table<DefaultTypes>,
    pub definitions: Table<Definition>,
    pub faults: Table<DeferredError>,
    pub data: Vec<DataItem>,
    pub probes: Probes,
}

#[derive(Debug)]
pub struct CompiledLine {
    pub source: Rc<ParsedLine>,
    pub start: Address,
    /// Where the code of each statement ends.
    pub ends: Vec<Address>,
}

/// A call of a user's function. The arguments are scratch registers that it may empty.
#[derive(Debug)]
pub struct Call {
    pub arguments: Vec<Value>,
    pub result: Value,
}

#[derive(Debug)]
pub struct NativeCall {
    pub work: NativeFn,
    pub operands: Vec<Option<Value>>,
    pub result: Option<Value>,
}

/// A DEF statement.
#[derive(Debug)]
pub struct Definition {
    pub function: Id,
    pub line: LineId,
    /// `None` stands for a `%` parameter, which takes no argument at all in Vintage BASIC.
    pub parameters: Vec<Option<Value>>,
    pub body: Address,
}

/// An error that shows in the text, but is raised only if the program gets there.
#[derive(Debug)]
pub struct DeferredError {
    pub fault: Fault,
    pub line: Rc<ParsedLine>,
    pub span: Span,
}

#[derive(Debug)]
pub struct DataItem {
    pub text: String,
    /// Its line, and its position among that line's items.
    pub place: (u32, usize),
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
    pub fn add(&mut self, item: T) -> Entry {
        self.0.push(item);
        (self.0.len() - 1) as Entry
    }

    pub fn iter(&self) -> impl Iterator<Item = (Entry, &T)> {
        (0..).zip(&self.0)
    }
}

impl<T> std::ops::Index<Entry> for Table<T> {
    type Output = T;

    #[expect(clippy::indexing_slicing, reason = "entries come from `add`, and none is removed")]
    fn index(&self, entry: Entry) -> &T {
        &self.0[entry as usize]
    }
}

impl Image {
    pub fn line(&self, id: LineId) -> Option<&CompiledLine> {
        self.lines.get(self.lines.binary_search_by_key(&id, |line| line.source.id).ok()?)
    }

    /// The point just before the statement that holds an instruction.
    pub fn point_before(&self, address: Address) -> Option<Point> {
        let line = self
            .lines
            .get(self.lines.partition_point(|line| line.start <= address).checked_sub(1)?)?;
        Some(Point {
            line: Rc::clone(&line.source),
            done: line.ends.partition_point(|&end| end <= address),
        })
    }

    /// The point just after the statement whose code ends at an address.
    pub fn point_after(&self, address: Address) -> Option<Point> {
        let point = self.point_before(address.checked_sub(1)?)?;
        Some(Point { done: point.done + 1, ..point })
    }

    /// Where a point of an earlier version of the program is now, if it still exists.
    pub fn address_of(&self, point: &Point) -> Option<Address> {
        match (point.done.checked_sub(1), point.line.id) {
            // The start of a line that is gone is the start of the next, or the program's end.
            (None, id @ LineId::Numbered(_)) => {
                let next = self.lines.get(self.lines.partition_point(|line| line.source.id < id));
                Some(
                    next.filter(|line| line.source.id.number().is_some())
                        .map_or(self.end(), |line| line.start),
                )
            }
            (None, id) => Some(self.line(id)?.start),
            (Some(last), id) => {
                self.line(id).filter(|line| point.exists_in(&line.source))?.ends.get(last).copied()
            }
        }
    }

    /// The address of the `End` that follows the last numbered line.
    fn end(&self) -> Address {
        let numbered = self.lines.iter().rfind(|line| line.source.id.number().is_some());
        numbered.map_or(0, |line| line.ends.last().copied().unwrap_or(line.start))
    }

    /// The first item of DATA from a place on.
    pub fn data_from(&self, place: (u32, usize)) -> usize {
        self.data.partition_point(|item| item.place < place)
    }
}
