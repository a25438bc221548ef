//! Finds the mistakes in a listing: in its rows, between them, and along the program's paths.

use std::collections::BTreeSet;

use super::check_routines::check_routines;
use super::detection::{Detection, detect};
use super::flow::{AccessKind, Edge, FlowAnalysis, IndexValue};
use super::stray::{may_fall_into, stray_words};
use crate::chip8::core::{FONTS_END, Fault, Instruction, Platform};
use crate::chip8::image::{self, Image};
use crate::chip8::language::NUMBERING;
use crate::chip8::text::{HexRow, row_mistakes};
use crate::diagnostic::{Finding, counted};
use crate::listing::Listing;
use crate::sorting::SharedSort;

/// A gap of up to this many bytes may be a lost word or row. A larger one is probably meant.
const LOST_ROW_BYTES: u32 = 16;
/// More findings along the paths than this have one cause, which the first few show.
const MAX_PATH_FINDINGS: usize = 20;

/// Every finding about a listing, in the order of the text.
pub fn check(listing: &Listing, chosen: Option<&'static Platform>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for (address, text) in listing.iter() {
        findings.extend(row_mistakes(address, text));
        findings.extend(gap_or_overlap(listing, address));
    }
    // With a row that cannot be read, the paths that are followed would be wrong ones.
    if !findings.iter().any(Finding::is_error) {
        let image = Image::of(listing);
        let Detection { platform, note } = match chosen {
            Some(platform) => Detection { platform, note: None },
            None => detect(&image),
        };
        let checker = PathChecker::new(listing, &image, platform);
        findings.extend(checker.findings());
        findings.extend(note.or_else(|| checker.platform_note()));
    }
    findings.order_by(|finding| {
        let column = finding.place.as_ref().map(|place| place.span.start);
        (finding.line().is_none(), finding.line(), column)
    });
    findings
}

/// The gap or overlap between a row and the next.
pub fn gap_or_overlap(listing: &Listing, address: u32) -> Option<Finding> {
    let text = listing.get(address)?;
    let (next, _) = listing.range(address + 1..=u32::MAX).next()?;
    let row = HexRow::parse(text);
    let room = next - address;
    let length = row.bytes.len() as u32;
    if row.malformed_word().is_some() || room == length || length == 0 {
        return None;
    }
    let difference = counted(room.abs_diff(length) as usize, "byte");
    if length > room {
        let excess = row.span_of(room as usize, usize::MAX)?;
        let overlap = format!("this runs {difference} into the row at {next:04X}, which wins");
        let warning =
            Finding::warning(overlap).hint("look for a word too many, or a wrong address");
        return Some(warning.at(NUMBERING.place(address, text, excess)));
    }
    let gap = format!("a gap of {difference} follows, up to the row at {next:04X}");
    let finding = if room - length <= LOST_ROW_BYTES {
        Finding::warning(gap).hint("look for a missing word or row, or a wrong address")
    } else {
        Finding::note(gap)
    };
    Some(finding.at(NUMBERING.place(address, text, row.data.last()?.span())))
}

/// Finds the mistakes along a program's paths.
struct PathChecker<'a> {
    listing: &'a Listing,
    image: &'a Image,
    flow: FlowAnalysis,
    /// The bytes that the program is certain to write.
    written: BTreeSet<usize>,
    /// The program may write anywhere from this address up.
    may_write_from: usize,
    /// The words of sprites that a path runs through by mistake. Only the step into them is
    /// reported, since all data looks wrong when it is read as code.
    stray: BTreeSet<u16>,
}

impl<'a> PathChecker<'a> {
    fn new(listing: &'a Listing, image: &'a Image, platform: &'static Platform) -> Self {
        let flow = FlowAnalysis::on(image, platform);
        let uncertain_writes =
            flow.accesses_of(AccessKind::Write).filter_map(|access| match access.index {
                IndexValue::AtLeast(base) => Some(usize::from(base)),
                IndexValue::Unknown => Some(0),
                IndexValue::Exactly(_) | IndexValue::Font => None,
            });
        // Machine code may write anywhere.
        let has_routines = !flow.machine_code.code.is_empty();
        let uncertain_writes = uncertain_writes.chain(has_routines.then_some(0));
        Self {
            listing,
            image,
            written: flow.bytes_for(AccessKind::Write),
            may_write_from: uncertain_writes.min().unwrap_or(usize::MAX),
            stray: stray_words(&flow),
            flow,
        }
    }

