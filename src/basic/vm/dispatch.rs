//! The dispatch loop. It holds only what the inner loops of programs run, and only the case in
//! which nothing goes wrong; `execute` has everything else.

use super::loops::NextOutcome;
use super::meter::{CHARS_PER_JUMP, SLICE};
use super::numbers::{Numbers, truth};
use super::{Context, State, StopReason, Vm};
use crate::basic::arithmetic::{Arithmetic, calculate_fast, exact_integer};
use crate::basic::compile::{Address, Op, Subscript, Sum, Test, TypedReg};
use crate::basic::limits::MAX_GOSUB_DEPTH;
use crate::basic::number::floor;
use crate::basic::syntax::ast::Type;

impl Vm {
    /// Runs until there is a reason to stop.
    pub fn run(&mut self, context: &mut Context<'_>) -> StopReason {
        let code = &context.image.code;
        let dispatch = match context.dialect.numbers.arithmetic {
            Arithmetic::Checked(checked) if checked.has_fast_path => State::dispatch::<true>,
            Arithmetic::Checked(_) | Arithmetic::Unchecked => State::dispatch::<false>,
        };
        loop {
            let unfinished = dispatch(&mut self.state, code, &mut self.numbers);
            let outcome = match unfinished {
                Some(op) => self.state.execute(*op, &mut self.numbers, context),
                None if self.state.meter.spent >= SLICE => Err(self.state.meter.pause()),
                None => Err(StopReason::End),
            };
            if let Err(reason) = outcome {
                return reason;
            }
        }
    }
}

