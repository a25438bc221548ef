//! From statements to typed register code, with names, types and jumps resolved.
//!
//! Compiling never fails. Whatever is wrong with a statement becomes an instruction that raises
//! the error, since BASIC complains only about what a program reaches.

// A new kind of statement, expression or instruction must not compile until it is handled.
#![deny(clippy::wildcard_enum_match_arm)]

mod assignment;
mod checked;
mod conditions;
mod constants;
mod data;
mod declarations;
mod default_types;
mod expression;
mod flow;
mod functions;
mod fuse;
mod image;
mod io;
mod loops;
mod names;
mod op;
mod operands;
mod paired_loops;
mod probes;
pub mod quick;
mod quicken;
mod registers;
mod salvage;
mod skipped_loops;
mod slices;
mod statement;
mod subscripts;
mod symbols;
mod tracking;
mod unchecked;
mod words;

use std::collections::HashMap;
use std::rc::Rc;

pub use data::DataPosition;
use declarations::Declarations;
pub use default_types::DefaultTypes;
use image::DeferredError;
pub use image::{CompiledLine, DeclaredArray, Image, Operand};
pub use op::{Address, Control, Op, Reg, Subscript, SymbolId, TableIndex, Test, TypedReg};
use paired_loops::LoopPairs;
pub use quick::Quick;
use registers::ScratchRegisters;
use salvage::Cut;
pub use symbols::{Names, PerBank, Symbols};

use super::arithmetic::Arithmetic;
use super::dialect::{Dialect, Ties};
use super::fault::{Fault, Message};
use super::limits::MAX_NAMES;
use super::program::{LineId, ParsedLine};
use super::syntax::ast::{Span, Statement, Type};
use super::words::Manner;

/// One type from each bank of registers.
const BANKS: [Type; 3] = [Type::Number, Type::Text, Type::Double];

/// There is an [`Op::CountEffort`] after about this many instructions.
pub const EFFORT_INTERVAL: Address = 256;

/// What the code is wanted for. The default is enough to find its errors.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether each statement of a numbered line opens with [`Op::Watch`].
    pub watches: bool,
    /// Whether that stops the VM too, for the debugger.
    pub steps: bool,
    /// Whether the code will be run, so that a statement with a syntax error must do what it can.
    pub is_for_run: bool,
    /// Whether each numbered line opens with [`Op::Probe`].
    pub probes: bool,
    /// Whether there is [quick code](quick), which runs faster and gives the same results.
    pub quickens: bool,
}

/// Compiles lines that are in the order of their ids.
pub fn compile(
    lines: &[Rc<ParsedLine>],
    dialect: &'static Dialect,
    symbols: &mut Symbols,
    options: Options,
) -> Image {
    let tracked_before = symbols.tracked.len();
    let image = compile_once(lines, dialect, symbols, options);
    // The stores that were compiled before a variable came to be tracked lack their marks.
    if symbols.tracked.len() > tracked_before {
        return compile_once(lines, dialect, symbols, options);
    }
    image
}

fn compile_once(
    lines: &[Rc<ParsedLine>],
    dialect: &'static Dialect,
    symbols: &mut Symbols,
    options: Options,
) -> Image {
    let mut statements = lines.iter().flat_map(|line| &line.statements);
    let has_ties = statements.any(|statement| statement.kind.has_manner(Manner::Ties));
    let first_direct = lines.partition_point(|line| line.id.number().is_some());
    let (numbered, direct) = lines.split_at(first_direct);
    let mut compiler = Compiler {
        dialect,
        is_for_run: options.is_for_run,
        ties: if has_ties { dialect.ties } else { None },
        image: Image { data: data::collect(numbered), steps: options.steps, ..Image::default() },
        symbols,
        function_types: HashMap::new(),
        scratch: PerBank::default(),
        constants: HashMap::new(),
        text_constants: HashMap::new(),
        line: ParsedLine::new(LineId::Direct(0), "", dialect),
        line_numbers: numbered.iter().filter_map(|line| line.id.number()).collect(),
        unlinked_jumps: Vec::new(),
        if_jumps: Vec::new(),
        else_jumps: Vec::new(),
        modifier_jumps: Vec::new(),
        statement_start: 0,
        last_effort_count: 0,
        loop_pairs: LoopPairs::default(),
        loop_exits: HashMap::new(),
        declarations: Declarations::default(),
        open_function: None,
        cut: None,
        out_of_room: false,
    };
    compiler.find_function_types(lines);
    compiler.find_declarations(lines);
    compiler.loop_pairs.pair_within(numbered, options.is_for_run);
    for line in direct {
        compiler.loop_pairs.pair_within(std::slice::from_ref(line), options.is_for_run);
    }
    for line in numbered {
        compiler.compile_line(line, options.watches);
    }
    compiler.emit(Op::End);
    compiler.abandon_loop_exits();
    for line in direct {
        compiler.compile_line(line, false);
        compiler.emit(Op::EndDirect);
        compiler.abandon_loop_exits();
    }
    compiler.link();
    compiler.image.zero = compiler.constants.get(&0_f32.to_bits()).copied();
    compiler.image.finish(options, dialect.numbers.arithmetic.has_fast_path());
    compiler.image.text_scratch = compiler.scratch.texts.reserved;
    compiler.image.double_scratch = compiler.scratch.doubles.reserved;
    compiler.image
}

