//! Makes the quick code, and finds out which lines a run reaches at no lasting cost. A probe
//! replaces each line's first instruction, and is taken out when it is met.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fuse::{LONGEST_LOOKAHEAD, fused};
use super::quicken::quicken;
use super::{Address, Image, Op, Options, Quick};

/// The probes that are still in the code, and what is needed to take them out.
#[derive(Debug, Default)]
pub struct Probes {
    by_address: BTreeMap<usize, Probe>,
    quickens: bool,
    has_fast_path: bool,
}

#[derive(Debug)]
struct Probe {
    replaced: Op,
    line: u32,
}

impl Image {
    /// Makes the code ready to run, with a probe in each line of the program if they are wanted.
    pub(super) fn finish(&mut self, options: Options, has_fast_path: bool) {
        self.probes =
            Probes { by_address: BTreeMap::new(), quickens: options.quickens, has_fast_path };
        if options.probes {
            self.insert_probes();
        }
        if options.is_for_run {
            self.quick = vec![Quick::Execute; (self.code.len() + 1).next_power_of_two()];
            self.quicken(0..self.code.len());
        }
    }

    fn insert_probes(&mut self) {
        for line in &self.lines {
            let start = line.start as usize;
            if line.end() > line.start
                && let Some(number) = line.source.id.number()
                && let Some(first) = self.code.get_mut(start)
            {
                let replaced = std::mem::replace(first, Op::Probe);
                self.probes.by_address.insert(start, Probe { replaced, line: number });
            }
        }
    }

    /// Takes out a probe, and returns the number of its line.
    pub fn remove_probe(&mut self, address: Address) -> Option<u32> {
        let start = address as usize;
        let probe = self.probes.by_address.remove(&start)?;
        *self.code.get_mut(start)? = probe.replaced;
        self.quicken(start.saturating_sub(LONGEST_LOOKAHEAD)..start + 1);
        Some(probe.line)
    }

    /// Builds a stretch of the quick code afresh. Nothing fuses with a probe, so none is passed
    /// over.
    fn quicken(&mut self, addresses: Range<usize>) {
        if !self.probes.quickens {
            return;
        }
        let in_view = self.code.iter().take(addresses.end + LONGEST_LOOKAHEAD);
        let unfused: Vec<Quick> = in_view
            .skip(addresses.start)
            .map(|&op| quicken(op, self, self.probes.has_fast_path))
            .collect();
        let places = self.quick.get_mut(addresses).unwrap_or_default();
        for (offset, (place, &alone)) in places.iter_mut().zip(&unfused).enumerate() {
            let onwards = unfused.get(offset..).unwrap_or_default();
            *place = fused(onwards, self.zero, self.probes.has_fast_path).unwrap_or(alone);
        }
    }
}
