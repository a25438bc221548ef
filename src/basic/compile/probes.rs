//! Finds out which lines a run reaches, at no lasting cost. A probe stands in for each line's first
//! instruction, and is taken out when it is met.

use std::collections::BTreeMap;

use super::fuse::joined;
use super::{Address, Image, Op};

/// A joined instruction takes in at most so many that follow it.
const MOST_JOINED: usize = 2;

#[derive(Debug, Default)]
pub struct Probes {
    /// The code before any of it was joined. Nothing joins with a probe, so none can be skipped.
    plain: Vec<Op>,
    /// What each probe stands in for, and the number of its line.
    hidden: BTreeMap<usize, (Op, u32)>,
}

impl Image {
    /// Makes the code ready to run, with a probe in each line of the program if they are wanted.
    pub(super) fn finish(&mut self, wants_probes: bool) {
        let mut probes = Probes { plain: self.code.clone(), hidden: BTreeMap::new() };
        for line in
            self.lines.iter().filter(|line| wants_probes && line.ends.last() > Some(&line.start))
        {
            let start = line.start as usize;
            if let Some((number, first)) = line.source.id.number().zip(probes.plain.get_mut(start))
            {
                probes.hidden.insert(start, (std::mem::replace(first, Op::Probe), number));
            }
        }
        self.probes = probes;
        self.join(0..self.code.len());
    }

    /// Takes out a probe, and returns the number of its line.
    pub fn remove_probe(&mut self, address: Address) -> Option<u32> {
        let start = address as usize;
        let (first, number) = self.probes.hidden.remove(&start)?;
        *self.probes.plain.get_mut(start)? = first;
        let next_line = self.lines.get(self.lines.partition_point(|line| line.start <= address));
        self.join(
            start.saturating_sub(MOST_JOINED)
                ..next_line.map_or(self.code.len(), |line| line.start as usize),
        );
        Some(number)
    }

    fn join(&mut self, addresses: std::ops::Range<usize>) {
        for address in addresses {
            if let Some((op, joined)) =
                self.code.get_mut(address).zip(joined(&self.probes.plain, address))
            {
                *op = joined;
            }
        }
    }
}
