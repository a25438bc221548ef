//! Open FOR loops.
//!
//! FOR never replaces an older loop and NEXT removes only its own, so a program that jumps out of
//! loops leaves more and more of them open. Each loop id therefore has a stack of its own, of
//! limited depth: NEXT never searches, and an outer loop is not lost under the abandoned ones
//! within it.

use std::collections::VecDeque;

use crate::basic::compile::{Address, SymbolId, TypedReg};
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
}

impl LoopStack {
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
    /// The limit times `direction`, so that one comparison serves for counting up and down.
    bound: f32,
    /// 1 or -1.
    direction: f32,
    step: f32,
    /// `bound` and `step` again, for a counter that is a double.
    wide_bound: f64,
    wide_step: f64,
    body: Address,
    /// Higher for a newer loop.
    serial: u64,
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

    #[inline(always)]
    pub fn open(
        &mut self,
        loop_id: SymbolId,
        counter: TypedReg,
        limit: f64,
        step: f64,
        body: Address,
    ) {
        let Some(stack) = self.stacks.get_mut(usize::from(loop_id)) else { return };
        self.opened += 1;
        self.newest = Some(loop_id);
        stack.counter = Some(counter);
        let direction = if step < 0.0 { -1.0 } else { 1.0 };
        let new = Loop {
            bound: limit as f32 * direction,
            direction,
            step: step as f32,
            wide_bound: limit * f64::from(direction),
            wide_step: step,
            body,
            serial: self.opened,
        };
        if stack.top.is_some() {
            stack.bury_top();
        }
        stack.top = Some(new);
    }

    /// Steps the newest loop on a counter that is a single or an integer. `from` is the counter's
    /// value, which the caller may have read early.
    #[inline]
    pub fn step(&mut self, loop_id: SymbolId, from: f32, counter: &mut f32) -> NextOutcome {
        let Some(stack) = self.stacks.get_mut(usize::from(loop_id)) else {
            return NextOutcome::NoLoopOpen;
        };
        let Some(Loop { bound, direction, step, body, .. }) = stack.top else {
            return NextOutcome::NoLoopOpen;
        };
        let value = from + step;
        *counter = value;
        if value * direction <= bound {
            return NextOutcome::Repeat(body);
        }
        std::hint::cold_path();
        self.last_step = step;
        stack.top = stack.below.pop_back();
        self.newest = None;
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
        if value * f64::from(open.direction) <= open.wide_bound {
            return Some(open.body);
        }
        self.close(loop_id);
        None
    }

    /// Ends the newest loop of an id.
    pub fn close(&mut self, loop_id: SymbolId) {
        if let Some(stack) = self.stacks.get_mut(usize::from(loop_id)) {
            stack.top = stack.below.pop_back();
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
            stack.top = stack.below.pop_back();
        }
        self.newest = None;
    }
}
