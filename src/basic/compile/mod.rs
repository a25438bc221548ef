//! From statements to typed register code, with names, types and jumps resolved.
//!
//! Compiling never fails. Whatever is wrong with a statement becomes an instruction that raises
//! the error, since BASIC complains only about what a program reaches.

mod expression;
mod flow;
mod fuse;
mod gw;
mod image;
mod op;
mod probes;
mod registers;
mod statement;
mod symbols;

use std::collections::HashMap;
use std::rc::Rc;

pub use gw::DefaultTypes;
pub use image::Image;
use image::{CompiledLine, DataItem, DeferredError};
pub use op::{Address, Control, Entry, Id, Op, Reg, Subscript, Sum, Test, Value};
use registers::Scratch;
pub use symbols::{Names, PerType, Symbols};

use super::dialect::Dialect;
use super::fault::{Fault, Message};
use super::fields;
use super::limits::MAX_NAMES;
use super::program::ParsedLine;
use super::syntax::ast::{Span, Statement, StatementKind, Type};

const BANKS: [Type; 3] = [Type::Number, Type::Text, Type::Double];
/// This many different constants live in registers. Any more are loaded where they are used.
const POOLED_CONSTANTS: usize = MAX_NAMES / 2;

/// There is an [`Op::Toll`] after about so many instructions.
pub const TOLL_DISTANCE: Address = 256;

/// What is added to the code of numbered lines, for the REPL.
#[derive(Clone, Copy, Default)]
pub struct Instruments {
    /// Whether each statement opens with [`Op::Watch`].
    pub watches: bool,
    /// Whether each line opens with [`Op::Probe`].
    pub probes: bool,
}

/// Compiles lines that are in the order of their ids.
pub fn compile(lines: &[Rc<ParsedLine>], symbols: &mut Symbols, instruments: Instruments) -> Image {
    let dialect = lines.first().map(|line| line.dialect).unwrap_or_default();
    let (numbered, direct) =
        lines.split_at(lines.partition_point(|line| line.id.number().is_some()));
    let mut compiler = Compiler {
        image: Image { dialect, data: collect_data(numbered), ..Image::default() },
        symbols,
        function_types: expression::function_types(lines),
        scratch: PerType::default(),
        constants: HashMap::new(),
        line: ParsedLine::new(super::program::LineId::Direct(0), "", dialect),
        line_numbers: numbered.iter().filter_map(|line| line.id.number()).collect(),
        jumps: Vec::new(),
        skips: Vec::new(),
        line_exits: Vec::new(),
        statement_start: 0,
        last_toll: 0,
        pairs: gw::Pairs::default(),
        out_of_room: false,
    };
    if dialect == Dialect::Gw {
        std::iter::once(numbered)
            .chain(direct.chunks(1))
            .for_each(|lines| compiler.pairs.add(lines));
    }
    for line in numbered {
        compiler.compile_line(line, instruments.watches);
    }
    compiler.emit(Op::End);
    for line in direct {
        compiler.compile_line(line, false);
        compiler.emit(Op::EndDirect);
    }
    compiler.link();
    compiler.image.finish(instruments.probes);
    compiler.image.text_scratch = compiler.scratch.texts.taken;
    compiler.image.double_scratch = compiler.scratch.doubles.taken;
    compiler.image
}

struct Compiler<'a> {
    image: Image,
    symbols: &'a mut Symbols,
    function_types: HashMap<&'a str, Type>,
    scratch: PerType<Scratch>,
    /// The register of each pooled constant, by its bits.
    constants: HashMap<u32, Reg>,
    /// The line in hand.
    line: Rc<ParsedLine>,
    line_numbers: Vec<u32>,
    jumps: Vec<flow::OpenJump>,
    /// The jumps of the IFs in the line in hand, to its end or to an ELSE.
    skips: Vec<Address>,
    /// The jumps over what follows each ELSE.
    line_exits: Vec<Address>,
    statement_start: Address,
    last_toll: Address,
    pairs: gw::Pairs,
    /// Set when the statement in hand needed a register or a name and none was left.
    out_of_room: bool,
}

