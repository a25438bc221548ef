//! A meter of the work that has been done, which is the same on every computer.
//!
//! One sine takes as long as thousands of additions, and a command may work out a million. The
//! meter lets a machine bound its slices by work without a clock, so that a run can be replayed.
//! The meter is thread-local, as it would otherwise have to be passed to every sum.

use std::cell::Cell;

thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
}

/// Adds to the meter. A unit is about as much work as one sum of two [`Decimal`](super::Decimal)s.
#[inline]
pub fn spend(units: usize) {
    SPENT.set(SPENT.get().saturating_add(units));
}

/// The meter's reading.
#[inline]
pub fn spent() -> usize {
    SPENT.get()
}

/// Sets the meter's reading.
pub fn set(units: usize) {
    SPENT.set(units);
}
