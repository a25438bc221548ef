//! What a machine knows about program text without running it.

use std::ops::Range;

use super::{AddressedListing, Mention};
use crate::codes::CodeChar;
use crate::diagnostic::{Finding, Severity};
use crate::listing::{Line, Listing, Numbering, Syntax, Unreadable, decode, latin1};
use crate::sorting::SharedSort;

/// A machine's language, as the loader and the editor need it.
pub trait Language: Syntax + Sync {
    /// How lines are numbered.
    fn numbering(&self) -> &'static Numbering;

    /// Reads a file in one of the machine's binary formats, or returns `None` if it is in none.
    /// `extension` is in lower case, and is `None` unless the file is known to be for this machine.
    fn read_bytes(
        &self,
        _bytes: &[u8],
        _extension: Option<&str>,
    ) -> Option<Result<Loaded, Unreadable>> {
        None
    }

    /// Decodes a text file. One that is not Unicode is read in the machine's own character set.
    ///
    /// # Errors
    /// The reason why the file is not text.
    fn decode(&self, bytes: &[u8]) -> Result<String, Unreadable> {
        decode(bytes, latin1)
    }

    /// Finds the listing in a text whose wrappings have been taken off.
    ///
    /// # Errors
    /// The reason why the text holds none.
    fn extract(&self, text: &str) -> Result<Loaded, Unreadable>;

    /// The evidence that a file is in this dialect, and not in its machine's usual one. `usual` is
    /// what that one read from the file.
    fn claim(&self, _bytes: &[u8], _usual: Option<&Loaded>) -> Option<Claim> {
        None
    }

    /// Whether a listing that was read without an error is evidence that the file is for this
    /// machine.
    fn is_recognisable(&self, _listing: &Listing) -> bool {
        true
    }

    /// A listing as the text of a file.
    fn as_text_file(&self, listing: &Listing) -> String {
        let text = self.numbering().show_all(listing);
        // In a calculator's listing the first number could be a constant. Only a leading zero marks
        // it for certain as a line number.
        let needs_zero = self.is_calculator() && !listing.is_empty() && !text.starts_with('0');
        if needs_zero { format!("0{text}") } else { text }
    }

    /// The machine's own file formats.
    fn formats(&self) -> &'static [Format] {
        &[]
    }

    /// A listing in one of [`Language::formats`], or `None` if no format has that name.
    fn export(&self, _listing: &Listing, _format: &str) -> Option<Result<Vec<u8>, Finding>> {
        None
    }

    /// A listing as rows of bar code, if the machine has a wand to read that.
    fn barcode(&self, _listing: &Listing) -> Option<Result<Vec<BarcodeRow>, Finding>> {
        None
    }

    /// How much memory a listing takes, if magazines printed that as a check: `422 bytes`.
    fn size(&self, _listing: &Listing) -> Option<String> {
        None
    }

    /// The name and the size of each program, if a listing holds several that are checked apart.
    fn sizes_of_parts(&self, _listing: &Listing) -> Vec<String> {
        Vec::new()
    }

    /// The extra operations of a language whose line numbers are addresses.
    fn addressed_listing(&self) -> Option<&dyn AddressedListing> {
        None
    }

    /// Whether the machine is a calculator. On one, a typed line that starts with a number is
    /// keystrokes unless a program is being entered, and the keyboard stays in use after a program
    /// has run.
    fn is_calculator(&self) -> bool {
        false
    }

    /// Whether a line typed at a calculator is evidently the first line of a program.
    fn opens_program(&self, _line: &str) -> bool {
        false
    }

    /// What lines without numbers, pasted at a calculator, can be taken as if they make a whole
    /// program. `None` if they are just keystrokes.
    fn whole_program(&self, _lines: &Listing) -> Option<WholeProgram> {
        None
    }

    /// Whether a line typed at a calculator has a key that only serves to answer a stopped program,
    /// such as R/S.
    fn is_answer(&self, _line: &str) -> bool {
        false
    }

    /// Splits a typed line that holds several numbered lines, as a row of a listing in columns
    /// does. `None` for an ordinary line.
    fn split_columns(&self, _line: &str, _listing: &Listing) -> Option<Vec<Line>> {
        None
    }

    /// A line's text with typographic quotes and dashes made plain, wherever the program cannot
    /// mean them.
    fn normalise(&self, text: &str) -> String;

    /// A line's text as the listing stores it: normalised, and without what belongs to a page's
    /// layout.
    fn tidy(&self, text: &str) -> String {
        self.normalise(text)
    }

    /// A mistake that can be found in one line, without the rest of the listing.
    fn check_line(&self, number: u32, text: &str) -> Option<Finding>;

    /// Every mistake that can be found without running a listing, in the order of its lines.
    fn check(&self, listing: &Listing) -> Vec<Finding>;

    /// The findings that could explain the error in which a run ended, likeliest first.
    fn explanations(&self, listing: &Listing, error: &Finding) -> Vec<Finding> {
        let mut findings = self.check(listing);
        findings.retain(|finding| finding.severity > Severity::Note);
        let distance = |finding: &Finding| Some(finding.line()?.abs_diff(error.line()?));
        findings.order_by(distance);
        findings
    }

    /// The characters of a line's text that count in its check code. The rule can never change.
    fn code_chars(&self, text: &str) -> Vec<CodeChar>;

    /// The line numbers that a line's text refers to, and where each is written.
    fn references(&self, text: &str) -> Vec<(Range<usize>, u32)>;

    /// Every place where a listing names a variable, a label or a line, in order.
    fn mentions(&self, listing: &Listing) -> Vec<Mention>;

    /// The numbers of the lines, or the addresses, that do something when a run reaches them.
    fn runnable(&self, listing: &Listing) -> Vec<u32> {
        listing.iter().map(|(number, _)| number).collect()
    }

    /// The parts of a line's text that get a colour, in order.
    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)>;

    /// Every word of the language, for HELP and completion.
    fn topics(&self) -> Vec<Topic>;

    /// A grammar of how its lines usually run, by which print that is hard to read is judged.
    fn phrases(&self) -> &'static str;

    /// Explains a word that the real machine or another dialect has, and this one lacks.
    fn why_absent(&self, _word: &str) -> Option<Finding> {
        None
    }

    /// Whether a word is a command of the real machine's editor. At the prompt it is the REPL's.
    fn is_editor_word(&self, _word: &str) -> bool {
        false
    }

    /// The name of the help topic for `word`, if that is another spelling of a topic's name.
    fn standard_name(&self, _word: &str) -> Option<&'static str> {
        None
    }
}

