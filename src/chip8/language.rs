//! CHIP-8's hex as a [`Language`].

use std::ops::Range;

use super::analysis::{Flow, check, echo, explain, fit, mentions, shifted};
use super::core::{Instruction, MAX_MEMORY_BYTES, START};
use super::image::Image;
use super::meaning::{TOPICS, pattern_of};
use super::text::{Row, is_intel_hex, is_table, read_rom, read_text, row_mistakes};
use crate::codes::{CodeChar, characters};
use crate::diagnostic::Finding;
use crate::listing::{
    Fit, Line, Listing, Numbering, Syntax, Unreadable, decode, is_of_another_kind, latin1,
    straightened,
};
use crate::machine::{AddressedListing, Format, Language, Loaded, Mention, Style, Topic};

pub static NUMBERING: Numbering = Numbering {
    noun: "row",
    numbers: "addresses",
    width: 4,
    first: START as u32,
    step: 2,
    radix: 16,
    last: MAX_MEMORY_BYTES as u32 - 1,
};

const ROM: Format =
    Format { name: "ch8", is_binary: true, other_extensions: &["c8", "sc8", "xo8"] };

/// What is known about the hex and the bytes of CHIP-8 programs.
pub struct Chip8Language;

impl Syntax for Chip8Language {
    /// There are no strings, and what happens to a comment does not matter.
    fn literals(&self, _row: &str) -> Vec<Range<usize>> {
        Vec::new()
    }

    fn fit(&self, row: &str) -> Fit {
        let words = NUMBERING.split(row).map(|(address, text)| (address, Row::read(text).data));
        match words {
            Some((address, words)) if !words.is_empty() => {
                let is_address =
                    address.len() == 4 && address.starts_with('0') && !address.starts_with("00");
                let has_letters = words.iter().any(|word| word.text.contains(char::is_alphabetic));
                let are_words = words.iter().all(|word| word.text.len() == 4);
                if is_address || address.len() == 3 && has_letters && are_words {
                    Fit::Typical
                } else {
                    Fit::Plausible
                }
            }
            _ if !Row::read(row).bytes.is_empty() && Row::read(row).comment.is_empty() => {
                Fit::Plausible
            }
            // A line that sets a register.
            _ if row
                .split_once('=')
                .is_some_and(|(name, _)| !name.trim().contains(' ') && !row.contains('"')) =>
            {
                Fit::Plausible
            }
            _ => Fit::Foreign,
        }
    }
}

