//! The dispatch loop, which runs the quick code. It holds only what the inner loops of programs
//! run, and only the case in which nothing goes wrong; `execute` has everything.

use super::checked::INSTRUCTION_COST;
use super::loops::NextOutcome;
use super::meter::{CHARS_PER_JUMP, SLICE};
use super::numbers::{Numbers, truth};
use super::quick_strings::{relates, slice_range};
use super::{Context, State, StopReason, Vm};
use crate::basic::arithmetic::{calculate_fast, calculate_integers, is_integer};
use crate::basic::compile::quick::{Binary, For, Next, Then, Unary};
use crate::basic::compile::{Address, Quick, Test};
use crate::basic::limits::MAX_GOSUB_DEPTH;
use crate::basic::maths;
use crate::basic::number::{few_digits, floor};
use crate::basic::syntax::ast::Operator::{self, Add, And, Divide, Multiply, Or, Subtract};
use crate::basic::words::SHORTCUT_COST;

impl Vm {
    /// Runs until there is a reason to stop.
    pub fn run(&mut self, context: &mut Context<'_>) -> StopReason {
        let Self { state, numbers } = self;
        let image = context.image;
        let is_checked = context.dialect.numbers.arithmetic.has_fast_path();
        let dispatch = if is_checked { State::dispatch::<true> } else { State::dispatch::<false> };
        loop {
            if let Some(Quick::Execute) = image.quick.get(state.pc as usize) {
                state.pc += 1;
            } else if !dispatch(state, &image.quick, numbers) {
                let is_used_up = state.meter.spent >= SLICE;
                return if is_used_up { state.meter.pause() } else { StopReason::End };
            }
            let Some(op) = image.code.get(state.pc as usize - 1) else { return StopReason::End };
            if let Err(reason) = state.execute(op, numbers, context) {
                return reason;
            }
        }
    }
}

