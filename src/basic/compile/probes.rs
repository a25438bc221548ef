//! Finds out which lines a run reaches, at no lasting cost. A probe replaces each line's first
//! instruction, and is taken out when it is met.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fuse::{LONGEST_LOOKAHEAD, fused_at};
use super::{Address, Image, Op, Options};

/// The probes that are still in the code, and what is needed to take them out.
#[derive(Debug, Default)]
pub struct Probes {
    /// The code before fusion. Nothing fuses with a probe, so none can be skipped.
    unfused: Vec<Op>,
    by_address: BTreeMap<usize, Probe>,
    fuses: bool,
}

#[derive(Debug)]
struct Probe {
    replaced: Op,
    line: u32,
}

impl Image {
    /// Makes the code ready to run, with a probe in each line of the program if they are wanted.
    pub(super) fn finish(&mut self, options: Options) {
        self.probes = Probes {
            unfused: self.code.clone(),
            by_address: BTreeMap::new(),
            fuses: options.fuses,
        };
        if options.probes {
            self.insert_probes();
        }
        self.fuse(0..self.code.len());
    }

    fn insert_probes(&mut self) {
        for line in &self.lines {
            let start = line.start as usize;
            if line.end() > line.start
                && let Some(number) = line.source.id.number()
                && let Some(first) = self.probes.unfused.get_mut(start)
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
        *self.probes.unfused.get_mut(start)? = probe.replaced;
        let next_line = self.lines.get(self.lines.partition_point(|line| line.start <= address));
        let end = next_line.map_or(self.code.len(), |line| line.start as usize);
        self.fuse(start.saturating_sub(LONGEST_LOOKAHEAD)..end);
        Some(probe.line)
    }

    /// Builds a stretch of the code afresh from its unfused form.
    fn fuse(&mut self, addresses: Range<usize>) {
        for address in addresses {
            if let Some(op) = self.code.get_mut(address)
                && let Some(&plain) = self.probes.unfused.get(address)
            {
                let fused =
                    if self.probes.fuses { fused_at(&self.probes.unfused, address) } else { None };
                *op = fused.unwrap_or(plain);
            }
        }
    }
}
