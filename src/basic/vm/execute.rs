//! The instructions that the dispatch loop leaves: those that are slow anyway, and those that fail.

use super::numbers::{Numbers, invalid_argument, to_index};
use super::{Context, State, StopReason};
use crate::basic::compile::{EFFORT_INTERVAL, Op, SymbolId, Symbols, TableIndex, TypedReg};
use crate::basic::fault::{Fault, Message, internal_error};
use crate::basic::limits::MAX_GOSUB_DEPTH;
use crate::basic::maths;
use crate::basic::syntax::ast::Type;
use crate::basic::system::Printed;

/// An instruction that comes here takes at least as long as this many fast ones.
const EXECUTE_EFFORT: usize = 10;

impl State {
    /// Runs one instruction, with `pc` already past it. Of a fused instruction it runs only the
    /// first part. `n` holds the number registers.
    #[inline(never)]
    pub(super) fn execute(
        &mut self,
        op: Op,
        n: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let image = context.image;
        let symbols = context.symbols;
        self.meter.add_effort(EXECUTE_EFFORT);
        match op {
            // Numbers.
            Op::Power { dst, a, b } => n[dst] = maths::power(n[a], n[b]),
            Op::Apply { dst, x, function } => n[dst] = function(n[x]),
            Op::Log { dst, x } => n[dst] = logarithm(n[x])?,
            Op::Sqr { dst, x } => n[dst] = square_root(n[x])?,
            Op::Rnd { dst, x } => n[dst] = context.system.random(n[x].into(), context.host) as f32,

            // Strings.
            Op::Literal { dst, literal } => self.set_text(dst, &image.literals[literal])?,
            Op::CopyText { dst, text } => self.copy_text(dst, text)?,
            Op::Join { dst, a, b } => self.join(dst, a, b)?,
            Op::CompareText { dst, a, b, relation } => n[dst] = self.compare_text(a, b, relation),
            Op::Chr { dst, code } => self.chr(dst, n[code])?,
            Op::Spc { dst, count } => self.spc(dst, n[count])?,
            Op::Left { dst, text, count } => self.left(dst, text, n[count])?,
            Op::Right { dst, text, count } => self.right(dst, text, n[count])?,
            Op::Mid { dst, text, from, count } => self.mid(dst, text, n[from], n[count])?,

            // Arrays.
            Op::Get1 { dst, array, i }
            | Op::Get1Two { dst, array, i, .. }
            | Op::Get1ThenAdd { dst, array, i, .. }
            | Op::Get1ThenTest { dst, array, i, .. } => {
                n[dst] = *self.arrays.number(array, &[n.subscript(i)], symbols)?;
            }
            Op::Get2 { dst, array, i, j }
            | Op::Get2Two { dst, array, i, j, .. }
            | Op::Get2ThenAdd { dst, array, i, j, .. }
            | Op::Get2ThenTest { dst, array, i, j, .. } => {
                n[dst] = *self.arrays.number(array, &[n.subscript(i), n.subscript(j)], symbols)?;
            }
            Op::Put1 { x, array, i } | Op::Put1ThenNext { x, array, i, .. } => {
                *self.arrays.number(array, &[n.subscript(i)], symbols)? = n[x];
            }
            Op::Put2 { x, array, i, j } | Op::Put2ThenNext { x, array, i, j, .. } => {
                *self.arrays.number(array, &[n.subscript(i), n.subscript(j)], symbols)? = n[x];
            }
            Op::Get { dst, array, subscripts } => {
                self.load_element(dst, array, subscripts, n, context)?;
            }
            Op::Put { x, array, subscripts } => {
                self.store_element(x, array, subscripts, n, context)?;
            }
            Op::Dim { kind, array, bounds } => {
                let bounds = n.subscripts(&image.subscripts[bounds]);
                self.arrays.dimension(kind, array, &bounds, symbols)?;
            }

            // Flow.
            Op::On { selector, count, gosub } => self.select_jump(n[selector], count, gosub)?,
            Op::For { counter, loop_id, limit, step } => {
                let [limit, step] =
                    [limit, step].map(|reg| n.get(TypedReg { reg, ..counter }).nearest);
                self.loops.open(loop_id, counter, limit, step, self.pc);
            }
            Op::ForWithoutLimit { counter, loop_id, step } => {
                let step = n.get(TypedReg { reg: step, ..counter }).nearest;
                let limit = if step < 0.0 { f64::NEG_INFINITY } else { f64::INFINITY };
                self.loops.open(loop_id, counter, limit, step, self.pc);
            }
            Op::SkipLoop { counter, limit, step, to } => {
                let [limit, step] =
                    [limit, step].map(|reg| n.get(TypedReg { reg, ..counter }).nearest);
                self.skip_empty_loop(n.get(counter).nearest, limit, step, to);
            }
            Op::NextWide { counter, loop_id } => self.next_wide(counter, loop_id, n, context)?,
            // The dispatch loop leaves this if no loop is open, or if the counter is a double.
            Op::NextNewest => match self.loops.newest() {
                Some((loop_id, counter)) => self.next_wide(counter, loop_id, n, context)?,
                None => return Err(Message::NextWithoutFor.because("no loop is open").into()),
            },
            Op::Define { function, definition, to } => {
                self.functions.define(function, definition);
                self.pc = to;
            }
            Op::RequireDefined { function } => {
                self.functions.definition(function, symbols)?;
            }
            Op::Call { function, call } => {
                let strings = &mut self.strings;
                self.pc = self.functions.call(function, call, self.pc, n, strings, context)?;
                // Functions that each call the next twice run for ever without a jump.
                self.meter.spend_or_pause(1)?;
            }
            Op::Result { x } => self.pc = self.functions.finish(x, n, &mut self.strings, image)?,
            Op::Watch { line, index } => self.watch(line as usize, index as usize, context)?,
            Op::CheckCounter { counter } => self.check_counter(counter, n, context)?,
            Op::RequireSet { variable, mark } => self.require_set(variable, mark, n)?,
            Op::Probe => return Err(StopReason::Probe),
            Op::CountEffort => self.meter.add_effort(EFFORT_INTERVAL as usize),
            Op::Raise { fault } => return Err(StopReason::DeferredError(fault)),
            Op::Stop => return Err(StopReason::Stop),
            Op::End => return Err(StopReason::End),
            Op::EndDirect => return Err(StopReason::EndDirect),

            // Input and output.
            Op::Print { x } => self.print_register(x, n, context)?,
            Op::PrintLiteral { literal } => {
                self.print(Printed::Text(&image.literals[literal]), context)?;
            }
            Op::PrintZone => self.print(Printed::NextZone, context)?,
            Op::PrintNewline => self.print(Printed::LineEnd, context)?,
            Op::BeginInput { input } => self.begin_input(&image.inputs[input], context)?,
            Op::Input { dst, input, position } => {
                self.input_item(dst, &image.inputs[input], position as usize, n, context)?;
            }
            Op::EndInput => self.end_input(context),
            Op::Read { dst } => self.read_data(dst, n, context)?,
            Op::Restore { item } => self.next_data_item = item as usize,

            // Checked arithmetic.
            Op::Calculate { dst, a, b, operator } => {
                self.calculate(dst, operator, n.get_typed(a), n.get_typed(b), n, context)?;
            }
            Op::Convert { dst, x } => self.convert(dst, n.get_typed(x), n, context)?,
            Op::LoadWide { dst, number } => {
                self.convert(dst, (image.wide_constants[number], dst.kind), n, context)?
            }

            Op::Native { call } => self.call_native(call, n, context)?,
            Op::Control(control) => self.control(control, context)?,

            // The dispatch loop leaves these only when they fail.
            Op::Divide { .. } => {
                return Err(Message::DivisionByZero.because("the divisor is 0").into());
            }
            Op::Asc { .. } => {
                let cause = "ASC needs a character, but the string is empty";
                return Err(Message::InvalidArgument.because(cause).into());
            }
            Op::Gosub { .. } => return Err(too_many_gosubs().into()),
            Op::Return => return Err(return_without_gosub().into()),
            Op::Next { loop_id, .. } => return Err(next_without_for(loop_id, symbols).into()),

            // The dispatch loop always finishes these, or at least their first part. A fused
            // instruction whose first part can fail belongs above, in that part's arm.
            Op::Copy { .. }
            | Op::Constant { .. }
            | Op::Add { .. }
            | Op::Subtract { .. }
            | Op::Multiply { .. }
            | Op::Compare { .. }
            | Op::And { .. }
            | Op::Or { .. }
            | Op::Not { .. }
            | Op::Negate { .. }
            | Op::Abs { .. }
            | Op::Floor { .. }
            | Op::Len { .. }
            | Op::Jump { .. }
            | Op::JumpIfEqual { .. }
            | Op::JumpIfNotEqual { .. }
            | Op::JumpIfLess { .. }
            | Op::JumpIfNotLess { .. }
            | Op::Add3 { .. }
            | Op::Multiply3 { .. }
            | Op::MultiplyAdd { .. }
            | Op::AddProducts { .. }
            | Op::AddThenJump { .. }
            | Op::CopyTwo { .. }
            | Op::SubtractThenAbs { .. }
            | Op::AddThenTest { .. }
            | Op::AddThenNext { .. }
            | Op::AddThenPut1 { .. }
            | Op::CopyThenAdd { .. }
            | Op::SubtractThenTest { .. }
            | Op::SubtractThenAbsThenTest { .. }
            | Op::TestTwo { .. } => return Err(self.no_slow_path(context).into()),
        }
        Ok(())
    }

