//! What a machine knows about program text without running it.

use std::ops::Range;

use super::{AddressedListing, Mention};
use crate::codes::CodeChar;
use crate::diagnostic::{Finding, Severity};
use crate::listing::{Line, Listing, Numbering, Syntax, Unreadable, decode, latin1};

/// A machine's language, as the loader and the editor need it.
pub trait Language: Syntax + Sync {
    /// How lines are numbered.
    fn numbering(&self) -> &'static Numbering;

    /// The listing in a file that is in a binary format of the machine's, or `None` if it is not.
    /// `extension` is in small letters, and is `None` unless the file is known to be for this
    /// machine.
    fn read_bytes(
        &self,
        _bytes: &[u8],
        _extension: Option<&str>,
    ) -> Option<Result<Loaded, Unreadable>> {
        None
    }

    /// The text of a file, of which an 8-bit one is in the machine's own character set.
    ///
    /// # Errors
    /// The reason why it is no text.
    fn decode(&self, bytes: &[u8]) -> Result<String, Unreadable> {
        decode(bytes, latin1)
    }

    /// Finds the listing in a text whose wrappings have been taken off.
    ///
    /// # Errors
    /// The reason why the text holds none.
    fn extract(&self, text: &str) -> Result<Loaded, Unreadable>;

    /// For a dialect that is not its machine's usual one: the listing in a file that is plainly its
    /// own, with the reason for thinking so. `usual` is what the usual dialect read there.
    fn claim(
        &self,
        _bytes: &[u8],
        _usual: Option<&Loaded>,
    ) -> Option<Result<(Loaded, String), Unreadable>> {
        None
    }

    /// Whether a listing that was read without fault is a sign that the file is for this machine.
    fn is_recognisable(&self, _listing: &Listing) -> bool {
        true
    }

    /// A listing as the text of a file.
    fn as_text_file(&self, listing: &Listing) -> String {
        let text = self.numbering().show_all(listing);
        // On a calculator only a leading zero tells for certain that the first number is a line's
        // own.
        if self.is_calculator() && !text.starts_with('0') { format!("0{text}") } else { text }
    }

    /// The machine's own file formats.
    fn formats(&self) -> &'static [Format] {
        &[]
    }

    /// A listing in one of those, if there is one of that name.
    fn export(&self, _listing: &Listing, _format: &str) -> Option<Result<Vec<u8>, Finding>> {
        None
    }

    /// How much memory a listing takes, if magazines printed that as a check.
    fn size_in_bytes(&self, _listing: &Listing) -> Option<usize> {
        None
    }

    /// What there is to know if the numbers of lines are addresses.
    fn addressed_listing(&self) -> Option<&dyn AddressedListing> {
        None
    }

    /// On a calculator, a line that starts with a number is keystrokes unless a program is being
    /// entered, and the keyboard is still there when a program has run.
    fn is_calculator(&self) -> bool {
        false
    }

    /// Whether a line typed at a calculator is plainly the first of a program.
    fn opens_program(&self, _line: &str) -> bool {
        false
    }

    /// Whether lines without numbers, pasted at a calculator, make a program and not just
    /// keystrokes.
    fn whole_program(&self, _lines: &Listing) -> Option<WholeProgram> {
        None
    }

    /// Whether a line typed at a calculator has a key that only answers a program, such as R/S.
    fn is_answer(&self, _line: &str) -> bool {
        false
    }

    /// The numbered lines in a typed one that holds several, as a row of columns does.
    fn unpack(&self, _line: &str, _listing: &Listing) -> Option<Vec<Line>> {
        None
    }

    /// A line's text with a web page's quotes and dashes put right, where they cannot be meant.
    fn normalise(&self, text: &str) -> String;

    /// A line's text as the listing keeps it: mended, and without what belongs to a page's layout.
    fn tidy(&self, text: &str) -> String {
        self.normalise(text)
    }

    /// The mistake that shows in one line taken alone.
    fn check_line(&self, number: u32, text: &str) -> Option<Finding>;

    /// Every mistake that shows in a listing, in the order of its lines.
    fn check(&self, listing: &Listing) -> Vec<Finding>;

    /// The findings that could explain the error in which a run ended, likeliest first.
    fn explanations(&self, listing: &Listing, error: &Finding) -> Vec<Finding> {
        let mut findings = self.check(listing);
        findings.retain(|finding| finding.severity > Severity::Note);
        findings.sort_by_key(|finding| {
            finding.line().zip(error.line()).map(|(its, failed)| its.abs_diff(failed))
        });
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

    /// For a word that the real machine or another dialect has, and this one lacks: the error that
    /// says so.
    fn why_absent(&self, _word: &str) -> Option<Finding> {
        None
    }

    /// The name of the topic for a word that is another spelling of it.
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
    let styles = language
        .highlight(text)
        .into_iter()
        .map(|(span, style)| (span.start + shift..span.end + shift, style));
    Some(std::iter::once((0..shift, Style::LineNumber)).chain(styles).collect())
}

/// What lines that make a program can be meant as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WholeProgram {
    /// Only a listing.
    Listing,
    /// A listing, or else an object for the stack.
    OrObject,
}

/// A kind of file, whose name is also its extension.
pub struct Format {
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

/// A file, read.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The program.
    pub listing: Listing,
    /// What was skipped or replaced on the way. After an error the program is not whole.
    pub findings: Vec<Finding>,
    /// Whether saving the listing over the file would lose something, such as a title.
    pub holds_more: bool,
    /// What the real machine prints when it reads this file in order to run it.
    pub announcement: String,
    /// The settings that the file's kind asks for, each with its value.
    pub settings: Vec<(&'static str, &'static str)>,
}

/// The kinds of program text that are told apart by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
