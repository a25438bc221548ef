//! The instructions that the dispatch loop leaves: those that are slow anyway, and those that fail.

use super::numbers::{Numbers, truth};
use super::{Context, SLICE, State, StopReason};
use crate::basic::compile::{Entry, Id, Op, Subscript, TOLL_DISTANCE, Value};
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::MAX_GOSUB_DEPTH;
use crate::basic::number::{self, describe, floor};
use crate::basic::random::Generator;
use crate::basic::syntax::ast::Type;
use crate::machine::Host;

/// A terminal takes as long over one item of PRINT as the VM does over this many jumps.
const PRINT_COST: i64 = 100;
/// An instruction that comes here takes at least as long as so many quick ones.
const EXECUTE_EFFORT: usize = 10;
/// Copying this many characters takes as long as a jump.
pub const CHARS_PER_JUMP: usize = 16;

impl State {
    #[inline(never)]
    pub(super) fn execute(
        &mut self,
        op: Op,
        n: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let image = context.image;
        self.exert(EXECUTE_EFFORT);
        match op {
            Op::Power { dst, a, b } => n[dst] = n[a].powf(n[b]),
            Op::Apply { dst, x, function } => n[dst] = function(n[x]),
            Op::Log { x, .. } if n[x] <= 0.0 => {
                return Err(invalid("LOG needs a number above 0", n[x]).into());
            }
            Op::Log { dst, x } => n[dst] = n[x].ln(),
            Op::Sqr { x, .. } if n[x] < 0.0 => {
                return Err(invalid("SQR needs a number of 0 or more", n[x]).into());
            }
            Op::Sqr { dst, x } => n[dst] = n[x].sqrt(),
            Op::Divide { .. } => {
                return Err(Message::DivisionByZero.because("the divisor is 0").into());
            }
            Op::Rnd { dst, x } => n[dst] = self.random(n[x], context.host),
            Op::Randomize => self.generator = None,

            Op::Get1 { dst, array, i }
            | Op::Get1Two { dst, array, i, .. }
            | Op::Get1ThenAdd { dst, array, i, .. }
            | Op::Get1ThenTest { dst, array, i, .. } => {
                n[dst] = *self.arrays.number(array, &[n.subscript(i)], context.symbols)?
            }
            Op::Get2 { dst, array, i, j }
            | Op::Get2Two { dst, array, i, j, .. }
            | Op::Get2Near { dst, array, i, j, .. }
            | Op::Get2ThenAdd { dst, array, i, j, .. }
            | Op::Get2ThenTest { dst, array, i, j, .. } => {
                n[dst] = *self.arrays.number(
                    array,
                    &[n.subscript(i), n.subscript(j)],
                    context.symbols,
                )?
            }
            Op::Put1 { x, array, i }
            | Op::Put1ThenLoop { x, array, i, .. }
            | Op::Put1ThenNext { x, array, i, .. } => {
                *self.arrays.number(array, &[n.subscript(i)], context.symbols)? = n[x]
            }
            Op::Put2 { x, array, i, j } | Op::Put2ThenNext { x, array, i, j, .. } => {
                *self.arrays.number(array, &[n.subscript(i), n.subscript(j)], context.symbols)? =
                    n[x]
            }
            Op::Get { dst, array, subscripts } => self.get(dst, array, subscripts, n, context)?,
            Op::Put { x, array, subscripts } => self.put(x, array, subscripts, n, context)?,
            Op::Dim { kind, array, bounds } => {
                self.arrays.dimension(
                    kind,
                    array,
                    &values(&image.subscripts[bounds], n),
                    context.symbols,
                )?;
            }

            Op::Gosub { .. } => return Err(too_many_gosubs().into()),
            Op::Return => {
                return Err(Message::ReturnWithoutGosub
                    .because("no GOSUB is waiting for this RETURN")
                    .into());
            }
            Op::On { selector, count, gosub } => self.choose(n[selector], count, gosub)?,
            Op::For { counter, slot, limit, step } => {
                self.loops.open(slot, counter, n[limit], n[step], self.pc)
            }
            Op::Next { slot, .. } => {
                // In GW-BASIC the place of its FOR follows the name.
                let name =
                    context.symbols.counters.name(slot).split(' ').next().unwrap_or_default();
                let cause = format!("no loop on {name} is open");
                return Err(Message::NextWithoutForOn(name.to_owned()).because(cause).into());
            }
            Op::NextNewest => {
                return Err(Message::NextWithoutFor.because("no loop is open").into());
            }
            Op::Define { function, definition, to } => {
                self.functions.define(function, definition);
                self.pc = to;
            }
            Op::RequireDefined { function } => {
                _ = self.functions.definition(function, context.symbols)?
            }
            Op::Call { function, call } => {
                self.pc = self.functions.call(
                    function,
                    call,
                    self.pc,
                    (n, &mut self.strings),
                    context,
                )?;
                // Functions that each call the next twice run for ever without a jump.
                self.spent += 1;
                if self.spent >= SLICE {
                    return Err(self.pause());
                }
            }
            Op::Result { x } => {
                self.pc = self.functions.finish(x, (n, &mut self.strings), image)?
            }
            Op::Watch => return Err(StopReason::Watch),
            Op::Probe => return Err(StopReason::Probe),
            Op::Toll => self.exert(TOLL_DISTANCE as usize),
            Op::Raise { fault } => return Err(StopReason::Raised(fault)),
            Op::Stop => return Err(StopReason::Stop),
            Op::End => return Err(StopReason::End),
            Op::EndDirect => return Err(StopReason::EndDirect),

            Op::Print { x } => self.print(&self.shown(x, n)?, context.host),
            Op::PrintLiteral { literal } => self.print(&image.literals[literal], context.host),
            Op::PrintZone => self.print(self.screen.to_next_zone(), context.host),
            Op::PrintNewline => self.print("\n", context.host),
            Op::Prompt { literal } => {
                self.keyboard.reset();
                self.print(&image.literals[literal], context.host);
            }
            Op::Input { dst, input, position } => {
                self.input(dst, &image.inputs[input], position, n, context.host)?
            }
            Op::EndInput => self.end_input(context.host),
            Op::Read { dst } => self.read(dst, n, context)?,
            Op::Restore { item } => self.next_item = item as usize,

            Op::Calculate { .. }
            | Op::Convert { .. }
            | Op::LoadWide { .. }
            | Op::SkipLoop { .. }
            | Op::Native { .. }
            | Op::Control(_) => {
                self.execute_gw(op, n, context)?;
            }

            _ => {
                let length = self.execute_on_strings(op, n, context)?;
                self.spent += (length / CHARS_PER_JUMP) as i64;
            }
        }
        Ok(())
    }

