//! What every real console takes from the operating system: Ctrl-C, seeds and the time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rand::TryRng;
use rand::rngs::SysRng;
use signal_hook::consts::SIGINT;

use super::ConsoleError;

/// Notes Ctrl-C, which would otherwise kill the process.
pub struct Interrupts {
    pressed: Arc<AtomicBool>,
}

impl Interrupts {
    /// Installs the handler for SIGINT.
    pub fn catch() -> Self {
        let pressed = Arc::new(AtomicBool::new(false));
        // If it cannot be caught, Ctrl-C keeps its usual effect.
        _ = signal_hook::flag::register(SIGINT, Arc::clone(&pressed));
        Self { pressed }
    }

    /// Fails if Ctrl-C has been pressed since the last check.
    pub fn check(&self) -> Result<(), ConsoleError> {
        if self.pressed.swap(false, Ordering::Relaxed) {
            Err(ConsoleError::Interrupt)
        } else {
            Ok(())
        }
    }
}

/// The user's seed if they chose one, else a fresh one.
pub fn seed(chosen: Option<i64>) -> i64 {
    chosen.unwrap_or_else(fresh_seed)
}

/// A seed from the system's generator, or from the clock if that fails.
fn fresh_seed() -> i64 {
    SysRng.try_next_u32().unwrap_or_else(|_| clock().subsec_nanos()).into()
}

/// The local time, counted from the start of 1970.
pub fn clock() -> Duration {
    let since_1970 =
        jiff::ZonedDateTime::now().datetime().duration_since(jiff::civil::date(1970, 1, 1).into());
    // A clock that is set to an earlier time reads zero.
    since_1970.try_into().unwrap_or(Duration::ZERO)
}
