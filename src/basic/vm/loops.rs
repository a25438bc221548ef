//! Open FOR loops.
//!
//! FOR never replaces an older loop and NEXT removes only its own, so a program that jumps out of
//! loops piles them up. Each counter therefore has a pile of its own, of limited height: NEXT
//! never searches, and an outer loop is not lost under the abandoned ones within it.

use std::collections::VecDeque;

use crate::basic::compile::{Address, Id, Reg};
use crate::basic::limits::MAX_LOOPS_PER_COUNTER;

#[derive(Default)]
pub struct Loops {
    piles: Vec<Pile>,
    /// How many loops have been opened, which orders them for a bare NEXT.
    opened: u64,
    /// The pile that holds the newest loop, if that is known.
    newest: Option<Id>,
}

#[derive(Default)]
struct Pile {
    counter: Reg,
    top: Option<Loop>,
    below: VecDeque<Loop>,
}

#[derive(Clone, Copy)]
struct Loop {
    /// The limit times `direction`, so that one comparison serves for counting up and down.
    bound: f32,
    /// 1 or -1.
    direction: f32,
    step: f32,
    body: Address,
    serial: u64,
}

impl Loops {
    pub fn make_room(&mut self, counters: usize) {
        self.piles.resize_with(counters, Pile::default);
    }

    pub fn open(&mut self, slot: Id, counter: Reg, limit: f32, step: f32, body: Address) {
        let Some(pile) = self.piles.get_mut(usize::from(slot)) else { return };
        self.opened += 1;
        self.newest = Some(slot);
        pile.counter = counter;
        let direction = if step < 0.0 { -1.0 } else { 1.0 };
        if let Some(older) = pile.top.replace(Loop {
            bound: limit * direction,
            direction,
            step,
            body,
            serial: self.opened,
        }) {
            if pile.below.len() + 1 >= MAX_LOOPS_PER_COUNTER {
                pile.below.pop_front();
            }
            pile.below.push_back(older);
        }
    }

    /// Steps the newest loop on a counter, if there is one: gives its body, or `None` if it is
    /// done. `from` is the counter's value, which the caller may have read early.
    #[inline]
    pub fn step(&mut self, slot: Id, from: f32, counter: &mut f32) -> Option<Option<Address>> {
        let pile = self.piles.get_mut(usize::from(slot))?;
        let Loop { bound, direction, step, body, .. } = pile.top?;
        let value = from + step;
        *counter = value;
        if value * direction <= bound {
            return Some(Some(body));
        }
        std::hint::cold_path();
        pile.top = pile.below.pop_back();
        self.newest = None;
        Some(None)
    }

    /// The slot and counter of the newest loop of all.
    #[inline]
    pub fn newest(&mut self) -> Option<(Id, Reg)> {
        let slot = self.newest.or_else(|| self.find_newest())?;
        self.newest = Some(slot);
        Some((slot, self.piles.get(usize::from(slot))?.counter))
    }

    #[cold]
    fn find_newest(&self) -> Option<Id> {
        let tops = (0..).zip(&self.piles).filter_map(|(slot, pile)| Some((pile.top?.serial, slot)));
        tops.max().map(|(_, slot)| slot)
    }

    pub fn bodies(&self) -> impl Iterator<Item = Address> {
        self.piles.iter().flat_map(|pile| pile.below.iter().chain(&pile.top)).map(|open| open.body)
    }

    /// Gives each loop's body a new address, and drops the loops that get none.
    pub fn relocate(&mut self, moved: impl Fn(Address) -> Option<Address>) {
        for pile in &mut self.piles {
            pile.below.extend(pile.top.take());
            pile.below.retain_mut(|open| moved(open.body).map(|body| open.body = body).is_some());
            pile.top = pile.below.pop_back();
        }
        self.newest = None;
    }
}
