//! Running no faster than an old computer did.

use std::time::Duration;

use crate::diagnostic::abridged;
use crate::machine::Setting;

/// About what an IBM PC at 4.77 MHz did.
const PERIOD_STATEMENTS_A_SECOND: u32 = 500;
/// A paced program waits once it is this far ahead.
const LEAD: Duration = Duration::from_millis(10);

pub static SETTINGS: [Setting; 1] = [Setting {
    name: "speed",
    value: "PACE",
    help: "full, period, or so many statements a second [default: full]",
}];

/// The setting `speed`, and the count that holds a program to it.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// Statements a second, unless it runs at full speed.
    rate: Option<u32>,
    /// The time that the statements since the last wait should have taken.
    ahead: Duration,
}

impl Pace {
    pub fn parse(value: &str) -> Result<Self, String> {
        let rate = match value.trim().to_lowercase().as_str() {
            "full" | "none" => None,
            "period" => Some(PERIOD_STATEMENTS_A_SECOND),
            number => {
                let Ok(rate @ 1..) = number.parse::<u32>() else {
                    let wanted = "full, period, or a number of statements a second";
                    return Err(format!("`{}` is not {wanted}", abridged(value)));
                };
                Some(rate)
            }
        };
        Ok(Self { rate, ahead: Duration::ZERO })
    }

    pub fn is_limited(&self) -> bool {
        self.rate.is_some()
    }

    /// The setting's value.
    pub fn describe(&self) -> String {
        self.rate.map_or("full".to_owned(), |rate| rate.to_string())
    }

    /// Counts a statement, and gives the time to wait if any is due.
    pub fn step(&mut self) -> Option<Duration> {
        self.ahead += Duration::from_secs(1) / self.rate?;
        if self.ahead >= LEAD { Some(std::mem::take(&mut self.ahead)) } else { None }
    }
}
