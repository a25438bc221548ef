//! Finds the mistakes along the paths of a program's machine code.

use std::collections::BTreeSet;

use super::flow::{AccessKind, Edge, FlowAnalysis};
use crate::chip8::core::Fault;
use crate::chip8::core::cosmac::Opcode;
use crate::chip8::core::routine::INTERRUPT;
use crate::chip8::image::{self, Image};
use crate::chip8::text::hex_digits;
use crate::diagnostic::Finding;
use crate::listing::Listing;

pub fn check_routines(listing: &Listing, image: &Image, flow: &FlowAnalysis) -> Vec<Finding> {
    let checker = Checker { listing, image, flow, written: flow.bytes_for(AccessKind::Write) };
    let mut findings: Vec<Finding> = Vec::new();
    for (&here, &opcode) in &flow.machine_code.code {
        findings.extend(checker.check_instruction(here, opcode));
    }
    for &edge in &flow.machine_code.dangling_edges {
        findings.extend(checker.check_dangling_edge(edge));
    }
    findings
}

struct Checker<'a> {
    listing: &'a Listing,
    image: &'a Image,
    flow: &'a FlowAnalysis,
    /// The bytes that the CHIP-8 program is certain to write.
    written: BTreeSet<usize>,
}

impl Checker<'_> {
    /// A warning about the instruction at an address, unless the program writes another over it.
    fn warning(&self, here: u16, cause: &str, hint: Option<String>) -> Option<Finding> {
        let length = usize::from(self.flow.machine_code.code.get(&here)?.length());
        let start = usize::from(here);
        if self.written.range(start..start + length).next().is_some() {
            return None;
        }
        let hex = hex_digits(self.image.bytes_at::<3>(here).get(..length)?);
        let warning = Finding::warning(format!("{hex} at {here:04X} {cause}")).maybe_hint(hint);
        Some(Finding { place: image::place(self.listing, here, length), ..warning })
    }

    fn fault(&self, here: u16, fault: Fault) -> Option<Finding> {
        self.warning(here, &fault.to_string(), fault.hint(self.flow.platform, None))
    }

    fn is_chip8(&self, address: u16) -> bool {
        self.flow.code.range(address.saturating_sub(1)..=address).next().is_some()
    }

    fn check_instruction(&self, here: u16, opcode: Opcode) -> Option<Finding> {
        // Only the step into CHIP-8 is reported, since all of it looks wrong as machine code.
        if self.is_chip8(here) {
            return None;
        }
        let machine_code = &self.flow.machine_code;
        let next = here.wrapping_add(opcode.length());
        let wrong_digit = Some("look for a wrong digit".to_owned());
        if opcode == Opcode::Undefined {
            self.fault(here, Fault::UnknownOpcode)
        } else if opcode == Opcode::PutHigh(INTERRUPT) {
            let cause = "changes R1, so the program has a video routine of its own";
            self.warning(here, cause, Fault::OwnVideo.hint(self.flow.platform, None))
        } else if let Some(target) = machine_code.target(self.image, here) {
            let cause = if self.is_chip8(target) {
                "which is CHIP-8, and not machine code"
            } else if machine_code
                .instruction_around(target)
                .is_some_and(|(start, _)| start != target)
            {
                "in the middle of an instruction"
            } else {
                return None;
            };
            self.warning(here, &format!("goes to {target:04X}, {cause}"), wrong_digit)
        } else if self.is_chip8(next) && machine_code.code.contains_key(&next) {
            let hint = "a routine of machine code ends with D4".to_owned();
            self.warning(here, &format!("runs on into CHIP-8 at {next:04X}"), Some(hint))
        } else {
            None
        }
    }

    fn check_dangling_edge(&self, Edge { from, to }: Edge) -> Option<Finding> {
        if self.is_chip8(from) || self.written.contains(&to.into()) {
            None
        } else if self.flow.platform.wiring()?.is_makers(to) {
            self.fault(from, Fault::MakersCode(to))
        } else {
            self.fault(from, Fault::NoMachineCode(to))
        }
    }
}
