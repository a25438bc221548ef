//! Finds the mistakes in a listing: in its rows, between them, and along the program's paths.

use std::collections::BTreeSet;

use super::flow::{Flow, Pointer, Purpose};
use crate::chip8::core::{FONTS_END, Fault, Instruction, Platform};
use crate::chip8::image::{self, Image};
use crate::chip8::language::NUMBERING;
use crate::chip8::text::{Row, row_mistakes};
use crate::diagnostic::{Finding, counted};
use crate::listing::Listing;

/// A gap of up to this many bytes may be a lost word or row. A larger one is probably meant.
const LOST_ROW_BYTES: u32 = 16;
/// Data that is run as code shows itself within this many words.
const LONGEST_STRAY: usize = 32;
/// More wrong steps than this have one cause, which the first few show.
const MAX_PATH_FINDINGS: usize = 20;

pub fn check(listing: &Listing) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for (address, text) in listing.iter() {
        findings.extend(row_mistakes(address, text));
        findings.extend(fit(listing, address));
    }
    // A row that cannot be read would send the paths astray.
    if !findings.iter().any(Finding::is_error) {
        let image = Image::of(listing);
        findings.extend(Paths::new(listing, &image).findings());
    }
    findings.sort_by_key(|finding| {
        (finding.line().is_none(), finding.line(), finding.place.as_ref().map(|it| it.span.start))
    });
    findings
}

/// The gap or overlap between a row and the next.
pub fn fit(listing: &Listing, address: u32) -> Option<Finding> {
    let text = listing.get(address)?;
    let (next, _) = listing.range(address + 1..=u32::MAX).next()?;
    let row = Row::read(text);
    let (room, length) = (next - address, row.bytes.len() as u32);
    if row.misfit().is_some() || room == length || length == 0 {
        return None;
    }
    let (finding, span) = if length > room {
        let overlap = format!(
            "this runs {} into the row at {next:04X}, which wins",
            counted((length - room) as usize, "byte")
        );
        let hint = "look for a word too many, or a wrong address";
        (Finding::warning(overlap).hint(hint), row.span_of(room as usize, usize::MAX)?)
    } else {
        let gap = format!(
            "a gap of {} follows, up to the row at {next:04X}",
            counted((room - length) as usize, "byte")
        );
        let hint = "look for a missing word or row, or a wrong address";
        let finding = if room - length <= LOST_ROW_BYTES {
            Finding::warning(gap).hint(hint)
        } else {
            Finding::note(gap)
        };
        (finding, row.data.last()?.span())
    };
    Some(finding.at(NUMBERING.place(address, text, span)))
}

struct Paths<'a> {
    listing: &'a Listing,
    image: &'a Image,
    flow: Flow,
    drawn: BTreeSet<usize>,
    written: BTreeSet<usize>,
    /// The program may write anywhere from this address up.
    writes_from: usize,
}

impl<'a> Paths<'a> {
    fn new(listing: &'a Listing, image: &'a Image) -> Self {
        let flow = Flow::of(image);
        let writes = flow.accesses.iter().filter(|access| access.purpose == Purpose::Write);
        let loose = writes.filter_map(|access| match access.pointer {
            Pointer::From(base) => Some(usize::from(base)),
            Pointer::Unknown => Some(0),
            Pointer::At(_) | Pointer::Font => None,
        });
        Self {
            listing,
            image,
            drawn: flow.bytes_for(&[Purpose::Sprite]),
            written: flow.bytes_for(&[Purpose::Write]),
            writes_from: loose.min().unwrap_or(usize::MAX),
            flow,
        }
    }

    /// A warning about the word at an address.
    fn about(&self, address: u16, cause: &str) -> Finding {
        let word = self.image.word(address).unwrap_or(0);
        let warning = Finding::warning(format!("{word:04X} at {address:04X} {cause}"));
        Finding { place: image::place(self.listing, address, 2), ..warning }
    }

    fn is_rewritten(&self, address: u16) -> bool {
        [0, 1].iter().any(|byte| self.written.contains(&(usize::from(address) + byte)))
    }

