//! Open FOR loops.
//!
//! FOR never replaces an older loop and NEXT removes only its own, so a program that jumps out of
//! loops leaves more and more of them open. Each loop id therefore has a stack of its own, of
//! limited depth: NEXT never searches, and an outer loop is not lost under the abandoned ones
//! within it.

use std::collections::VecDeque;

use super::numbers::Numbers;
use super::single::{Single, WHOLE_LIMIT};
use crate::basic::compile::quick::For;
use crate::basic::compile::{Address, Reg, SymbolId, TypedReg};
use crate::basic::limits::MAX_LOOPS_PER_COUNTER;

#[derive(Default)]
pub struct Loops {
    /// By loop id.
    stacks: Vec<LoopStack>,
    /// How many loops have been opened, which orders them for a bare NEXT.
    opened: u64,
    /// The stack that holds the newest loop, if that is known.
    newest: Option<SymbolId>,
    /// The step of the loop that ended last.
    pub last_step: f32,
}

/// The open loops on one counter.
#[derive(Default)]
struct LoopStack {
    /// `None` until a loop is opened.
    counter: Option<TypedReg>,
    top: Option<Loop>,
    /// The oldest is first.
    below: VecDeque<Loop>,
    /// Those of `top`, or none.
    trips: Trips,
}

/// The values of a whole counter with which a loop is sure to go round again.
#[derive(Clone, Copy, Default)]
struct Trips {
    lowest: i32,
    count: u32,
    step: i32,
    body: Address,
}

impl LoopStack {
    #[inline(always)]
    fn set_top(&mut self, top: Option<Loop>) {
        self.trips = if let Some(open) = &top { open.trips() } else { Trips::default() };
        self.top = top;
    }

    #[inline(always)]
    fn pop(&mut self) {
        if self.below.is_empty() { self.set_top(None) } else { self.unbury() }
    }

    #[inline(never)]
    fn unbury(&mut self) {
        let older = self.below.pop_back();
        self.set_top(older);
    }

    #[inline(never)]
    fn bury_top(&mut self) {
        if self.below.len() + 1 >= MAX_LOOPS_PER_COUNTER {
            self.below.pop_front();
        }
        if let Some(older) = self.top {
            self.below.push_back(older);
        }
    }
}

#[derive(Clone, Copy)]
struct Loop {
    /// These two serve a counter that is a single or an integer.
    limit: Single,
    step: Single,
    /// The same for any counter.
    wide_limit: f64,
    wide_step: f64,
    body: Address,
    /// Higher for a newer loop.
    serial: u64,
}

impl Loop {
    #[inline(always)]
    fn trips(&self) -> Trips {
        let Some(step) = self.step.known() else { return Trips::default() };
        let limit = match self.limit.known() {
            Some(limit) => limit,
            None if step > 0 && self.limit.value > 0.0 => {
                (self.limit.value as i32).min(WHOLE_LIMIT - 1)
            }
            None => return Trips::default(),
        };
        let lowest = if step < 0 { limit } else { -WHOLE_LIMIT };
        let highest = if step < 0 { WHOLE_LIMIT - 1 } else { limit };
        Trips { lowest, count: (highest - lowest + 1).cast_unsigned(), step, body: self.body }
    }
}

/// What came of a NEXT.
pub enum NextOutcome {
    /// The loop goes round again, from this address.
    Repeat(Address),
    Finished,
    NoLoopOpen,
}

impl Loops {
    pub fn make_room(&mut self, loop_ids: usize) {
        self.stacks.resize_with(loop_ids, LoopStack::default);
    }

    /// Opens a loop on a counter of any type.
    pub fn open(
        &mut self,
        loop_id: SymbolId,
        counter: TypedReg,
        limit: f64,
        step: f64,
        body: Address,
    ) {
        let singles = [limit, step].map(|x| Single::from(x as f32));
        self.push(loop_id, counter, singles, [limit, step], body);
    }

    /// The same for a single or an integer.
    #[inline(always)]
    pub fn open_quickly(&mut self, opening: &For, numbers: &Numbers, body: Address) {
        let limit = numbers.single(opening.limit);
        let step = numbers.single(opening.step);
        let doubles = [limit.value.into(), step.value.into()];
        self.push(opening.loop_id, opening.counter, [limit, step], doubles, body);
    }