impl State {
    /// Runs up to an instruction that `execute` must take, and returns true with `pc` past it.
    /// Returns false when the slice is used up, which is checked at jumps alone. `n` holds the
    /// number registers.
    ///
    /// There is one copy of this function for each kind of arithmetic, so that unchecked code does
    /// not pay for the checks.
    #[inline(never)]
    fn dispatch<const CHECKED: bool>(&mut self, code: &[Quick], n: &mut Numbers) -> bool {
        // An iterator steps more cheaply than an index, and most instructions do not jump.
        let mut rest = code.get(self.pc as usize..).unwrap_or_default().iter();
        let mut fuel = SLICE - self.meter.spent;
        let needs_execute = loop {
            // Marking every way out as cold keeps the usual path of each instruction straight.
            macro_rules! leave {
                (needs_execute: $needs_execute:expr) => {{
                    std::hint::cold_path();
                    break $needs_execute;
                }};
            }
            // Unwraps the result of a quick way, or else leaves the instruction to `execute`.
            macro_rules! or_execute {
                ($quick:expr) => {
                    match $quick {
                        Some(result) => result,
                        None => leave!(needs_execute: true),
                    }
                };
            }
            macro_rules! require {
                ($condition:expr) => {{
                    let holds: bool = $condition;
                    if !holds {
                        leave!(needs_execute: true);
                    }
                }};
            }
            // Steps to the next part of a fusion. From here on that part's instruction is the one
            // that `execute` would get.
            macro_rules! then {
                () => {
                    if rest.next().is_none() {
                        leave!(needs_execute: false);
                    }
                };
            }
            macro_rules! go_to {
                ($to:expr) => {
                    match code.get($to as usize..) {
                        Some(target) => rest = target.iter(),
                        None => leave!(needs_execute: false),
                    }
                };
            }
            macro_rules! jump {
                ($to:expr) => {{
                    go_to!($to);
                    fuel -= 1;
                    if fuel <= 0 {
                        leave!(needs_execute: false);
                    }
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {{
                    let holds: bool = $condition;
                    if holds {
                        jump!($to);
                    }
                }};
            }
            // Counts a call of a function, which with checked arithmetic is a native's.
            macro_rules! call {
                () => {
                    if CHECKED {
                        fuel -= SHORTCUT_COST;
                    }
                };
            }
            // Sets a register, and gives its new value.
            macro_rules! set {
                ($dst:expr, $value:expr) => {{
                    let value = $value;
                    n[$dst] = value;
                    value
                }};
            }
            macro_rules! binary {
                ($operator:expr, $registers:expr) => {{
                    let &Binary { dst, a, b } = $registers;
                    set!(dst, or_execute!(calculate::<CHECKED>($operator, n[a], n[b])))
                }};
            }
            // The parts that can follow another in a fusion, and take its result `$x`.
            macro_rules! then_binary {
                ($operator:expr, $registers:expr, $x:expr) => {{
                    then!();
                    let &Then { dst, other } = $registers;
                    set!(dst, or_execute!(calculate::<CHECKED>($operator, n[other], $x)))
                }};
            }
            macro_rules! then_apply {
                ($function:expr, $dst:expr, $x:expr) => {{
                    then!();
                    call!();
                    set!(*$dst, $function($x))
                }};
            }
            macro_rules! then_test {
                ($test:expr, $x:expr) => {{
                    then!();
                    jump_if!($test.relation.holds(&$x, &n[$test.b]), $test.to);
                }};
            }
            macro_rules! get_1 {
                ($element:expr) => {
                    set!($element.reg, *or_execute!(self.arrays.fast_1d($element, n)))
                };
            }
            macro_rules! get_2 {
                ($element:expr) => {
                    set!($element.reg, *or_execute!(self.arrays.fast_2d($element, n)))
                };
            }
            macro_rules! here {
                () => {
                    (code.len() - rest.len()) as Address
                };
            }
            macro_rules! gosub {
                ($to:expr) => {{
                    require!(self.returns.len() < MAX_GOSUB_DEPTH);
                    self.returns.push(here!());
                    jump!($to);
                }};
            }
            macro_rules! open_loop {
                ($opening:expr) => {{
                    let &For { counter, loop_id, limit, step } = $opening;
                    self.loops.open(loop_id, counter, n[limit].into(), n[step].into(), here!());
                }};
            }
            // Does a NEXT. `$from` is the counter's value, which may have been read early.
            macro_rules! next {
                ($next:expr, $from:expr) => {{
                    let from = $from;
                    match self.loops.step($next.loop_id, from, &mut n[$next.counter]) {
                        NextOutcome::Repeat(body) => jump!(body),
                        NextOutcome::Finished => {}
                        NextOutcome::NoLoopOpen => leave!(needs_execute: true),
                    }
                }};
            }
            macro_rules! spend_on_chars {
                ($count:expr) => {
                    fuel -= ($count / CHARS_PER_JUMP) as i64
                };
            }
            // Counts the making of a string, of which so many characters were written.
            macro_rules! made_text {
                ($result:expr, $written:expr) => {{
                    let written: usize = $written;
                    call!();
                    if !CHECKED {
                        spend_on_chars!(written);
                    } else if $result.is_copied {
                        then!();
                        spend_on_chars!(self.strings.get($result.dst).len());
                    }
                }};
            }
            macro_rules! slice {
                ($slice:expr) => {{
                    let (text, range) =
                        or_execute!(slice_range::<CHECKED>($slice, &self.strings, n));
                    or_execute!(self.strings.get(text).get(range))
                }};
            }

            let Some(quick) = rest.next() else { leave!(needs_execute: false) };
            match quick {
                Quick::Execute => break true,

                // Numbers.
                Quick::Copy(copy) => n[copy.dst] = n[copy.x],
                &Quick::Constant { dst, value } => n[dst] = value,
                Quick::Add(sum) => _ = binary!(Add, sum),
                Quick::Subtract(difference) => _ = binary!(Subtract, difference),
                Quick::Multiply(product) => _ = binary!(Multiply, product),
                Quick::Divide(quotient) => _ = binary!(Divide, quotient),
                &Quick::Power(Binary { dst, a, b }) => n[dst] = maths::power(n[a], n[b]),
                &Quick::Compare(Binary { dst, a, b }, relation) => {
                    n[dst] = truth(relation.holds(&n[a], &n[b]));
                }
                Quick::And(both) => _ = binary!(And, both),
                Quick::Or(either) => _ = binary!(Or, either),
                &Quick::OnIntegers(Binary { dst, a, b }, operator) => {
                    n[dst] = or_execute!(calculate_integers(operator, n[a], n[b]));
                    fuel -= INSTRUCTION_COST;
                }
                &Quick::Not(Unary { dst, x }) => n[dst] = truth(n[x] == 0.0),
                &Quick::Negate(Unary { dst, x }) => n[dst] = -n[x],
                &Quick::Abs(Unary { dst, x }) => {
                    n[dst] = n[x].abs();
                    call!();
                }
                &Quick::Floor(Unary { dst, x }) => {
                    n[dst] = floor(n[x]);
                    call!();
                }
                &Quick::Sqr(Unary { dst, x }) => {
                    require!(n[x] >= 0.0);
                    n[dst] = n[x].sqrt();
                }
                &Quick::Apply(Unary { dst, x }, function) => {
                    n[dst] = function(n[x]);
                    call!();
                }
                &Quick::ToInteger(Unary { dst, x }) => {
                    require!(is_integer(n[x]));
                    n[dst] = n[x] + 0.0;
                }
                &Quick::ToSelector(Unary { dst, x }) => {
                    require!(n.whole(x).is_some_and(|choice| choice <= 255));
                    n[dst] = n[x];
                    call!();
                }

                // Strings.
                &Quick::CopyText { dst, text } => {
                    let all = 0..self.strings.get(text).len();
                    spend_on_chars!(or_execute!(self.strings.copy_part(dst, text, all)));
                }
                &Quick::SpendOnChars { count } => spend_on_chars!(count as usize),
                &Quick::Join { result, a, b } => {
                    made_text!(result, or_execute!(self.quick_join::<CHECKED>(result.dst, a, b)));
                }
                Quick::Slice { result, slice } => {
                    let (text, range) =
                        or_execute!(slice_range::<CHECKED>(slice, &self.strings, n));
                    made_text!(result, or_execute!(self.strings.copy_part(result.dst, text, range)));
                }
                &Quick::Chr { result, code } => {
                    let code = or_execute!(n.whole(code).and_then(|code| u8::try_from(code).ok()));
                    made_text!(result, or_execute!(self.strings.copy_in(result.dst, &[code.into()])));
                }
                &Quick::CompareText(Binary { dst, a, b }, relation) => {
                    let first = self.strings.get(a);
                    n[dst] = truth(relates(first, relation, self.strings.get(b)));
                    spend_on_chars!(first.len());
                }
                &Quick::Len(Unary { dst, x }) => {
                    n[dst] = self.strings.get(x).len() as i32 as f32;
                    call!();
                }
                &Quick::Asc(Unary { dst, x }) => {
                    n[dst] = *or_execute!(self.strings.get(x).first()) as i32 as f32;
                    call!();
                }
                &Quick::Val(Unary { dst, x }) => {
                    n[dst] = or_execute!(few_digits(self.strings.get(x)));
                    call!();
                }

                // Arrays.
                Quick::Get1(get) => _ = get_1!(get),
                Quick::Get2(get) => _ = get_2!(get),
                Quick::Put1(put) => *or_execute!(self.arrays.fast_1d(put, n)) = n[put.reg],
                Quick::Put2(put) => *or_execute!(self.arrays.fast_2d(put, n)) = n[put.reg],
                Quick::GetText1(get) => {
                    let element = or_execute!(self.arrays.fast_text_1d(get, n));
                    spend_on_chars!(or_execute!(self.strings.copy_in(get.reg, element)));
                }
                Quick::GetText2(get) => {
                    let element = or_execute!(self.arrays.fast_text_2d(get, n));
                    spend_on_chars!(or_execute!(self.strings.copy_in(get.reg, element)));
                }
                Quick::PutText1(put) => {
                    let element = or_execute!(self.arrays.fast_text_1d(put, n));
                    spend_on_chars!(or_execute!(self.strings.copy_out(put.reg, element)));
                }
                Quick::PutText2(put) => {
                    let element = or_execute!(self.arrays.fast_text_2d(put, n));
                    spend_on_chars!(or_execute!(self.strings.copy_out(put.reg, element)));
                }

                // Flow.
                &Quick::Jump { to } => jump!(to),
                Quick::JumpIfEqual(test) => jump_if!(n[test.a] == n[test.b], test.to),
                Quick::JumpIfNotEqual(test) => jump_if!(n[test.a] != n[test.b], test.to),
                Quick::JumpIfLess(test) => jump_if!(n[test.a] < n[test.b], test.to),
                Quick::JumpIfNotLess(test) => jump_if!(!n[test.a].lt(&n[test.b]), test.to),
                Quick::SkipIf(test) => {
                    if passes(test, n) {
                        go_to!(test.to);
                    }
                }
                &Quick::Gosub { to } => gosub!(to),
                Quick::Return => jump!(or_execute!(self.returns.pop())),
                &Quick::On { selector, count, gosub } => {
                    let choice = or_execute!(n.whole(selector));
                    let after_jumps = here!() + count;
                    if !(1..=count as usize).contains(&choice) {
                        go_to!(after_jumps);
                        continue;
                    }
                    let Some(&Quick::Jump { to }) = rest.as_slice().get(choice - 1) else {
                        leave!(needs_execute: true)
                    };
                    if gosub {
                        require!(self.returns.len() < MAX_GOSUB_DEPTH);
                        self.returns.push(after_jumps);
                    }
                    jump!(to);
                }
                Quick::For(opening) => open_loop!(opening),
                &Quick::RequireTrip { counter, limit, step } => {
                    require!(makes_trip(n[counter], n[limit], n[step]));
                    fuel -= INSTRUCTION_COST;
                }
                Quick::Next(next) => next!(next, n[next.counter]),
                Quick::NextNewest => {
                    let (loop_id, counter) = or_execute!(self.loops.newest());
                    require!(counter.is_single());
                    next!(Next { counter: counter.reg, loop_id }, n[counter.reg]);
                }
                &Quick::CheckCounter { counter } => require!(is_integer(n[counter])),

                // Fusions.
                Quick::CopyTwo(first, second) => {
                    n[first.dst] = n[first.x];
                    then!();
                    n[second.dst] = n[second.x];
                }
                Quick::CopyThenAdd(copy, sum) => {
                    n[copy.dst] = n[copy.x];
                    then!();
                    binary!(Add, sum);
                }
                Quick::CopyThenFor(copy, opening) => {
                    n[copy.dst] = n[copy.x];
                    then!();
                    open_loop!(opening);
                }
                Quick::CopyThenGosub(copy, to) => {
                    n[copy.dst] = n[copy.x];
                    then!();
                    gosub!(*to);
                }
                Quick::AddTwo(first, second) => {
                    binary!(Add, first);
                    then!();
                    binary!(Add, second);
                }
                Quick::AddThenAdd(first, second) => {
                    let x = binary!(Add, first);
                    then_binary!(Add, second, x);
                }
                Quick::AddThenToInteger(sum, dst) => {
                    let x = binary!(Add, sum);
                    then!();
                    require!(is_integer(x));
                    n[*dst] = x + 0.0;
                }
                Quick::AddThenPut1(sum, put) => {
                    let x = binary!(Add, sum);
                    then!();
                    *or_execute!(self.arrays.fast_1d(put, n)) = x;
                }
                Quick::AddThenJump(sum, to) => {
                    binary!(Add, sum);
                    jump!(*to);
                }
                Quick::AddThenTest(sum, test) => {
                    let x = binary!(Add, sum);
                    then_test!(test, x);
                }
                Quick::AddThenNext(sum, next) => {
                    binary!(Add, sum);
                    then!();
                    next!(next, n[next.counter]);
                }
                Quick::SubtractThenAdd(difference, sum) => {
                    let x = binary!(Subtract, difference);
                    then_binary!(Add, sum, x);
                }
                Quick::SubtractThenAbs(difference, dst) => {
                    let x = binary!(Subtract, difference);
                    then_apply!(f32::abs, dst, x);
                }
                Quick::SubtractThenAbsThenTest(difference, dst, test) => {
                    let x = binary!(Subtract, difference);
                    let x = then_apply!(f32::abs, dst, x);
                    then_test!(test, x);
                }
                Quick::SubtractThenTest(difference, test) => {
                    let x = binary!(Subtract, difference);
                    then_test!(test, x);
                }
                Quick::MultiplyThenAdd(product, sum) => {
                    let x = binary!(Multiply, product);
                    then_binary!(Add, sum, x);
                }
                Quick::MultiplyThenSubtractFrom(product, difference) => {
                    let x = binary!(Multiply, product);
                    then_binary!(Subtract, difference, x);
                }
                Quick::MultiplyThenMultiply(first, second) => {
                    let x = binary!(Multiply, first);
                    then_binary!(Multiply, second, x);
                }
                Quick::MultiplyThenFloor(product, dst) => {
                    let x = binary!(Multiply, product);
                    then_apply!(floor, dst, x);
                }
                Quick::MultiplyTwoThenAdd(first, second, sum) => {
                    binary!(Multiply, first);
                    then!();
                    let x = binary!(Multiply, second);
                    then_binary!(Add, sum, x);
                }
                Quick::DivideThenFloor(quotient, dst) => {
                    let x = binary!(Divide, quotient);
                    then_apply!(floor, dst, x);
                }
                Quick::Remainder(quotient, dst, product, difference) => {
                    let x = binary!(Divide, quotient);
                    let x = then_apply!(floor, dst, x);
                    let x = then_binary!(Multiply, product, x);
                    then_binary!(Subtract, difference, x);
                }
                Quick::Get1Two(first, second) => {
                    get_1!(first);
                    then!();
                    get_1!(second);
                }
                Quick::Get1ThenAdd(get, sum) => {
                    get_1!(get);
                    then!();
                    binary!(Add, sum);
                }
                Quick::Get1ThenPut1(get, put) => {
                    let x = get_1!(get);
                    then!();
                    *or_execute!(self.arrays.fast_1d(put, n)) = x;
                }
                Quick::Get1ThenTest(get, test) => {
                    let x = get_1!(get);
                    then_test!(test, x);
                }
                Quick::Get2Two(first, second) => {
                    get_2!(first);
                    then!();
                    get_2!(second);
                }
                Quick::Get2ThenAdd(get, sum) => {
                    get_2!(get);
                    then!();
                    binary!(Add, sum);
                }
                Quick::Get2ThenTest(get, test) => {
                    let x = get_2!(get);
                    then_test!(test, x);
                }
                // These read the counter first: a read after the store would wait for its address.
                Quick::Put1ThenNext(put, next) => {
                    let from = n[next.counter];
                    *or_execute!(self.arrays.fast_1d(put, n)) = n[put.reg];
                    then!();
                    next!(next, from);
                }
                Quick::Put2ThenNext(put, next) => {
                    let from = n[next.counter];
                    *or_execute!(self.arrays.fast_2d(put, n)) = n[put.reg];
                    then!();
                    next!(next, from);
                }
                Quick::TestTwo(first, second) => {
                    if passes(first, n) {
                        jump!(first.to);
                    } else {
                        then_test!(second, n[second.a]);
                    }
                }
                Quick::TestThenNext(test, next) => {
                    if passes(test, n) {
                        jump!(test.to);
                    } else {
                        then!();
                        next!(next, n[next.counter]);
                    }
                }
                Quick::SkipIfThenTest(skip, test) => {
                    if passes(skip, n) {
                        go_to!(skip.to);
                    } else {
                        then_test!(test, n[test.a]);
                    }
                }
                Quick::RequireTripThenFor(opening) => {
                    require!(makes_trip(n[opening.counter.reg], n[opening.limit], n[opening.step]));
                    fuel -= INSTRUCTION_COST;
                    then!();
                    open_loop!(opening);
                }
                &Quick::CompareTextThenJump { a, test } => {
                    let first = self.strings.get(a);
                    spend_on_chars!(first.len());
                    then!();
                    jump_if!(relates(first, test.relation, self.strings.get(test.b)), test.to);
                }
                Quick::SliceThenCompareThenJump { slice, test } => {
                    let part = slice!(slice);
                    call!();
                    if !CHECKED {
                        spend_on_chars!(part.len());
                    }
                    then!();
                    spend_on_chars!(part.len());
                    then!();
                    jump_if!(relates(part, test.relation, self.strings.get(test.b)), test.to);
                }
                Quick::SliceThenAsc { slice, dst } => {
                    let part = slice!(slice);
                    n[*dst] = *or_execute!(part.first()) as i32 as f32;
                    call!();
                    if !CHECKED {
                        spend_on_chars!(part.len());
                    }
                    then!();
                    call!();
                }
            }
        };
        self.pc = (code.len() - rest.len()) as Address;
        self.meter.spent = SLICE - fuel;
        needs_execute
    }
}

/// An operator on singles, unless it fails or the dialect must work it out.
#[inline(always)]
#[expect(clippy::wildcard_enum_match_arm, reason = "any operator may be left to `execute`")]
fn calculate<const CHECKED: bool>(operator: Operator, a: f32, b: f32) -> Option<f32> {
    if CHECKED {
        return calculate_fast(operator, a, b);
    }
    match operator {
        Add => Some(a + b),
        Subtract => Some(a - b),
        Multiply => Some(a * b),
        Divide if b != 0.0 => Some(a / b),
        And => Some(if b == 0.0 { 0.0 } else { a }),
        Or => Some(if a == 0.0 { b } else { a }),
        _ => None,
    }
}

#[inline]
fn passes(test: &Test, n: &Numbers) -> bool {
    test.relation.holds(&n[test.a], &n[test.b])
}

#[inline]
fn makes_trip(start: f32, limit: f32, step: f32) -> bool {
    if step < 0.0 { start >= limit } else { start <= limit }
}