impl Language for Chip8Language {
    fn numbering(&self) -> &'static Numbering {
        &NUMBERING
    }

    /// Programs come under many names, but any bytes at all could be one, so the machine must be
    /// known.
    fn read_bytes(
        &self,
        bytes: &[u8],
        extension: Option<&str>,
    ) -> Option<Result<Loaded, Unreadable>> {
        let extension = extension.filter(|&extension| extension != "hex")?;
        let is_control = |c: char| c.is_ascii_control() && !"\t\n\x0b\x0c\x1a\x1b".contains(c);
        let is_binary = match decode(bytes, latin1) {
            Ok(text) => {
                text.contains(is_control)
                    || str::from_utf8(bytes).is_err() && self.extract(&text).is_err()
            }
            Err(why) => matches!(why, Unreadable::Binary(_)),
        };
        let settings = match extension {
            "sc8" => vec![("platform", "schip")],
            "xo8" => vec![("platform", "xo")],
            _ => Vec::new(),
        };
        let is_rom =
            is_binary && !is_of_another_kind(bytes) || ROM.names().any(|name| name == extension);
        is_rom.then(|| Ok(Loaded { settings, ..read_rom(bytes)? }))
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Unreadable> {
        decode(bytes, latin1).map_err(|why| match why {
            Unreadable::Binary(_) => {
                Unreadable::NoListing("it is binary, and only a file named .ch8 loads as bytes")
            }
            why => why,
        })
    }

    fn extract(&self, text: &str) -> Result<Loaded, Unreadable> {
        let loaded = read_text(text);
        let is_empty = loaded.listing.is_empty() && !loaded.findings.iter().any(Finding::is_error);
        if is_empty { Err(Unreadable::NoListing("no line starts with hex")) } else { Ok(loaded) }
    }

    /// Any numbered lines read as hex, but their decimal numbers never make an instruction that
    /// draws.
    fn is_recognisable(&self, listing: &Listing) -> bool {
        let flow = Flow::of(&Image::of(listing));
        flow.code.len() > 2
            && flow.code.values().any(|instruction| matches!(instruction, Instruction::Draw(..)))
    }

    /// The first line of a file decides what its first column is, so it must look like an address.
    fn as_text_file(&self, listing: &Listing) -> String {
        let mut lines: Vec<(u32, &str)> = listing.iter().collect();
        // A first address of 0 would make them all offsets.
        if listing.get(0).is_some() {
            lines.rotate_left(1);
        }
        let needs_colon =
            lines.first().is_some_and(|(address, _)| !(0x100..0x1000).contains(address));
        let line = |&(address, text): &(u32, &str)| {
            format!("{address:04X}{} {text}\n", if needs_colon { ":" } else { "" })
        };
        lines.iter().map(line).collect()
    }

    fn formats(&self) -> &'static [Format] {
        &[ROM, Format { name: "hex", is_binary: false, other_extensions: &[] }]
    }

    fn export(&self, listing: &Listing, format: &str) -> Option<Result<Vec<u8>, Finding>> {
        match format {
            "hex" => Some(Ok(self.as_text_file(listing).into_bytes())),
            "ch8" => Some(rom(listing)),
            _ => None,
        }
    }

    fn size_in_bytes(&self, listing: &Listing) -> Option<usize> {
        Some(Image::of(listing).iter().count())
    }

    fn addressed_listing(&self) -> Option<&dyn AddressedListing> {
        Some(self)
    }

    fn unpack(&self, line: &str, listing: &Listing) -> Option<Vec<Line>> {
        let offset =
            NUMBERING.split(line).map(|(digits, _)| digits).filter(|digits| digits.len() > 5);
        if offset.is_none() && !is_table(line) && !is_intel_hex(line) {
            return None;
        }
        // A dump that started at 0 counts from the start of the file, which only its first row
        // shows.
        let end = listing.iter().next_back().map(|(address, text)| address + self.length(text));
        let follows_on = |offset: u32| offset > 0 && Some(offset + u32::from(START)) == end;
        let shift = if offset.and_then(|digits| NUMBERING.parse(digits)).is_some_and(follows_on) {
            START
        } else {
            0
        };
        let loaded = read_text(line);
        let lines = loaded.listing.iter().map(|(address, text)| Line {
            number: address + u32::from(shift),
            text: text.to_owned(),
        });
        let lines: Vec<Line> = lines.filter(|line| line.number <= NUMBERING.last).collect();
        let is_last_record = line.trim().eq_ignore_ascii_case(":00000001FF");
        (!lines.is_empty() || is_last_record).then_some(lines)
    }

    fn normalise(&self, text: &str) -> String {
        let (data, comment) = text.split_at(text.trim_end().len() - Row::read(text).comment.len());
        data.chars().map(|c| straightened(c).unwrap_or(c)).chain(comment.chars()).collect()
    }

    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        row_mistakes(number, text).into_iter().next()
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        check(listing)
    }

    /// Only the whole program can tell an address from data, as [`AddressedListing::shifted`] does.
    fn references(&self, _text: &str) -> Vec<(Range<usize>, u32)> {
        Vec::new()
    }

    fn mentions(&self, listing: &Listing) -> Vec<Mention> {
        mentions(listing)
    }

    fn runnable(&self, listing: &Listing) -> Vec<u32> {
        Flow::of(&Image::of(listing)).code.into_keys().map(u32::from).collect()
    }

    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)> {
        let row = Row::read(text);
        let style = |digits: &str| match u16::from_str_radix(digits, 16).map(Instruction::decode) {
            _ if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) => Some(Style::Mistake),
            Ok(Instruction::Jump(_) | Instruction::Call(_) | Instruction::Return)
                if digits.len() == 4 =>
            {
                Some(Style::Keyword)
            }
            _ => None,
        };
        let end = text.trim_end().len();
        let rest = row.misfit().map_or((end - row.comment.len()..end, Style::Remark), |token| {
            (token.span(), Style::Mistake)
        });
        row.data
            .iter()
            .filter_map(|token| Some((token.span(), style(token.text)?)))
            .chain([rest])
            .collect()
    }

    /// Neither case nor spacing counts.
    fn code_chars(&self, text: &str) -> Vec<CodeChar> {
        characters(text).filter_map(|(at, character)| CodeChar::new(at, character, false)).collect()
    }

    fn topics(&self) -> Vec<Topic> {
        TOPICS.to_vec()
    }

    fn standard_name(&self, word: &str) -> Option<&'static str> {
        pattern_of(word)
    }
}

impl AddressedListing for Chip8Language {
    fn length(&self, text: &str) -> u32 {
        Row::read(text).bytes.len() as u32
    }

    fn review(&self, listing: &Listing, address: u32) -> (String, Vec<Finding>) {
        let above =
            listing.range(0..=address).rev().nth(1).and_then(|(above, _)| fit(listing, above));
        let findings = above.into_iter().chain(fit(listing, address)).collect();
        (echo(address, listing.get(address).unwrap_or_default()), findings)
    }

    fn explain(&self, listing: &Listing) -> Vec<Line> {
        explain(listing)
    }

    fn shifted(&self, listing: &Listing, from: u32, to: u32) -> Result<Listing, Finding> {
        shifted(listing, from, to)
    }
}

/// The bytes of a `.ch8`, which loads and starts at 200.
fn rom(listing: &Listing) -> Result<Vec<u8>, Finding> {
    if let Some(error) = listing
        .iter()
        .flat_map(|(address, text)| row_mistakes(address, text))
        .find(Finding::is_error)
    {
        return Err(error);
    }
    let image = Image::of(listing);
    match image.iter().next() {
        Some((lowest, _)) if lowest != START => Err(Finding::error(format!(
            "a .ch8 file starts at {START:04X}, and this program at {lowest:04X}"
        ))
        .hint("keep it as hex, or move it in the REPL: RENUM 200")),
        _ => Ok((START.into()..image.end()).map(|at| image.byte(at).unwrap_or(0)).collect()),
    }
}
