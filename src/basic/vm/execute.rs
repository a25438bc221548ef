//! What each instruction does. The dispatch loop leaves one here if it has no quick way.

use super::flow::return_without_gosub;
use super::numbers::{Numbers, invalid_argument};
use super::single::Single;
use super::{Context, State, StopReason};
use crate::basic::compile::{EFFORT_INTERVAL, Op, Test, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::maths;
use crate::basic::number::floor;
use crate::basic::system::Printed;

/// An instruction that comes here takes at least as long as this many fast ones.
const EXECUTE_EFFORT: usize = 10;

impl State {
    /// Runs one instruction, with `pc` already past it. `n` holds the number registers.
    #[inline(always)]
    pub(super) fn execute(
        &mut self,
        op: &Op,
        n: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let image = context.image;
        let symbols = context.symbols;
        self.meter.add_effort(EXECUTE_EFFORT);
        match *op {
            // Numbers.
            Op::Copy { dst, x } => n.put(dst, n[x]),
            Op::Constant { dst, value } => n.put(dst, value),
            Op::Add { dst, a, b } => n.put(dst, n[a] + n[b]),
            Op::Subtract { dst, a, b } => n.put(dst, n[a] - n[b]),
            Op::Multiply { dst, a, b } => n.put(dst, n[a] * n[b]),
            Op::Divide { dst, a, b } => n.put(dst, quotient(n[a], n[b])?),
            Op::Compare { dst, a, b, relation } => {
                n.put(dst, Single::truth(relation.holds(&n[a], &n[b])))
            }
            Op::And { dst, a, b } => n.put(dst, if n[b] == 0.0 { 0.0 } else { n[a] }),
            Op::Or { dst, a, b } => n.put(dst, if n[a] == 0.0 { n[b] } else { n[a] }),
            Op::Not { dst, x } => n.put(dst, Single::truth(n[x] == 0.0)),
            Op::Negate { dst, x } => n.put(dst, -n[x]),
            Op::Abs { dst, x } => n.put(dst, n[x].abs()),
            Op::Floor { dst, x } => n.put(dst, floor(n[x])),
            Op::Power { dst, a, b } => n.put(dst, maths::power(n[a], n[b])),
            Op::Apply { dst, x, function } => n.put(dst, function(n[x])),
            Op::Log { dst, x } => n.put(dst, logarithm(n[x])?),
            Op::Sqr { dst, x } => n.put(dst, square_root(n[x])?),
            Op::Rnd { dst, x } => {
                n.put(dst, Single::float(context.system.random(n[x].into(), context.host) as f32))
            }

            // Strings.
            Op::Literal { dst, literal } => self.set_text(dst, &image.literals[literal])?,
            Op::SpendOnChars { count } => self.meter.spend_on_chars(count as usize),
            Op::Len { dst, text } => n.put(dst, self.strings.get(text).len() as f32),
            Op::Asc { dst, text } => n.put(dst, self.asc(text)?),
            Op::CopyText { dst, text } => self.copy_text(dst, text)?,
            Op::Join { dst, a, b } => self.join(dst, a, b)?,
            Op::CompareText { dst, a, b, relation } => {
                n.put(dst, self.compare_text(a, b, relation))
            }
            Op::Chr { dst, code } => self.chr(dst, n[code])?,
            Op::Spc { dst, count } => self.spc(dst, n[count])?,
            Op::Left { dst, text, count } => self.left(dst, text, n[count])?,
            Op::Right { dst, text, count } => self.right(dst, text, n[count])?,
            Op::Mid { dst, text, from, count } => self.mid(dst, text, n[from], n[count])?,

            // Arrays.
            Op::Get1 { dst, array, i } => self.load_single(dst, array, [i], n, context)?,
            Op::Get2 { dst, array, i, j } => self.load_single(dst, array, [i, j], n, context)?,
            Op::Put1 { x, array, i } => *self.single_at(array, [i], n, context)? = n.single(x),
            Op::Put2 { x, array, i, j } => {
                *self.single_at(array, [i, j], n, context)? = n.single(x)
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
            Op::Jump { to } => self.jump(to)?,
            Op::JumpIf(Test { a, b, relation, to }) => {
                if relation.holds(&n[a], &n[b]) {
                    self.jump(to)?;
                }
            }
            Op::SkipIf(Test { a, b, relation, to }) => {
                if relation.holds(&n[a], &n[b]) {
                    self.pc = to;
                }
            }
            Op::Gosub { to } => {
                self.push_return(self.pc)?;
                self.jump(to)?;
            }
            Op::Return => {
                let to = self.returns.pop().ok_or_else(return_without_gosub)?;
                self.jump(to)?;
            }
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
            Op::Next { counter, loop_id } => self.next(counter, loop_id, n, symbols)?,
            Op::NextNewest => match self.loops.newest() {
                Some((loop_id, counter)) if counter.is_single() => {
                    self.next(counter.reg, loop_id, n, symbols)?;
                }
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
                self.calculate(dst, operator, [a, b], n, context)?;
            }
            Op::Convert { dst, x } => self.convert_register(dst, x, n, context)?,
            Op::LoadWide { dst, number } => {
                self.convert(dst, (image.wide_constants[number], dst.kind), n, context)?
            }

            Op::Native { call } => self.call_native(call, n, context)?,
            Op::Control(control) => self.control(control, context)?,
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

fn quotient(a: f32, b: f32) -> Result<f32, Fault> {
    if b == 0.0 { Err(Message::DivisionByZero.because("the divisor is 0")) } else { Ok(a / b) }
}
