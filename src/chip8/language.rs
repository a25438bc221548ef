//! CHIP-8's hex as a [`Language`].

use std::ops::Range;
use std::sync::LazyLock;

use super::analysis::{FlowAnalysis, check, echo, explain, gap_or_overlap, mentions, shifted};
use super::core::{Instruction, InstructionSet, MAX_MEMORY_BYTES, PLATFORMS, Platform, START};
use super::help::{TOPICS, pattern_of};
use super::image::Image;
use super::placement::{choose_platform, place_by_content, would_load_in_place};
use super::text::{HexRow, Token, is_intel_hex, is_table, read_rom, read_text, row_mistakes};
use crate::codes::{CodeChar, characters};
use crate::diagnostic::{Finding, counted};
use crate::listing::{
    Line, Listing, Numbering, Syntax, SyntaxMatch, Unreadable, decode, is_of_another_kind, latin1,
    straightened,
};
use crate::machine::{AddressedListing, Format, Language, Loaded, Mention, Style, Topic};

/// Rows are numbered by their addresses, in hex.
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
pub struct Chip8Language {
    /// The platform that has been chosen. Without one, each listing is judged by what it holds.
    platform: Option<&'static Platform>,
}

static ON_PLATFORMS: LazyLock<[Chip8Language; PLATFORMS.len()]> =
    LazyLock::new(|| PLATFORMS.map(|platform| Chip8Language { platform: Some(platform) }));

impl Chip8Language {
    pub const ANY: Self = Self { platform: None };

    pub(super) fn on(platform: &Platform) -> Option<&'static Self> {
        ON_PLATFORMS.iter().find(|language| language.platform == Some(platform))
    }

    fn flow(&self, listing: &Listing) -> FlowAnalysis {
        FlowAnalysis::of(&Image::of(listing), self.platform)
    }
}

impl Syntax for Chip8Language {
    /// There are no strings, and what happens to a comment does not matter.
    fn literals(&self, _row: &str) -> Vec<Range<usize>> {
        Vec::new()
    }

    fn classify_row(&self, row: &str) -> SyntaxMatch {
        if let Some((address, text)) = NUMBERING.split(row) {
            let words = HexRow::parse(text).data;
            if !words.is_empty() {
                return if is_typical_row(address, &words) {
                    SyntaxMatch::Typical
                } else {
                    SyntaxMatch::Plausible
                };
            }
        }
        let bare = HexRow::parse(row);
        let is_only_hex = !bare.bytes.is_empty() && bare.comment.is_empty();
        if is_only_hex || may_set_register(row) {
            SyntaxMatch::Plausible
        } else {
            SyntaxMatch::Foreign
        }
    }
}

/// Whether a row is unlikely to be a numbered line of another language.
fn is_typical_row(address: &str, words: &[Token<'_>]) -> bool {
    match address.len() {
        4 => address.starts_with('0') && !address.starts_with("00"),
        3 => {
            words.iter().all(|word| word.text.len() == 4)
                && words.iter().any(|word| word.text.contains(char::is_alphabetic))
        }
        _ => false,
    }
}

fn may_set_register(line: &str) -> bool {
    !line.contains('"') && line.split_once('=').is_some_and(|(name, _)| !name.trim().contains(' '))
}

impl Language for Chip8Language {
    fn numbering(&self) -> &'static Numbering {
        &NUMBERING
    }

    /// Binary programs have many extensions. But any bytes at all could be a program, so this
    /// counts on the machine being known already.
    fn read_bytes(
        &self,
        bytes: &[u8],
        extension: Option<&str>,
    ) -> Option<Result<Loaded, Unreadable>> {
        let extension = extension?;
        if extension == "hex" {
            return None;
        }
        let is_rom = ROM.names().any(|name| name == extension)
            || (is_binary(bytes) && !is_of_another_kind(bytes));
        if !is_rom {
            return None;
        }
        Some(read_rom(bytes).map(|mut loaded| {
            heed_extension(extension, &mut loaded);
            place_by_content(&mut loaded);
            loaded
        }))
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
        let mut loaded = read_text(text);
        place_by_content(&mut loaded);
        let is_empty = loaded.listing.is_empty() && !loaded.findings.iter().any(Finding::is_error);
        if is_empty { Err(Unreadable::NoListing("no line starts with hex")) } else { Ok(loaded) }
    }

    /// Any numbered lines read as hex, but their decimal numbers never make an instruction that
    /// draws.
    fn is_recognisable(&self, listing: &Listing) -> bool {
        let flow = self.flow(listing);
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
        let colon = if needs_colon { ":" } else { "" };
        lines.iter().map(|(address, text)| format!("{address:04X}{colon} {text}\n")).collect()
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

    fn size(&self, listing: &Listing) -> Option<String> {
        Some(counted(Image::of(listing).iter().count(), "byte"))
    }

    fn addressed_listing(&self) -> Option<&dyn AddressedListing> {
        Some(self)
    }

    fn split_columns(&self, line: &str, listing: &Listing) -> Option<Vec<Line>> {
        let dump_offset =
            NUMBERING.split(line).map(|(digits, _)| digits).filter(|digits| digits.len() > 5);
        if dump_offset.is_none() && !is_table(line) && !is_intel_hex(line) {
            return None;
        }
        let shift = match dump_offset.and_then(|digits| NUMBERING.parse(digits)) {
            Some(offset) if continues_dump_of_file(listing, offset) => u32::from(START),
            _ => 0,
        };
        let mut lines: Vec<Line> = Vec::new();
        for (address, text) in read_text(line).listing.iter() {
            let number = address + shift;
            if number <= NUMBERING.last {
                lines.push(Line { number, text: text.to_owned() });
            }
        }
        let is_last_intel_record = line.trim().eq_ignore_ascii_case(":00000001FF");
        if lines.is_empty() && !is_last_intel_record { None } else { Some(lines) }
    }

    fn normalise(&self, text: &str) -> String {
        let comment_start = text.trim_end().len() - HexRow::parse(text).comment.len();
        let (data, comment) = text.split_at(comment_start);
        data.chars().map(|c| straightened(c).unwrap_or(c)).chain(comment.chars()).collect()
    }

    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        row_mistakes(number, text).into_iter().next()
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        check(listing, self.platform)
    }

    /// Only the whole program can tell an address from data, as [`AddressedListing::shifted`] does.
    fn references(&self, _text: &str) -> Vec<(Range<usize>, u32)> {
        Vec::new()
    }

    fn mentions(&self, listing: &Listing) -> Vec<Mention> {
        mentions(listing, self.platform)
    }

    fn runnable(&self, listing: &Listing) -> Vec<u32> {
        let flow = self.flow(listing);
        let is_code = |address: &u16| {
            flow.code.contains_key(address) || flow.machine_code.code.contains_key(address)
        };
        (0..=u16::MAX).filter(is_code).map(u32::from).collect()
    }

    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)> {
        let row = HexRow::parse(text);
        let mut spans: Vec<(Range<usize>, Style)> = Vec::new();
        for token in &row.data {
            if !token.is_hex() {
                spans.push((token.span(), Style::Mistake));
            } else if transfers_control(token.text) {
                spans.push((token.span(), Style::Keyword));
            }
        }
        let end = text.trim_end().len();
        spans.push(match row.malformed_word() {
            Some(token) => (token.span(), Style::Mistake),
            None => (end - row.comment.len()..end, Style::Remark),
        });
        spans
    }

    /// Neither case nor spacing counts.
    fn code_chars(&self, text: &str) -> Vec<CodeChar> {
        characters(text).filter_map(|(at, character)| CodeChar::new(at, character, false)).collect()
    }

    fn phrases(&self) -> &'static str {
        include_str!("phrases.txt")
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
        HexRow::parse(text).bytes.len() as u32
    }

    fn review(&self, listing: &Listing, address: u32) -> (String, Vec<Finding>) {
        let mut findings: Vec<Finding> = Vec::new();
        if let Some((above, _)) = listing.range(0..=address).rev().nth(1) {
            findings.extend(gap_or_overlap(listing, above));
        }
        findings.extend(gap_or_overlap(listing, address));
        (echo(listing, address, self.platform), findings)
    }

    fn explain(&self, listing: &Listing) -> Vec<Line> {
        explain(listing, self.platform)
    }

    fn shifted(&self, listing: &Listing, from: u32, to: u32) -> Result<Listing, Finding> {
        shifted(listing, self.platform, from, to)
    }
}