/// The colours of a line that starts with its number.
pub fn highlight_numbered(
    language: &dyn Language,
    line: &str,
) -> Option<Vec<(Range<usize>, Style)>> {
    let (_, text) = language.numbering().split(line)?;
    let shift = line.len() - text.len();
    let mut styles = vec![(0..shift, Style::LineNumber)];
    for (span, style) in language.highlight(text) {
        styles.push((span.start + shift..span.end + shift, style));
    }
    Some(styles)
}

/// What pasted lines that make a whole program can be taken as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WholeProgram {
    /// Only a listing.
    Listing,
    /// A listing, or else an object for the stack.
    OrObject,
}

/// A file format that a listing can be exported in.
pub struct Format {
    /// Its name, which is also its usual extension.
    pub name: &'static str,
    pub is_binary: bool,
    pub other_extensions: &'static [&'static str],
}

impl Format {
    /// Every extension that its files have.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.other_extensions.iter().copied())
    }
}

/// One row of bar code.
pub struct BarcodeRow {
    /// Which row it is, and which steps it holds.
    pub caption: String,
    pub bytes: Vec<u8>,
}

impl BarcodeRow {
    /// The row as a line of text, with its bytes in hex.
    pub fn plain(&self) -> String {
        let bytes: Vec<String> = self.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        format!("{}: {}\n", self.caption, bytes.join(" "))
    }
}

/// What was read from a file.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The program.
    pub listing: Listing,
    /// What was skipped or replaced in reading. If one is an error, the program is incomplete.
    pub findings: Vec<Finding>,
    /// Whether saving the listing over the file would lose something, such as a title.
    pub has_extra_text: bool,
    /// Whether the file gave bytes but not their addresses, so that the machine may move them.
    pub lacks_addresses: bool,
    /// What the real machine prints when it reads this file in order to run it.
    pub announcement: String,
    /// The settings that the file's kind asks for, each with its value.
    pub settings: Vec<(&'static str, &'static str)>,
}

/// A dialect's claim to a file. Of several, the one with the highest score wins.
pub struct Claim {
    /// What the dialect reads there.
    pub loaded: Result<Loaded, Unreadable>,
    /// The dialect's precedence, and how many lines bear a mark of it; or [`Claim::CERTAIN`].
    pub score: (u8, usize),
    /// The evidence, in words that can follow "because".
    pub reason: String,
}

impl Claim {
    /// The score of a file in a format that only this dialect writes.
    pub const CERTAIN: (u8, usize) = (u8::MAX, usize::MAX);
}

/// The kinds of program text that are told apart by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A line's own number.
    LineNumber,
    /// A word that directs the program.
    Keyword,
    /// A built-in function.
    Function,
    /// A number.
    Number,
    /// A string.
    Text,
    /// A comment.
    Remark,
    /// A character that cannot be there.
    Mistake,
}

/// The help for one word.
#[derive(Clone, Copy, Debug)]
pub struct Topic {
    /// The word.
    pub name: &'static str,
    /// The heading that it is listed under.
    pub group: &'static str,
    /// How it is written, with its operands.
    pub form: &'static str,
    /// What it does.
    pub summary: &'static str,
    /// Something to type that shows it at work.
    pub example: &'static str,
}
