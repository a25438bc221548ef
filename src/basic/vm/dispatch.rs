//! The dispatch loop, which runs the quick code. It holds only what the inner loops of programs
//! run, and only the case in which nothing goes wrong; `execute` has everything.

use super::checked::INSTRUCTION_COST;
use super::loops::{NextOutcome, is_within};
use super::meter::{CHARS_PER_JUMP, SLICE};
use super::numbers::Numbers;
use super::quick_strings::{relates, slice_range};
use super::single::Single;
use super::{Context, State, StopReason, Vm};
use crate::basic::compile::quick::{Binary, Next, Then, Unary};
use crate::basic::compile::{Address, Image, Quick, Test};
use crate::basic::limits::MAX_GOSUB_DEPTH;
use crate::basic::maths;
use crate::basic::number::few_digits;
use crate::basic::syntax::ast::Operator::{Add, And, Divide, Multiply, Or, Subtract};
use crate::basic::syntax::ast::Relation::{Equal, Less, NotEqual, NotLess};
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
            } else if !dispatch(state, image, numbers) {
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
    fn dispatch<const CHECKED: bool>(&mut self, image: &Image, n: &mut Numbers) -> bool {
        let code = image.quick.as_slice();
        // The length is a power of two. This changes no address, but spares each a check.
        let Some(mask) = code.len().checked_sub(1) else { return false };
        let mut pc = self.pc as usize;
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
                    pc += 1
                };
            }
            macro_rules! go_to {
                ($to:expr) => {
                    pc = $to as usize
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
            macro_rules! test {
                ($relation:expr, $test:expr) => {
                    jump_if!(passes(&Test { relation: $relation, ..*$test }, n), $test.to)
                };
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
                    n.put($dst, value);
                    value
                }};
            }
            macro_rules! binary {
                ($operator:expr, $registers:expr) => {{
                    let &Binary { dst, a, b } = $registers;
                    set!(dst, or_execute!(n.single(a).calculate::<CHECKED>($operator, n.single(b))))
                }};
            }
            // The parts that can follow another in a fusion, and take its result `$x`.
            macro_rules! then_binary {
                ($operator:expr, $registers:expr, $x:expr) => {{
                    then!();
                    let &Then { dst, other } = $registers;
                    set!(dst, or_execute!(n.single(other).calculate::<CHECKED>($operator, $x)))
                }};
            }
            macro_rules! then_apply {
                ($function:expr, $dst:expr, $x:expr) => {{
                    then!();
                    call!();
                    set!(*$dst, $function($x))
                }};
            }
            macro_rules! divide_then_floor {
                ($quotient:expr, $dst:expr) => {{
                    let dividend = n.single($quotient.a);
                    let divisor = n.single($quotient.b);
                    let x = binary!(Divide, $quotient);
                    then_apply!(|x| dividend.floor_of_quotient(divisor, x), $dst, x)
                }};
            }
            macro_rules! then_test {
                ($test:expr, $x:expr) => {{
                    then!();
                    jump_if!($x.relates($test.relation, n.single($test.b)), $test.to);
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
                    pc as Address
                };
            }
            macro_rules! gosub {
                ($to:expr) => {{
                    require!(self.returns.len() < MAX_GOSUB_DEPTH);
                    self.returns.push(here!());
                    jump!($to);
                }};
            }
            macro_rules! next {
                ($next:expr) => {{
                    match self.loops.step($next.loop_id, $next.counter, n) {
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
            macro_rules! then_test_text {
                ($text:expr, $test:expr, $is_first:expr) => {{
                    let other = self.strings.get($test.other);
                    then!();
                    spend_on_chars!(if $is_first { $text.len() } else { other.len() });
                    then!();
                    jump_if!(relates($text, $test.relation, other), $test.to);
                }};
            }
            macro_rules! slice {
                ($slice:expr) => {{
                    let (text, range) =
                        or_execute!(slice_range::<CHECKED>($slice, &self.strings, n));
                    or_execute!(self.strings.get(text).get(range))
                }};
            }

            let Some(quick) = code.get(pc & mask) else { leave!(needs_execute: false) };
            pc += 1;
            match quick {
                Quick::Execute => leave!(needs_execute: true),

                // Numbers.
                Quick::Copy(copy) => n.put(copy.dst, n.single(copy.x)),
                &Quick::Constant { dst, value } => n.put(dst, value),
                Quick::Add(sum) => _ = binary!(Add, sum),
                Quick::Subtract(difference) => _ = binary!(Subtract, difference),
                Quick::Multiply(product) => _ = binary!(Multiply, product),
                Quick::Divide(quotient) => {
                    // Half of an even number is often a subscript.
                    let x = binary!(Divide, quotient);
                    n.put(quotient.dst, x.value);
                }
                &Quick::Power(Binary { dst, a, b }) => n.put(dst, maths::power(n[a], n[b])),
                &Quick::Square(Binary { dst, a, b }) => {
                    require!(n[b] == 2.0);
                    binary!(Multiply, &Binary { dst, a, b: a });
                    fuel -= INSTRUCTION_COST;
                }
                &Quick::Compare(Binary { dst, a, b }, relation) => {
                    n.put(dst, Single::truth(n.single(a).relates(relation, n.single(b))));
                }
                Quick::And(both) => _ = binary!(And, both),
                Quick::Or(either) => _ = binary!(Or, either),
                &Quick::OnIntegers(Binary { dst, a, b }, operator, cost) => {
                    n.put(dst, or_execute!(n.single(a).calculate_integers(operator, n.single(b))));
                    fuel -= i64::from(cost);
                }
                &Quick::Not(Unary { dst, x }) => n.put(dst, Single::truth(n[x] == 0.0)),
                &Quick::Negate(Unary { dst, x }) => n.put(dst, n.single(x).negated()),
                &Quick::Abs(Unary { dst, x }) => {
                    n.put(dst, n.single(x).abs());
                    call!();
                }
                &Quick::Floor(Unary { dst, x }) => {
                    n.put(dst, n.single(x).floor());
                    call!();
                }
                &Quick::Sqr(Unary { dst, x }) => {
                    require!(n[x] >= 0.0);
                    n.put(dst, Single::float(n[x].sqrt()));
                }
                &Quick::Apply(Unary { dst, x }, function) => {
                    let result = function(n[x]);
                    require!(!result.is_nan());
                    n.put(dst, result);
                    call!();
                }
                &Quick::ToInteger(Unary { dst, x }) => {
                    n.put(dst, Single::small(or_execute!(n.single(x).to_integer()).into()));
                }
                &Quick::ToSelector(Unary { dst, x }) => {
                    require!(n.single(x).to_count().is_some_and(|choice| choice <= 255));
                    n.put(dst, n.single(x));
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
                    made_text!(
                        result,
                        or_execute!(self.strings.copy_part(result.dst, text, range))
                    );
                }
                &Quick::Chr { result, code } => {
                    let code = or_execute!(
                        n.single(code).to_count().and_then(|code| u8::try_from(code).ok())
                    );
                    made_text!(
                        result,
                        or_execute!(self.strings.copy_in(result.dst, &[code.into()]))
                    );
                }
                &Quick::CompareText(Binary { dst, a, b }, relation) => {
                    let first = self.strings.get(a);
                    n.put(dst, Single::truth(relates(first, relation, self.strings.get(b))));
                    spend_on_chars!(first.len());
                }
                &Quick::Len(Unary { dst, x }) => {
                    n.put(dst, Single::small(self.strings.get(x).len() as i32));
                    call!();
                }
                &Quick::Asc(Unary { dst, x }) => {
                    n.put(dst, Single::small(*or_execute!(self.strings.get(x).first()) as i32));
                    call!();
                }
                &Quick::Val(Unary { dst, x }) => {
                    n.put(dst, Single::small(or_execute!(few_digits(self.strings.get(x)))));
                    call!();
                }
                &Quick::Str { result, x } => {
                    let whole = or_execute!(n.single(x).known());
                    made_text!(result, or_execute!(self.quick_str(result.dst, whole)));
                }

                // Arrays.
                Quick::Get1(get) => _ = get_1!(get),
                Quick::Get2(get) => _ = get_2!(get),
                Quick::Put1(put) => *or_execute!(self.arrays.fast_1d(put, n)) = n.single(put.reg),
                Quick::Put2(put) => *or_execute!(self.arrays.fast_2d(put, n)) = n.single(put.reg),
                &Quick::Get { dst, array, subscripts } => {
                    let element = self.arrays.fast_any(array, &image.subscripts[subscripts], n);
                    n.put(dst, *or_execute!(element));
                }
                &Quick::Put { x, array, subscripts } => {
                    let element = self.arrays.fast_any(array, &image.subscripts[subscripts], n);
                    *or_execute!(element) = n.single(x);
                }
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

                // DATA.
                &Quick::Read { dst } => {
                    let item = or_execute!(image.data.get(self.next_data_item));
                    n.put(dst, Single::small(or_execute!(item.integer()).into()));
                    self.next_data_item += 1;
                }
                &Quick::ReadText { dst } => {
                    let item = or_execute!(image.data.get(self.next_data_item));
                    or_execute!(self.strings.copy_in(dst, or_execute!(item.characters.get())));
                    self.next_data_item += 1;
                }
                &Quick::Restore { item } => self.next_data_item = item as usize,

                // Flow.
                &Quick::Jump { to } => jump!(to),
                Quick::JumpIfEqual(test) => test!(Equal, test),
                Quick::JumpIfNotEqual(test) => test!(NotEqual, test),
                Quick::JumpIfLess(test) => test!(Less, test),
                Quick::JumpIfNotLess(test) => test!(NotLess, test),
                Quick::SkipIf(test) => {
                    if passes(test, n) {
                        go_to!(test.to);
                    }
                }
                &Quick::Gosub { to } => gosub!(to),
                Quick::Return => jump!(or_execute!(self.returns.pop())),
                &Quick::On { selector, count, gosub } => {
                    let choice = or_execute!(n.single(selector).to_count());
                    let after_jumps = here!() + count;
                    if !(1..=count as usize).contains(&choice) {
                        go_to!(after_jumps);
                        continue;
                    }
                    let Some(&Quick::Jump { to }) = code.get(pc + choice - 1) else {
                        leave!(needs_execute: true)
                    };
                    if gosub {
                        require!(self.returns.len() < MAX_GOSUB_DEPTH);
                        self.returns.push(after_jumps);
                    }
                    jump!(to);
                }
                Quick::For(opening) => self.loops.open_quickly(opening, n, here!()),
                &Quick::RequireTrip { counter, limit, step } => {
                    require!(is_within(n[counter], n[limit], n[step]));
                    fuel -= INSTRUCTION_COST;
                }
                Quick::Next(next) => next!(next),
                Quick::NextNewest => {
                    let (loop_id, counter) = or_execute!(self.loops.newest());
                    require!(counter.is_single());
                    next!(Next { counter: counter.reg, loop_id });
                }
                &Quick::CheckCounter { counter } => _ = or_execute!(n.single(counter).to_integer()),

                // Fusions.
                Quick::CopyTwo(first, second) => {
                    n.put(first.dst, n.single(first.x));
                    then!();
                    n.put(second.dst, n.single(second.x));
                }
                Quick::CopyThenAdd(copy, sum) => {
                    n.put(copy.dst, n.single(copy.x));
                    then!();
                    binary!(Add, sum);
                }
                Quick::CopyThenFor(copy, opening) => {
                    n.put(copy.dst, n.single(copy.x));
                    then!();
                    self.loops.open_quickly(opening, n, here!());
                }
                Quick::CopyThenGosub(copy, to) => {
                    n.put(copy.dst, n.single(copy.x));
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
                    n.put(*dst, Single::small(or_execute!(x.to_integer()).into()));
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
                    next!(next);
                }
                Quick::SubtractThenAdd(difference, sum) => {
                    let x = binary!(Subtract, difference);
                    then_binary!(Add, sum, x);
                }
                Quick::SubtractThenAbs(difference, dst) => {
                    let x = binary!(Subtract, difference);
                    then_apply!(Single::abs, dst, x);
                }
                Quick::SubtractThenAbsThenTest(difference, dst, test) => {
                    let x = binary!(Subtract, difference);
                    let x = then_apply!(Single::abs, dst, x);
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
                    then_apply!(Single::floor, dst, x);
                }
                Quick::MultiplyTwoThenAdd(first, second, sum) => {
                    binary!(Multiply, first);
                    then!();
                    let x = binary!(Multiply, second);
                    then_binary!(Add, sum, x);
                }
                Quick::DivideThenFloor(quotient, dst) => _ = divide_then_floor!(quotient, dst),
                Quick::Remainder(quotient, dst, product, difference) => {
                    let x = divide_then_floor!(quotient, dst);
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
                Quick::Put1ThenNext(put, next) => {
                    *or_execute!(self.arrays.fast_1d(put, n)) = n.single(put.reg);
                    then!();
                    next!(next);
                }
                Quick::Put2ThenNext(put, next) => {
                    *or_execute!(self.arrays.fast_2d(put, n)) = n.single(put.reg);
                    then!();
                    next!(next);
                }
                Quick::TestTwo(first, second) => {
                    if passes(first, n) {
                        jump!(first.to);
                    } else {
                        then_test!(second, n.single(second.a));
                    }
                }
                Quick::TestThenNext(test, next) => {
                    if passes(test, n) {
                        jump!(test.to);
                    } else {
                        then!();
                        next!(next);
                    }
                }
                Quick::SkipIfThenTest(skip, test) => {
                    if passes(skip, n) {
                        go_to!(skip.to);
                    } else {
                        then_test!(test, n.single(test.a));
                    }
                }
                &Quick::CompareTextThenJump { a, test } => {
                    let first = self.strings.get(a);
                    spend_on_chars!(first.len());
                    then!();
                    jump_if!(relates(first, test.relation, self.strings.get(test.other)), test.to);
                }
                Quick::GetText1ThenCompareThenJump { element, test, is_first } => {
                    let text = or_execute!(self.arrays.fast_text_1d(element, n));
                    spend_on_chars!(text.len());
                    then_test_text!(text, test, *is_first);
                }
                Quick::SliceThenCompareThenJump { slice, test, is_first } => {
                    let part = slice!(slice);
                    call!();
                    if !CHECKED {
                        spend_on_chars!(part.len());
                    }
                    then_test_text!(part, test, *is_first);
                }
                Quick::SliceThenAsc { slice, dst } => {
                    let part = slice!(slice);
                    n.put(*dst, Single::small(*or_execute!(part.first()) as i32));
                    call!();
                    if !CHECKED {
                        spend_on_chars!(part.len());
                    }
                    then!();
                    call!();
                }
            }
        };
        self.pc = pc as Address;
        self.meter.spent = SLICE - fuel;
        needs_execute
    }
}

#[inline(always)]
fn passes(test: &Test, n: &Numbers) -> bool {
    n.single(test.a).relates(test.relation, n.single(test.b))
}