struct Compiler<'a> {
    dialect: &'static Dialect,
    is_for_run: bool,
    /// `None` unless the program ties strings to a buffer.
    ties: Option<Ties>,
    image: Image,
    symbols: &'a mut Symbols,
    /// With unchecked arithmetic, the type of each user's function.
    function_types: HashMap<&'a str, Type>,
    scratch: PerBank<ScratchRegisters>,
    /// The register of each pooled constant, by its bits.
    constants: HashMap<u32, Reg>,
    text_constants: HashMap<String, Reg>,
    /// The line being compiled.
    line: Rc<ParsedLine>,
    line_numbers: Vec<u32>,
    unlinked_jumps: Vec<flow::UnlinkedJump>,
    /// The jumps of each IF in this line, which lead to its end or to an ELSE.
    if_jumps: Vec<Vec<Address>>,
    /// The jumps over what follows each ELSE in this line.
    else_jumps: Vec<Address>,
    /// The jumps of each IF that modifies statements, with the index of the last of them.
    modifier_jumps: Vec<(usize, Vec<Address>)>,
    statement_start: Address,
    /// The address of the last [`Op::CountEffort`].
    last_effort_count: Address,
    loop_pairs: LoopPairs,
    /// By loop id, the jumps that are to lead past the next NEXT.
    loop_exits: HashMap<SymbolId, Vec<Address>>,
    declarations: Declarations<'a>,
    /// The function of several lines whose FNEND is still to come.
    open_function: Option<functions::OpenFunction>,
    /// The syntax error of the current statement, while what comes before it is compiled.
    cut: Option<Cut>,
    /// Set when the current statement needed a register or a name and none was left.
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
                self.emit(Op::Watch { line: self.image.lines.len() as u32, index: index as u32 });
            } else if self.here() - self.last_effort_count >= EFFORT_INTERVAL {
                self.last_effort_count = self.emit(Op::CountEffort);
            }
            self.compile_statement(statement, index);
            self.end_modifiers(index);
            ends.push(self.here());
        }
        let mut jumps_to_end = std::mem::take(&mut self.if_jumps).concat();
        jumps_to_end.append(&mut self.else_jumps);
        self.land_here(&jumps_to_end);
        self.image.lines.push(CompiledLine { source: Rc::clone(line), start, ends });
    }

    /// `index` is the statement's position in its line.
    fn compile_statement(&mut self, statement: &Statement, index: usize) {
        let start = self.image.code.len();
        self.scoped(|compiler| compiler.statement(statement, index));
        if std::mem::take(&mut self.out_of_room) {
            let cause = format!(
                "the program needs more than {MAX_NAMES} names or intermediate results of one kind"
            );
            let raise = self.defer_error(Message::OutOfMemory.because(cause), &statement.span);
            self.emit(raise);
            // The statement's code uses placeholders, so none of it may run.
            for op in self.image.code.iter_mut().skip(start) {
                *op = raise;
            }
        }
    }

    fn arithmetic(&self) -> Arithmetic {
        self.dialect.numbers.arithmetic
    }

    /// The address of the next instruction to be emitted.
    fn here(&self) -> Address {
        self.image.code.len() as Address
    }

    fn emit(&mut self, op: Op) -> Address {
        self.image.code.push(op);
        self.here() - 1
    }

    /// Records an error in a part of the current line, and returns the instruction that raises it.
    fn defer_error(&mut self, fault: Fault, span: &Span) -> Op {
        let error = DeferredError { fault, line: Rc::clone(&self.line), span: span.clone() };
        Op::Raise { fault: self.image.faults.add(error) }
    }

    /// Emits the instruction that raises an error.
    fn raise(&mut self, fault: Fault, span: &Span) {
        let raise = self.defer_error(fault, span);
        self.emit(raise);
    }

    /// The register or id that was allocated. If none was left, notes that and gives a placeholder.
    fn or_out_of_room<T: Default>(&mut self, allocated: Option<T>) -> T {
        allocated.unwrap_or_else(|| {
            self.out_of_room = true;
            T::default()
        })
    }

    fn temporary(&mut self, kind: Type) -> TypedReg {
        let reg = self.scratch.of_mut(kind).temporary();
        TypedReg { kind, reg: self.or_out_of_room(reg) }
    }

    /// Frees the temporaries that `body` takes. What they hold lasts until the next is taken.
    fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let in_use_before = BANKS.map(|bank| self.scratch.of(bank).temporaries.in_use);
        let result = body(self);
        for (bank, in_use) in BANKS.into_iter().zip(in_use_before) {
            self.scratch.of_mut(bank).temporaries.in_use = in_use;
        }
        result
    }
}
