//! Lets a long calculation stop half way, so that Ctrl-C need not wait for its end.
//!
//! Such a calculation is an `async fn` only so that the compiler saves its state at each pause.
//! Nothing runs concurrently with it.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use crate::decimal::effort;

/// There is a checkpoint after so much effort, which takes about a hundredth of a second.
const EFFORT_BETWEEN_CHECKPOINTS: usize = 400_000;

#[inline]
pub fn is_checkpoint_due() -> bool {
    effort::spent() >= EFFORT_BETWEEN_CHECKPOINTS
}

/// Pauses the calculation once, if a checkpoint is due.
pub async fn checkpoint() {
    let mut must_pause = is_checkpoint_due();
    std::future::poll_fn(|_| {
        if std::mem::take(&mut must_pause) { Poll::Pending } else { Poll::Ready(()) }
    })
    .await;
}

/// Runs a calculation up to its end or its next pause.
pub fn advance<T>(calculation: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    calculation.poll(&mut Context::from_waker(Waker::noop()))
}

/// Runs a calculation to its end, for a caller that has no way to pause.
pub fn finish<T>(calculation: impl Future<Output = T>) -> T {
    let mut calculation = pin!(calculation);
    loop {
        if let Poll::Ready(result) = advance(calculation.as_mut()) {
            return result;
        }
    }
}