    fn findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        // Past the first wrong step, data is read as code, and all of it looks wrong.
        let astray = self.astray();
        for (&here, &instruction) in self
            .flow
            .code
            .iter()
            .filter(|(here, _)| !astray.contains(here) && !self.is_rewritten(**here))
        {
            findings.extend(
                self.wrong_target(here, instruction, &astray)
                    .or_else(|| self.wrong_word(here, instruction)),
            );
        }
        for &(here, next) in self.flow.exits.iter().filter(|&&(here, next)| {
            !astray.contains(&here) && !self.is_rewritten(here) && !self.is_rewritten(next)
        }) {
            findings.push(match self.flow.code.get(&here) {
                Some(&(Instruction::Jump(to) | Instruction::Call(to))) if to == next => self
                    .about(here, &format!("goes to {next:04X}, outside the program"))
                    .hint("look for a wrong digit, or a missing row"),
                _ => self
                    .about(here, &format!("runs on into empty memory at {next:04X}"))
                    .hint("a row is missing, or a jump at the end"),
            });
        }
        findings.extend(self.blank_sprites(&astray));
        findings.truncate(MAX_PATH_FINDINGS);
        let needed = self
            .flow
            .code
            .iter()
            .filter(|(here, _)| !astray.contains(here))
            .map(|(_, it)| it.set())
            .max();
        let needed = needed
            .map(|set| set.platform())
            .filter(|platform| platform.name != Platform::usual().name);
        findings.extend(needed.map(|it| {
            Finding::note(format!("it has instructions of {}", it.title)).hint(it.advice())
        }));
        findings
    }

    /// The instructions in a sprite that lead straight to a wrong one, and those on the way. A
    /// sprite that runs without fault is code, which some programs draw as noise.
    fn astray(&self) -> BTreeSet<u16> {
        let leaving: BTreeSet<u16> = self.flow.exits.iter().map(|&(here, _)| here).collect();
        let is_wrong = |here: &u16| {
            leaving.contains(here)
                || matches!(
                    self.flow.code.get(here),
                    Some(Instruction::Unknown | Instruction::MachineCode(_))
                )
        };
        let mut astray: BTreeSet<u16> = BTreeSet::new();
        for &first in self.flow.code.keys().filter(|&&here| self.drawn.contains(&here.into())) {
            let onward = (first..=u16::MAX).step_by(2).take(LONGEST_STRAY);
            let stretch: Vec<u16> = onward
                .take_while(|&here| {
                    self.flow.code.contains_key(&here) && (here == first || self.only_follows(here))
                })
                .collect();
            astray.extend(
                stretch.iter().take(stretch.iter().rposition(is_wrong).map_or(0, |last| last + 1)),
            );
        }
        astray
    }

    fn only_follows(&self, here: u16) -> bool {
        !matches!(
            self.flow.code.get(&here.wrapping_sub(2)),
            Some(Instruction::Jump(_) | Instruction::Return)
        )
    }

    fn wrong_target(
        &self,
        here: u16,
        instruction: Instruction,
        astray: &BTreeSet<u16>,
    ) -> Option<Finding> {
        let is_sprite = |address: u16| astray.contains(&address);
        let (Instruction::Jump(to) | Instruction::Call(to)) = instruction else {
            let next = here.wrapping_add(instruction.length());
            let runs_on = is_sprite(next) && self.only_follows(next);
            return runs_on
                .then(|| self.about(here, &format!("runs on into the sprite at {next:04X}")));
        };
        let splits_word = to % 2 != here % 2
            && self
                .flow
                .code
                .get(&to.wrapping_sub(1))
                .is_some_and(|it| *it != Instruction::Unknown);
        let cause = match self.flow.code.get(&to)? {
            _ if self.is_rewritten(to) => return None,
            _ if is_sprite(to) => "which is data: a sprite",
            _ if splits_word => "in the middle of an instruction",
            Instruction::Unknown | Instruction::MachineCode(0) => "which holds no instruction",
            _ => return None,
        };
        Some(self.about(here, &format!("goes to {to:04X}, {cause}")).hint("look for a wrong digit"))
    }

    fn wrong_word(&self, here: u16, instruction: Instruction) -> Option<Finding> {
        let fault = match instruction {
            Instruction::Unknown => Fault::Unknown,
            Instruction::MachineCode(0) => Fault::Blank,
            Instruction::MachineCode(address) => Fault::MachineCode(address),
            _ => return None,
        };
        Some(self.about(here, &fault.to_string()).maybe_hint(fault.hint(Platform::usual())))
    }

    fn blank_sprites(&self, astray: &BTreeSet<u16>) -> Vec<Finding> {
        let is_blank = |at: usize| {
            at >= FONTS_END.into()
                && at < self.writes_from
                && self.image.byte(at).is_none()
                && !self.written.contains(&at)
        };
        let sprites = self
            .flow
            .accesses
            .iter()
            .filter(|access| access.purpose == Purpose::Sprite && !astray.contains(&access.by));
        let blank: BTreeSet<(u16, usize)> =
            sprites.filter_map(|it| Some((it.by, it.bytes().find(|&at| is_blank(at))?))).collect();
        let warning = |(by, at): (u16, usize)| {
            self.about(by, &format!("draws a sprite from {at:04X}, which is never loaded"))
                .hint("it will be blank: a row may be missing, or an ANNN wrong")
        };
        blank.into_iter().map(warning).collect()
    }
}