    /// Returns how many characters the instruction handled.
    #[inline]
    fn execute_on_strings(
        &mut self,
        op: Op,
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<usize, Fault> {
        let strings = &mut self.strings;
        match op {
            Op::Literal { dst, literal } => {
                strings.set(dst, context.image.literals[literal].chars())
            }
            Op::CopyText { dst, text } => strings.cut(dst, text, 0, usize::MAX),
            Op::Join { dst, a, b } => strings.join(dst, a, b),
            Op::CompareText { dst, a, b, relation } => {
                n[dst] = truth(relation.holds(strings.get(a), strings.get(b)));
                Ok(strings.get(a).len())
            }
            Op::Asc { .. } => {
                Err(Message::InvalidArgument
                    .because("ASC needs a character, but the string is empty"))
            }
            Op::Val { dst, text } => {
                let text: String = strings.get(text).iter().collect();
                n[dst] = number::parse_prefix(text.trim_start_matches(' ')).unwrap_or(0.0);
                Ok(text.len())
            }
            Op::Chr { dst, code } => {
                let byte = whole(n[code]).and_then(|code| u8::try_from(code).ok());
                strings.set(
                    dst,
                    [char::from(
                        byte.ok_or_else(|| invalid("CHR$ needs a code from 0 to 255", n[code]))?,
                    )],
                )
            }
            Op::Str { dst, x } => strings.set(dst, digits(n[x])?.chars()),
            Op::Spc { dst, count } => strings.spaces(dst, length(n[count])?),
            Op::Tab { dst, column } => {
                strings.spaces(dst, length(n[column])?.saturating_sub(self.screen.column()))
            }
            Op::Left { dst, text, count } => strings.cut(dst, text, 0, length(n[count])?),
            Op::Right { dst, text, count } => {
                let skipped = strings.get(text).len().saturating_sub(length(n[count])?);
                strings.cut(dst, text, skipped, usize::MAX)
            }
            Op::Mid { dst, text, from, count } | Op::MidThenAsc { dst, text, from, count, .. } => {
                let skipped = whole(n[from]).and_then(|from| from.checked_sub(1));
                let skipped = skipped
                    .ok_or_else(|| invalid("MID$ needs a position of 1 or more", n[from]))?;
                strings.cut(dst, text, skipped, length(n[count])?)
            }
            // The dispatch loop finishes every other instruction itself. A fused one whose first
            // part can fail must be named in that part's arm, or it would be skipped here.
            _ => Ok(0),
        }
    }

    fn random(&mut self, argument: f32, host: &mut dyn Host) -> f32 {
        let argument = floor(argument);
        if argument < 0.0 {
            self.generator = Some(Generator::new(argument as i64));
        }
        if argument != 0.0 {
            self.last_random =
                self.generator.get_or_insert_with(|| Generator::new(host.seed())).draw();
        }
        self.last_random
    }

    fn choose(&mut self, selector: f32, count: u32, gosub: bool) -> Result<(), Fault> {
        let after_jumps = self.pc + count;
        match whole(selector).filter(|choice| (1..=count as usize).contains(choice)) {
            Some(_) if gosub && self.returns.len() >= MAX_GOSUB_DEPTH => {
                return Err(too_many_gosubs());
            }
            Some(choice) => {
                self.returns.extend(gosub.then_some(after_jumps));
                self.pc += choice as u32 - 1;
            }
            None => self.pc = after_jumps,
        }
        Ok(())
    }

    fn get(
        &mut self,
        dst: Value,
        array: Id,
        subscripts: Entry,
        n: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let subscripts = values(&context.image.subscripts[subscripts], n);
        match dst.kind {
            Type::Number | Type::Integer => {
                n[dst.reg] = *self.arrays.number(array, &subscripts, context.symbols)?
            }
            Type::Double | Type::SingleOrDouble => {
                n.set(dst, *self.arrays.double(array, &subscripts, context.symbols)?)
            }
            Type::Text => {
                let element = self.arrays.text(array, &subscripts, context.symbols)?;
                self.spent +=
                    (self.strings.set(dst.reg, element.iter().copied())? / CHARS_PER_JUMP) as i64;
            }
        }
        Ok(())
    }

    fn put(
        &mut self,
        x: Value,
        array: Id,
        subscripts: Entry,
        n: &Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let subscripts = values(&context.image.subscripts[subscripts], n);
        match x.kind {
            Type::Number | Type::Integer => {
                *self.arrays.number(array, &subscripts, context.symbols)? = n[x.reg]
            }
            Type::Double | Type::SingleOrDouble => {
                *self.arrays.double(array, &subscripts, context.symbols)? = n.get(x)
            }
            Type::Text => {
                let element = self.arrays.text(array, &subscripts, context.symbols)?;
                self.spent += (self.strings.copy_out(x.reg, element)? / CHARS_PER_JUMP) as i64;
            }
        }
        Ok(())
    }

    fn shown(&self, x: Value, n: &Numbers) -> Result<String, Fault> {
        Ok(match x.kind {
            Type::Text => self.strings.get(x.reg).iter().collect(),
            _ => digits(n[x.reg])? + " ",
        })
    }

    pub(super) fn print(&mut self, text: &str, host: &mut dyn Host) {
        self.spent += PRINT_COST + text.len() as i64;
        self.screen.print(text, host);
    }
}

fn values(subscripts: &[Subscript], n: &Numbers) -> Vec<f32> {
    subscripts.iter().map(|&subscript| n.subscript(subscript)).collect()
}

/// A number rounded down, unless it is negative or NaN.
#[inline]
pub fn whole(x: f32) -> Option<usize> {
    (x >= 0.0).then_some(x as u32 as usize)
}

#[inline]
fn length(x: f32) -> Result<usize, Fault> {
    whole(x).ok_or_else(|| invalid("a length or column must be 0 or more", x))
}

fn digits(x: f32) -> Result<String, Fault> {
    number::format(x).ok_or_else(|| {
        Message::InvalidArgument.because(
            "this is no number: it comes of something like (-8)^.5, or infinity less infinity",
        )
    })
}

#[cold]
fn invalid(rule: &str, given: f32) -> Fault {
    Message::InvalidArgument.because(format!("{rule}, but this is {}", describe(given)))
}

fn too_many_gosubs() -> Fault {
    Message::OutOfMemory
        .because(format!("more than {MAX_GOSUB_DEPTH} GOSUBs are waiting for a RETURN"))
}