impl State {
    /// Runs up to an instruction that `execute` must take, and returns it with `pc` past it.
    /// Returns `None` when the slice is used up, which is checked at jumps alone. `n` holds the
    /// number registers.
    ///
    /// The fast path of checked arithmetic is in a second copy of this function, so that it takes
    /// no processor registers from the code that has no use for it.
    #[inline(never)]
    fn dispatch<'c, const CALCULATES: bool>(
        &mut self,
        code: &'c [Op],
        n: &mut Numbers,
    ) -> Option<&'c Op> {
        // An iterator steps more cheaply than an index, and most instructions do not jump.
        let mut rest = code.get(self.pc as usize..)?.iter();
        let mut fuel = SLICE - self.meter.spent;
        let needs_execute = loop {
            // Marking every way out as cold keeps the usual path of each instruction straight.
            macro_rules! leave {
                (needs_execute: $needs_execute:expr) => {{
                    std::hint::cold_path();
                    break $needs_execute;
                }};
            }
            let Some(op) = rest.next() else { leave!(needs_execute: false) };
            macro_rules! jump {
                ($to:expr) => {{
                    let Some(target) = code.get($to as usize..) else {
                        leave!(needs_execute: false)
                    };
                    rest = target.iter();
                    fuel -= 1;
                    if fuel <= 0 {
                        leave!(needs_execute: false);
                    }
                }};
            }
            // Unwraps the result of a fast path, or else leaves the instruction to `execute`.
            macro_rules! or_execute {
                ($fast:expr) => {
                    match $fast {
                        Some(result) => result,
                        None => leave!(needs_execute: true),
                    }
                };
            }
            // Steps over the next part of a fused instruction. From here on that part is the one
            // that `execute` would get, and whose statement an error would name.
            macro_rules! skip {
                () => {
                    if rest.next().is_none() {
                        leave!(needs_execute: false);
                    }
                };
            }
            // Does the conditional jump that ends a fused instruction, given the value of its `a`.
            macro_rules! then_test {
                ($test:expr, $a:expr) => {{
                    skip!();
                    if jumps($test, $a, n) {
                        jump!($test.to);
                    }
                }};
            }
            // Does a NEXT. `$from` is the counter's value, if that has been read already.
            macro_rules! next {
                ($counter:expr, $loop_id:expr) => {{
                    let from = n[$counter];
                    next!($counter, $loop_id, from)
                }};
                ($counter:expr, $loop_id:expr, $from:expr) => {
                    match self.loops.step($loop_id, $from, &mut n[$counter]) {
                        NextOutcome::Repeat(body) => jump!(body),
                        NextOutcome::Finished => {}
                        NextOutcome::NoLoopOpen => leave!(needs_execute: true),
                    }
                };
            }
            #[expect(
                clippy::wildcard_enum_match_arm,
                reason = "a fast path is optional: the rest go to `execute`, which names them all"
            )]
            match *op {
                Op::Copy { dst, x } => n[dst] = n[x],
                Op::Constant { dst, value } => n[dst] = value,
                Op::Add { dst, a, b } => n[dst] = n[a] + n[b],
                Op::Subtract { dst, a, b } => n[dst] = n[a] - n[b],
                Op::Multiply { dst, a, b } => n[dst] = n[a] * n[b],
                Op::Divide { dst, a, b } if n[b] != 0.0 => n[dst] = n[a] / n[b],
                Op::Compare { dst, a, b, relation } => n[dst] = truth(relation.holds(&n[a], &n[b])),
                Op::And { dst, a, b } => n[dst] = if n[b] == 0.0 { 0.0 } else { n[a] },
                Op::Or { dst, a, b } => n[dst] = if n[a] == 0.0 { n[b] } else { n[a] },
                Op::Not { dst, x } => n[dst] = truth(n[x] == 0.0),
                Op::Negate { dst, x } => n[dst] = -n[x],
                Op::Abs { dst, x } => n[dst] = n[x].abs(),
                Op::Floor { dst, x } => n[dst] = floor(n[x]),
                Op::Sqr { dst, x } if n[x] >= 0.0 => n[dst] = n[x].sqrt(),

                Op::Add3 { dst, a, b, c } => n[dst] = n[a] + n[b] + n[c],
                Op::Multiply3 { dst, a, b, c } => n[dst] = n[a] * n[b] * n[c],
                Op::MultiplyAdd { dst, a, b, c } => n[dst] = n[a] * n[b] + n[c],
                Op::AddProducts { dst, x: [a, b, c, d] } => n[dst] = n[a] * n[b] + n[c] * n[d],
                Op::AddThenJump { dst, a, b, to } => {
                    n[dst] = n[a] + n[b];
                    jump!(to);
                }
                Op::CopyTwo { dst, x, second, y } => {
                    n[dst] = n[x];
                    n[second] = n[y];
                    skip!();
                }
                Op::SubtractThenAbs { dst, a, b, second } => {
                    let difference = n[a] - n[b];
                    n[dst] = difference;
                    n[second] = difference.abs();
                    skip!();
                }

                Op::AddThenTest { ref sum, ref test } => {
                    let total = add(n, sum);
                    then_test!(test, total);
                }
                Op::AddThenNext { ref sum, counter, loop_id } => {
                    add(n, sum);
                    skip!();
                    next!(counter, loop_id);
                }
                Op::AddThenPut1 { ref sum, array, i } => {
                    let total = add(n, sum);
                    skip!();
                    *or_execute!(self.arrays.fast_1d(array, i, n)) = total;
                }
                Op::CopyThenAdd { dst, x, ref sum } => {
                    n[dst] = n[x];
                    skip!();
                    add(n, sum);
                }
                Op::SubtractThenTest { dst, a, b, ref test } => {
                    let result = n[a] - n[b];
                    n[dst] = result;
                    then_test!(test, result);
                }
                Op::SubtractThenAbsThenTest { dst, a, b, second, ref test } => {
                    let difference = n[a] - n[b];
                    n[dst] = difference;
                    n[second] = difference.abs();
                    skip!();
                    then_test!(test, difference.abs());
                }
                Op::TestTwo { ref first, ref second } => {
                    if jumps(first, n[first.a], n) {
                        jump!(first.to);
                    } else {
                        then_test!(second, n[second.a]);
                    }
                }
                Op::Get1Two { dst, array, i, ref second } => {
                    n[dst] = *or_execute!(self.arrays.fast_1d(array, i, n));
                    skip!();
                    n[second.dst] = *or_execute!(self.arrays.fast_1d(second.array, second.i, n));
                }
                Op::Get2Two { dst, array, i, j, ref second } => {
                    n[dst] = *or_execute!(self.arrays.fast_2d(array, i, j, n));
                    skip!();
                    n[second.dst] =
                        *or_execute!(self.arrays.fast_2d(second.array, second.i, second.j, n));
                }
                Op::Get1ThenAdd { dst, array, i, ref sum } => {
                    n[dst] = *or_execute!(self.arrays.fast_1d(array, i, n));
                    skip!();
                    add(n, sum);
                }
                Op::Get2ThenAdd { dst, array, i, j, ref sum } => {
                    n[dst] = *or_execute!(self.arrays.fast_2d(array, i, j, n));
                    skip!();
                    add(n, sum);
                }
                Op::Get1ThenTest { dst, array, i, ref test } => {
                    let result = *or_execute!(self.arrays.fast_1d(array, i, n));
                    n[dst] = result;
                    then_test!(test, result);
                }
                Op::Get2ThenTest { dst, array, i, j, ref test } => {
                    let result = *or_execute!(self.arrays.fast_2d(array, i, j, n));
                    n[dst] = result;
                    then_test!(test, result);
                }
                // These read the counter first: a read after the store would wait for its address.
                Op::Put1ThenNext { x, array, i, counter, loop_id } => {
                    let from = n[counter];
                    *or_execute!(self.arrays.fast_1d(array, i, n)) = n[x];
                    skip!();
                    next!(counter, loop_id, from);
                }
                Op::Put2ThenNext { x, array, i, j, counter, loop_id } => {
                    let from = n[counter];
                    *or_execute!(self.arrays.fast_2d(array, i, j, n)) = n[x];
                    skip!();
                    next!(counter, loop_id, from);
                }

                // Games take strings apart and build them up one character at a time.
                Op::Chr { dst, code } if (0.0..256.0).contains(&n[code]) => {
                    or_execute!(
                        self.strings.replace_only_character(dst, char::from(n[code] as u8))
                    );
                }
                Op::Mid { dst, text, from, count } if n[count] == 1.0 => {
                    let at = or_execute!(n.fast_index(Subscript { reg: from, offset: -1 }));
                    let character = *or_execute!(self.strings.get(text).get(at));
                    or_execute!(self.strings.replace_only_character(dst, character));
                }
                Op::Join { dst, a, b } => {
                    let length = or_execute!(self.strings.join(dst, a, b).ok());
                    fuel -= (length / CHARS_PER_JUMP) as i64;
                }
                Op::Len { dst, text } => n[dst] = self.strings.get(text).len() as f32,
                Op::Asc { dst, text } => {
                    n[dst] = u32::from(*or_execute!(self.strings.get(text).first())) as f32
                }

                Op::Get1 { dst, array, i } => {
                    n[dst] = *or_execute!(self.arrays.fast_1d(array, i, n))
                }
                Op::Get2 { dst, array, i, j } => {
                    n[dst] = *or_execute!(self.arrays.fast_2d(array, i, j, n))
                }
                Op::Put1 { x, array, i } => *or_execute!(self.arrays.fast_1d(array, i, n)) = n[x],
                Op::Put2 { x, array, i, j } => {
                    *or_execute!(self.arrays.fast_2d(array, i, j, n)) = n[x]
                }

                Op::Jump { to } => jump!(to),
                Op::JumpIfEqual { a, b, to } => {
                    if n[a] == n[b] {
                        jump!(to);
                    }
                }
                Op::JumpIfNotEqual { a, b, to } => {
                    if n[a] != n[b] {
                        jump!(to);
                    }
                }
                Op::JumpIfLess { a, b, to } => {
                    if n[a] < n[b] {
                        jump!(to);
                    }
                }
                Op::JumpIfNotLess { a, b, to } => {
                    if !n[a].lt(&n[b]) {
                        jump!(to);
                    }
                }
                Op::Gosub { to } if self.returns.len() < MAX_GOSUB_DEPTH => {
                    self.returns.push((code.len() - rest.len()) as Address);
                    jump!(to);
                }
                Op::Return => jump!(or_execute!(self.returns.pop())),
                Op::Next { counter, loop_id } => next!(counter, loop_id),
                Op::NextNewest => {
                    let (loop_id, counter) = or_execute!(self.loops.newest());
                    if counter.kind.is_wide() {
                        leave!(needs_execute: true);
                    }
                    next!(counter.reg, loop_id);
                }

                Op::Calculate { dst, a, b, operator }
                    if CALCULATES
                        && !dst.kind.is_wide()
                        && !a.kind.is_wide()
                        && !b.kind.is_wide() =>
                {
                    n[dst.reg] = or_execute!(calculate_fast(operator, n[a.reg], n[b.reg]));
                }
                Op::Convert { dst: TypedReg { kind: Type::Integer, reg }, x }
                    if CALCULATES && !x.kind.is_wide() =>
                {
                    n[reg] = or_execute!(exact_integer(n[x.reg])).into();
                }
                _ => break true,
            }
        };
        let pc = code.len() - rest.len();
        self.pc = pc as Address;
        self.meter.spent = SLICE - fuel;
        if needs_execute { code.get(pc.checked_sub(1)?) } else { None }
    }
}

/// Whether a test jumps, given the value of its `a`.
#[inline]
fn jumps(test: &Test, a: f32, n: &Numbers) -> bool {
    test.relation.holds(&a, &n[test.b])
}

/// Does the `Add` within a fused instruction, and returns its result.
#[inline]
fn add(n: &mut Numbers, &Sum { dst, a, b }: &Sum) -> f32 {
    let total = n[a] + n[b];
    n[dst] = total;
    total
}