    /// The internal error for an instruction that only the dispatch loop can run.
    #[cold]
    fn no_slow_path(&self, context: &Context<'_>) -> Fault {
        let op = context.image.code.get(self.pc.saturating_sub(1) as usize);
        internal_error(format!("the dispatch loop did not finish the instruction {op:?}"))
    }

    /// ON: moves to the selected one of the `count` jumps that follow, or past them all.
    fn select_jump(&mut self, selector: f32, count: u32, gosub: bool) -> Result<(), Fault> {
        let after_jumps = self.pc + count;
        let choice = to_index(selector).filter(|choice| (1..=count as usize).contains(choice));
        let Some(choice) = choice else {
            self.pc = after_jumps;
            return Ok(());
        };
        if gosub {
            if self.returns.len() >= MAX_GOSUB_DEPTH {
                return Err(too_many_gosubs());
            }
            self.returns.push(after_jumps);
        }
        self.pc += choice as u32 - 1;
        Ok(())
    }

    fn load_element(
        &mut self,
        dst: TypedReg,
        array: SymbolId,
        subscripts: TableIndex,
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let subscripts = n.subscripts(&context.image.subscripts[subscripts]);
        if dst.kind == Type::Text {
            let element = self.arrays.text(array, &subscripts, context.symbols)?;
            let length = self.strings.set(dst.reg, element.iter().copied())?;
            self.meter.spend_on_chars(length);
        } else {
            n.set(dst, self.arrays.get_number(dst.kind, array, &subscripts, context.symbols)?);
        }
        Ok(())
    }