/// Takes what the extension of a binary file says about its platform.
fn heed_extension(extension: &str, loaded: &mut Loaded) {
    let reason = format!("its name ends in .{extension}");
    let unsupported = |title: &str| {
        Finding::warning(format!(
            "this is for {title}, as {reason}, and typein lacks that platform"
        ))
    };
    match extension {
        "sc8" => choose_platform(loaded, InstructionSet::Super.platform(), &reason),
        "xo8" => choose_platform(loaded, InstructionSet::Xo.platform(), &reason),
        "c8x" => loaded.findings.push(unsupported("CHIP-8X")),
        "ch10" => loaded.findings.push(unsupported("CHIP-10")),
        _ => {}
    }
}

/// Whether a file is no text: it has control characters, or is neither UTF-8 nor a listing.
fn is_binary(bytes: &[u8]) -> bool {
    let is_control = |c: char| c.is_ascii_control() && !"\t\n\x0b\x0c\x1a\x1b".contains(c);
    match decode(bytes, latin1) {
        Ok(text) if text.contains(is_control) => true,
        Ok(text) => str::from_utf8(bytes).is_err() && Chip8Language::ANY.extract(&text).is_err(),
        Err(why) => matches!(why, Unreadable::Binary(_)),
    }
}

/// Whether a dump's offset counts from the start of a file, and not of memory. Only the first row,
/// at 0, shows that by itself. A later row shows it by following on from the listing.
fn continues_dump_of_file(listing: &Listing, offset: u32) -> bool {
    let Some((address, text)) = listing.iter().next_back() else { return false };
    offset > 0 && offset + u32::from(START) == address + Chip8Language::ANY.length(text)
}

/// Whether some hex digits are one word that jumps, calls or returns.
fn transfers_control(digits: &str) -> bool {
    let instruction = u16::from_str_radix(digits, 16).map(Instruction::decode);
    digits.len() == 4
        && matches!(
            instruction,
            Ok(Instruction::Jump(_) | Instruction::Call(_) | Instruction::Return)
        )
}

/// The bytes of a `.ch8`, which has no addresses.
fn rom(listing: &Listing) -> Result<Vec<u8>, Finding> {
    let mut mistakes = listing.iter().flat_map(|(address, text)| row_mistakes(address, text));
    if let Some(error) = mistakes.find(Finding::is_error) {
        return Err(error);
    }
    let image = Image::of(listing);
    let lowest = image.iter().next().map_or(START, |(lowest, _)| lowest);
    if !would_load_in_place(listing) {
        let error = format!("a .ch8 file starts at {START:04X}, and this program at {lowest:04X}");
        return Err(Finding::error(error).hint("keep it as hex, or move it in the REPL: RENUM 200"));
    }
    Ok((lowest.into()..image.end()).map(|address| image.byte(address).unwrap_or(0)).collect())
}