    fn findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for (&here, &instruction) in &self.flow.code {
            if self.is_checked(here) {
                findings.extend(self.check_instruction(here, instruction));
            }
        }
        for &edge in &self.flow.dangling_edges {
            if self.is_checked(edge.from) && !self.is_rewritten(edge.to) {
                findings.push(self.dangling_edge(edge));
            }
        }
        findings.extend(check_routines(self.listing, self.image, &self.flow));
        findings.extend(self.blank_sprites());
        findings.truncate(MAX_PATH_FINDINGS);
        findings
    }

    /// Whether the word at an address is meant as an instruction, and runs as it was typed.
    fn is_checked(&self, address: u16) -> bool {
        !self.stray.contains(&address) && !self.is_rewritten(address)
    }

    /// Whether the program writes to either byte of a word.
    fn is_rewritten(&self, address: u16) -> bool {
        let first = usize::from(address);
        self.written.contains(&first) || self.written.contains(&(first + 1))
    }

    /// A warning about the word at an address.
    fn warning(&self, address: u16, cause: &str) -> Finding {
        let word = self.image.word(address).unwrap_or(0);
        let warning = Finding::warning(format!("{word:04X} at {address:04X} {cause}"));
        Finding { place: image::place(self.listing, address, 2), ..warning }
    }

    fn check_instruction(&self, here: u16, instruction: Instruction) -> Option<Finding> {
        if let Instruction::Jump(target) | Instruction::Call(target) = instruction {
            return self.check_target(here, target);
        }
        let next = here.wrapping_add(instruction.length());
        if self.stray.contains(&next) && may_fall_into(&self.flow, next) {
            return Some(self.warning(here, &format!("runs on into the sprite at {next:04X}")));
        }
        let goes_on = !matches!(instruction, Instruction::Return | Instruction::MachineCode(_));
        if goes_on && self.flow.code.contains_key(&next) && self.flow.machine_code.is_entry(next) {
            let warning = self.warning(here, &format!("runs on into machine code at {next:04X}"));
            return Some(warning.hint("a jump or a 00EE may be missing"));
        }
        let fault = match instruction {
            Instruction::Unknown => Fault::UnknownInstruction,
            Instruction::MachineCode(0) => Fault::EmptyMemory,
            Instruction::MachineCode(address) => self.fault_of_call(address)?,
            _ => return None,
        };
        let hint = fault.hint(self.flow.platform, self.image.word(here));
        Some(self.warning(here, &fault.to_string()).maybe_hint(hint))
    }

    /// Why a call to machine code must fail, if it must.
    fn fault_of_call(&self, routine: u16) -> Option<Fault> {
        let platform = self.flow.platform;
        match platform.wiring() {
            None if platform.design.is_some() => Some(Fault::Motorola(routine)),
            None => Some(Fault::NoProcessor(routine)),
            Some(wiring) if wiring.is_makers(routine) => Some(Fault::MakersCode(routine)),
            Some(_) if self.image.is_empty_at(routine) && !self.is_rewritten(routine) => {
                Some(Fault::NoMachineCode(routine))
            }
            Some(_) => None,
        }
    }

    /// Checks where the jump or call at `here` goes, if anything is loaded there.
    fn check_target(&self, here: u16, target: u16) -> Option<Finding> {
        let found = self.flow.code.get(&target)?;
        if self.is_rewritten(target) {
            return None;
        }
        let a_byte_earlier = self.flow.code.get(&target.wrapping_sub(1));
        let splits_instruction =
            target % 2 != here % 2 && !matches!(a_byte_earlier, None | Some(Instruction::Unknown));
        let cause = if self.stray.contains(&target) {
            "which is data: a sprite"
        } else if self.flow.machine_code.is_entry(target) {
            "which is machine code: 0NNN calls that"
        } else if splits_instruction {
            "in the middle of an instruction"
        } else if matches!(found, Instruction::Unknown | Instruction::MachineCode(0)) {
            "which holds no instruction"
        } else {
            return None;
        };
        let warning = self.warning(here, &format!("goes to {target:04X}, {cause}"));
        Some(warning.hint("look for a wrong digit"))
    }

    fn dangling_edge(&self, Edge { from, to }: Edge) -> Finding {
        match self.flow.code.get(&from) {
            Some(&(Instruction::Jump(target) | Instruction::Call(target))) if target == to => self
                .warning(from, &format!("goes to {to:04X}, outside the program"))
                .hint("look for a wrong digit, or a missing row"),
            _ => self
                .warning(from, &format!("runs on into empty memory at {to:04X}"))
                .hint("a row is missing, or a jump at the end"),
        }
    }

    /// Whether nothing is ever put in a byte: by the fonts, the listing or the program.
    fn is_never_set(&self, address: usize) -> bool {
        (FONTS_END.into()..self.may_write_from).contains(&address)
            && self.image.byte(address).is_none()
            && !self.flow.platform.design.is_some_and(|design| design.keeps_state_at(address))
            && !self.written.contains(&address)
    }

    fn blank_sprites(&self) -> Vec<Finding> {
        // An instruction is reached by many paths, so the set removes repeats.
        let mut blank_draws: BTreeSet<(u16, usize)> = BTreeSet::new();
        for access in self.flow.accesses_of(AccessKind::Sprite) {
            if !self.stray.contains(&access.instruction)
                && let Some(address) = access.bytes().find(|&address| self.is_never_set(address))
            {
                blank_draws.insert((access.instruction, address));
            }
        }
        let mut findings: Vec<Finding> = Vec::new();
        for (instruction, address) in blank_draws {
            let cause = format!("draws a sprite from {address:04X}, which is never loaded");
            let hint = "it will be blank: a row may be missing, or an ANNN wrong";
            findings.push(self.warning(instruction, &cause).hint(hint));
        }
        findings
    }

    /// A note that the program has instructions that its platform lacks.
    fn platform_note(&self) -> Option<Finding> {
        let code = self.flow.code.iter().filter(|(here, _)| !self.stray.contains(here));
        let needed = code.map(|(_, instruction)| instruction.instruction_set()).max()?;
        if needed <= self.flow.platform.instructions {
            return None;
        }
        let platform = needed.platform();
        let note = Finding::note(format!("it has instructions of {}", platform.title));
        Some(note.hint(platform.advice()))
    }
}