    fn store_element(
        &mut self,
        x: TypedReg,
        array: SymbolId,
        subscripts: TableIndex,
        n: &Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let subscripts = n.subscripts(&context.image.subscripts[subscripts]);
        if x.kind == Type::Text {
            let element = self.arrays.text(array, &subscripts, context.symbols)?;
            let length = self.strings.set_element(self.strings.get(x.reg).into(), element)?;
            self.meter.spend_on_chars(length);
        } else {
            self.arrays.set_number(x.kind, array, &subscripts, n.get(x), context.symbols)?;
        }
        Ok(())
    }
}

#[inline]
fn logarithm(x: f32) -> Result<f32, Fault> {
    if x <= 0.0 { Err(invalid_argument("LOG needs a number above 0", x)) } else { Ok(maths::ln(x)) }
}

#[inline]
fn square_root(x: f32) -> Result<f32, Fault> {
    if x < 0.0 { Err(invalid_argument("SQR needs a number of 0 or more", x)) } else { Ok(x.sqrt()) }
}

pub(super) fn too_many_gosubs() -> Fault {
    let cause = format!("more than {MAX_GOSUB_DEPTH} GOSUBs are waiting for a RETURN");
    Message::OutOfMemory.because(cause)
}

pub(super) fn return_without_gosub() -> Fault {
    Message::ReturnWithoutGosub.because("no GOSUB is waiting for this RETURN")
}

pub(super) fn next_without_for(loop_id: SymbolId, symbols: &Symbols) -> Fault {
    let name = symbols.counter_name(loop_id);
    Message::NextWithoutForOn(name.to_owned()).because(format!("no loop on {name} is open"))
}
