//! What the machine does for GW-BASIC alone: CLEAR, RUN and DEFINT in mid-run, and period speed.

use std::time::Duration;

use super::compile::DefaultTypes;
use super::machine::Basic;
use super::program::{LineId, Point};
use crate::diagnostic::abridged;
use crate::machine::Setting;

/// About what an IBM PC at 4.77 MHz did.
const PERIOD_STATEMENTS_A_SECOND: u32 = 500;
/// A paced program waits once it is this far ahead.
const LEAD: Duration = Duration::from_millis(10);

pub static SETTINGS: [Setting; 1] =
    [Setting { name: "speed", value: "PACE", help: "full, period, or so many statements a second [default: full]" }];

#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// Statements a second, unless it runs at full speed.
    pub rate: Option<u32>,
    ahead: Duration,
}

impl Pace {
    pub fn parse(value: &str) -> Result<Self, String> {
        let wrong = || format!("`{}` is not full, period, or a number of statements a second", abridged(value));
        let rate = match value.trim().to_lowercase().as_str() {
            "full" | "none" => None,
            "period" => Some(PERIOD_STATEMENTS_A_SECOND),
            number => Some(number.parse().ok().filter(|&rate| rate > 0).ok_or_else(wrong)?),
        };
        Ok(Self { rate, ahead: Duration::ZERO })
    }

    /// Counts a statement, and gives the time to wait if any is due.
    pub fn step(&mut self) -> Option<Duration> {
        self.ahead += Duration::from_secs(1) / self.rate?;
        (self.ahead >= LEAD).then(|| std::mem::take(&mut self.ahead))
    }
}

impl Basic {
    /// Compiles again with other default types, and goes on after the statement that ran last.
    pub(super) fn retype(&mut self, types: DefaultTypes, forgets: bool) {
        let Some(Point { line, done }) = self.vm.latest(&self.image) else { return };
        if forgets {
            self.vm.clear();
        }
        self.symbols.default_types = types;
        let image = self.compile(line.id.number().is_none().then(|| line.clone()));
        let address = image.address_of(&Point { line, done: done + 1 });
        self.install(image, None);
        address.into_iter().for_each(|address| self.vm.jump(address));
    }

    pub(super) fn run_again(&mut self, from: Option<u32>) {
        self.vm.clear();
        self.symbols.default_types = DefaultTypes::default();
        let image = self.compile(None);
        self.install(image, from.map(LineId::Numbered));
    }
}