    #[inline(always)]
    fn push(
        &mut self,
        loop_id: SymbolId,
        counter: TypedReg,
        [limit, step]: [Single; 2],
        [wide_limit, wide_step]: [f64; 2],
        body: Address,
    ) {
        let Some(stack) = self.stacks.get_mut(usize::from(loop_id)) else { return };
        self.opened += 1;
        self.newest = Some(loop_id);
        stack.counter = Some(counter);
        if stack.top.is_some() {
            stack.bury_top();
        }
        stack.set_top(Some(Loop { limit, step, wide_limit, wide_step, body, serial: self.opened }));
    }

    /// Steps the newest loop on a counter that is a single or an integer.
    #[inline(always)]
    pub fn step(&mut self, loop_id: SymbolId, counter: Reg, numbers: &mut Numbers) -> NextOutcome {
        if let Some(LoopStack { trips, .. }) = self.stacks.get(usize::from(loop_id)) {
            let stepped = numbers.single(counter).whole + trips.step;
            if (stepped - trips.lowest).cast_unsigned() < trips.count {
                numbers.put(counter, Single::small(stepped));
                return NextOutcome::Repeat(trips.body);
            }
        }
        std::hint::cold_path();
        self.step_slowly(loop_id, counter, numbers)
    }

    #[inline(never)]
    fn step_slowly(
        &mut self,
        loop_id: SymbolId,
        counter: Reg,
        numbers: &mut Numbers,
    ) -> NextOutcome {
        let Some(stack) = self.stacks.get_mut(usize::from(loop_id)) else {
            return NextOutcome::NoLoopOpen;
        };
        let Some(Loop { limit, step, body, .. }) = stack.top else {
            return NextOutcome::NoLoopOpen;
        };
        let from = numbers.single(counter);
        let stepped = Single::exactly(from.whole.wrapping_add(step.whole));
        let stepped = stepped.unwrap_or_else(|| (from.value + step.value).into());
        numbers.put(counter, stepped);
        if is_within(stepped.value, limit.value, step.value) {
            return NextOutcome::Repeat(body);
        }
        self.last_step = step.value;
        self.newest = None;
        stack.pop();
        NextOutcome::Finished
    }

    /// The step of the newest loop on a counter that is a double.
    pub fn wide_step(&self, loop_id: SymbolId) -> Option<f64> {
        Some(self.stacks.get(usize::from(loop_id))?.top?.wide_step)
    }

    /// Where that loop goes round again from, with its counter at `value`. If that is past the
    /// limit, the loop is ended.
    pub fn test_wide(&mut self, loop_id: SymbolId, value: f64) -> Option<Address> {
        let open = self.stacks.get(usize::from(loop_id))?.top?;
        if is_within(value, open.wide_limit, open.wide_step) {
            return Some(open.body);
        }
        self.close(loop_id);
        None
    }

    /// Ends the newest loop of an id.
    pub fn close(&mut self, loop_id: SymbolId) {
        if let Some(stack) = self.stacks.get_mut(usize::from(loop_id)) {
            stack.pop();
            self.newest = None;
        }
    }

    /// The id and counter of the newest loop of all.
    #[inline]
    pub fn newest(&mut self) -> Option<(SymbolId, TypedReg)> {
        let loop_id = self.newest.or_else(|| self.find_newest())?;
        self.newest = Some(loop_id);
        Some((loop_id, self.stacks.get(usize::from(loop_id))?.counter?))
    }

    #[cold]
    fn find_newest(&self) -> Option<SymbolId> {
        let stacks = (0..).zip(&self.stacks);
        let tops = stacks.filter_map(|(loop_id, stack)| Some((stack.top?.serial, loop_id)));
        tops.max().map(|(_, loop_id)| loop_id)
    }

    /// The address of the body of every open loop.
    pub fn bodies(&self) -> impl Iterator<Item = Address> {
        let loops = self.stacks.iter().flat_map(|stack| stack.below.iter().chain(&stack.top));
        loops.map(|open| open.body)
    }

    /// Gives each loop's body a new address, and drops the loops that get none.
    pub fn relocate(&mut self, new_address: impl Fn(Address) -> Option<Address>) {
        for stack in &mut self.stacks {
            if let Some(top) = stack.top.take() {
                stack.below.push_back(top);
            }
            stack.below.retain_mut(|open| {
                let Some(body) = new_address(open.body) else { return false };
                open.body = body;
                true
            });
            stack.unbury();
        }
        self.newest = None;
    }
}

/// Whether a counter has not yet passed its limit.
#[inline]
pub fn is_within<T: PartialOrd + Default>(counter: T, limit: T, step: T) -> bool {
    if step < T::default() { counter >= limit } else { counter <= limit }
}