impl Compiler<'_> {
    fn compile_line(&mut self, line: &Rc<ParsedLine>, watched: bool) {
        self.line = Rc::clone(line);
        let start = self.here();
        let mut ends: Vec<Address> = Vec::with_capacity(line.statements.len());
        for (index, statement) in line.statements.iter().enumerate() {
            self.statement_start = self.here();
            if watched {
                self.emit(Op::Watch);
            } else if self.here() - self.last_toll >= TOLL_DISTANCE {
                self.last_toll = self.emit(Op::Toll);
            }
            self.compile_statement(statement, index);
            ends.push(self.here());
        }
        for skip in [std::mem::take(&mut self.skips), std::mem::take(&mut self.line_exits)].concat()
        {
            self.aim(skip, self.here());
        }
        self.image.lines.push(CompiledLine { source: Rc::clone(line), start, ends });
    }

    fn compile_statement(&mut self, statement: &Statement, index: usize) {
        let (start, is_last) = (self.image.code.len(), index + 1 == self.line.statements.len());
        self.scoped(|compiler| {
            if !(compiler.is_gw() && compiler.gw_statement(statement, index)) {
                compiler.statement(statement, is_last);
            }
        });
        if std::mem::take(&mut self.out_of_room) {
            let cause = format!(
                "the program needs more than {MAX_NAMES} names or intermediate results of one kind"
            );
            let raise = self.foresee(Message::OutOfMemory.because(cause), statement.span.clone());
            self.emit(raise);
            self.image.code.iter_mut().skip(start).for_each(|op| *op = raise);
        }
    }

    fn is_gw(&self) -> bool {
        self.image.dialect == Dialect::Gw
    }

    fn here(&self) -> Address {
        self.image.code.len() as Address
    }

    fn emit(&mut self, op: Op) -> Address {
        self.image.code.push(op);
        self.here() - 1
    }

    /// The instruction that raises an error about a part of the line in hand.
    fn foresee(&mut self, fault: Fault, span: Span) -> Op {
        Op::Raise {
            fault: self.image.faults.add(DeferredError {
                fault,
                line: Rc::clone(&self.line),
                span,
            }),
        }
    }

    fn raise(&mut self, fault: Fault, span: &Span) {
        let raise = self.foresee(fault, span.clone());
        self.emit(raise);
    }

    /// What was asked for, or a stand-in after noting that there was no room for it.
    fn granted<T: Default>(&mut self, wanted: Option<T>) -> T {
        self.out_of_room |= wanted.is_none();
        wanted.unwrap_or_default()
    }

    fn temporary(&mut self, kind: Type) -> Value {
        let reg = self.scratch.of_mut(kind).temporary();
        Value { kind, reg: self.granted(reg) }
    }

    /// Frees the temporaries that `work` takes. What they hold lasts until the next is taken.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let in_use = BANKS.map(|bank| self.scratch.of(bank).temporaries.in_use);
        let result = work(self);
        BANKS
            .into_iter()
            .zip(in_use)
            .for_each(|(bank, in_use)| self.scratch.of_mut(bank).temporaries.in_use = in_use);
        result
    }

    fn constant(&mut self, value: f32) -> Reg {
        if let Some(&reg) = self.constants.get(&value.to_bits()) {
            return reg;
        }
        if self.constants.len() < POOLED_CONSTANTS
            && let Some(reg) = self.scratch.numbers.reserve()
        {
            self.constants.insert(value.to_bits(), reg);
            self.image.constants.push((reg, value));
            return reg;
        }
        let dst = self.temporary(Type::Number).reg;
        self.emit(Op::Constant { dst, value });
        dst
    }
}

/// The items of every DATA statement that READ finds. Vintage BASIC searches a line up to THEN.
fn collect_data(lines: &[Rc<ParsedLine>]) -> Vec<DataItem> {
    let mut items: Vec<DataItem> = Vec::new();
    for line in lines {
        let searched = line
            .statements
            .iter()
            .take_while(|it| line.dialect == Dialect::Gw || !it.kind.guards_rest());
        for statement in searched.filter(|it| line.stands_apart(it)) {
            if let (StatementKind::Data(text), Some(number)) = (&statement.kind, line.id.number()) {
                let fields = fields::split(text).into_iter().enumerate();
                items.extend(fields.map(|(position, text)| DataItem {
                    text: text.to_owned(),
                    place: (number, position),
                }));
            }
        }
    }
    items
}
