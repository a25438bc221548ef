//! Finds where a function is zero. Secant steps lead downhill until its sign changes, and then the
//! two points close in.

use crate::rpl::error::{BAD_GUESSES, CONSTANT, NO_SOLUTION, Outcome};
use crate::rpl::limits::MAX_ROOT_SAMPLES;
use crate::rpl::object::Real;
use crate::sorting::SharedSort;

/// A step is at most so many times as long as the one before it.
const LONGEST_STRIDE: i64 = 100;

/// How often the search for a second point doubles its distance, on each side in turn.
const WIDENINGS: usize = 120;

#[derive(Clone, Copy)]
struct Sample {
    x: Real,
    y: Real,
}

/// What the search ends with.
pub enum Found {
    /// A zero, or the nearest number to a change of sign.
    Root(Real),
    /// The point where the function comes nearest to zero, and turns back.
    Extremum(Real),
}

/// A function, which gives `None` where it has no real value.
struct Search<F> {
    function: F,
    samples: usize,
}

fn halfway(a: Real, b: Real) -> Real {
    (a + (b - a) * Real::scaled(5, -1)).clamped()
}

/// Where the line through two points meets the axis.
fn secant(a: Sample, b: Sample) -> Option<Real> {
    Some((b.x - (b.y * (b.x - a.x)).checked_div(b.y - a.y)?).clamped())
}

fn have_root_between(a: Sample, b: Sample) -> bool {
    a.y.is_negative() != b.y.is_negative() || a.y.is_zero() || b.y.is_zero()
}

pub async fn find(
    guesses: &[Real],
    function: impl AsyncFnMut(Real) -> Outcome<Option<Real>>,
) -> Outcome<Found> {
    let mut search = Search { function, samples: 0 };
    let mut known: Vec<Sample> = Vec::new();
    for &guess in guesses {
        known.extend(search.sample(guess).await?);
    }
    known.order_by(|sample| sample.y.abs());
    let best = *known.first().ok_or(BAD_GUESSES)?;
    if let Some(&other) = known.iter().find(|&&other| have_root_between(best, other)) {
        return search.close_in(best, other).await;
    }
    let other = match known.iter().find(|other| other.y != best.y) {
        Some(&other) => other,
        None => search.second_point(best).await?,
    };
    search.descend(other, best).await
}

impl<F: AsyncFnMut(Real) -> Outcome<Option<Real>>> Search<F> {
    async fn sample(&mut self, x: Real) -> Outcome<Option<Sample>> {
        self.samples += 1;
        if self.samples > MAX_ROOT_SAMPLES {
            let cause = format!("the search has not settled after {MAX_ROOT_SAMPLES} values");
            return Err(NO_SOLUTION.because(cause));
        }
        Ok((self.function)(x).await?.map(|y| Sample { x, y }))
    }

    /// A point near the first, at which the function has another value.
    async fn second_point(&mut self, first: Sample) -> Outcome<Sample> {
        let mut distance = first.x.abs().max(Real::from(1)).shifted(-4);
        for _ in 0..WIDENINGS {
            if let Some(second) = self.sample((first.x + distance).clamped()).await?
                && second.y != first.y
            {
                return Ok(second);
            }
            distance = distance * Real::from(-2);
        }
        Err(CONSTANT)
    }

    async fn descend(&mut self, mut last: Sample, mut best: Sample) -> Outcome<Found> {
        if last.y.abs() < best.y.abs() {
            std::mem::swap(&mut last, &mut best);
        }
        while !have_root_between(last, best) {
            let longest = (best.x - last.x).abs() * Real::from(LONGEST_STRIDE);
            let step =
                secant(last, best).map_or(longest, |x| (x - best.x).clamp(-longest, longest));
            let mut better = self.better_point(best, step).await?;
            if better.is_none() {
                better = self.better_point(best, -step).await?;
            }
            let Some(better) = better else { return Ok(Found::Extremum(best.x)) };
            last = std::mem::replace(&mut best, better);
        }
        self.close_in(last, best).await
    }

    /// A point within a step that is nearer to zero, or beyond it.
    async fn better_point(&mut self, from: Sample, mut step: Real) -> Outcome<Option<Sample>> {
        let shortest = step.abs().shifted(-12);
        while step.abs() > shortest && (from.x + step).clamped() != from.x {
            if let Some(next) = self.sample((from.x + step).clamped()).await?
                && (next.y.abs() < from.y.abs() || have_root_between(from, next))
            {
                return Ok(Some(next));
            }
            step = step * Real::scaled(5, -1);
        }
        Ok(None)
    }

    /// Narrows down a change of sign. Every other step halves the distance, which is slow but sure.
    async fn close_in(&mut self, mut a: Sample, mut b: Sample) -> Outcome<Found> {
        let mut takes_secant = true;
        while !a.y.is_zero() && !b.y.is_zero() {
            let is_inside = |x: &Real| a.x.min(b.x) < *x && *x < a.x.max(b.x);
            let middle = halfway(a.x, b.x);
            if !is_inside(&middle) {
                break;
            }
            // Halving would take thousands of steps to reach 0 itself.
            let quick = if is_inside(&Real::ZERO) { Some(Real::ZERO) } else { secant(a, b) };
            let x = if takes_secant { quick.filter(is_inside).unwrap_or(middle) } else { middle };
            match self.sample(x).await? {
                Some(next) if have_root_between(a, next) => b = next,
                Some(next) => a = next,
                // The sign changes at a pole.
                None if x == middle => return Ok(Found::Root(x)),
                None => {}
            }
            takes_secant = !takes_secant;
        }
        Ok(Found::Root(if a.y.abs() <= b.y.abs() { a.x } else { b.x }))
    }
}
