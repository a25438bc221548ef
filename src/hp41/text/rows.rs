//! Finds the steps in one row of a page: numbered, in columns or run together, or without numbers.

use super::lexer::{Token, TokenKind, tokens};
use super::steps::{is_mistyped, parse_exact, parse_line, parse_prefix, span_of};
use crate::hp41::language::NUMBERING;
use crate::hp41::step::Step;

/// Among steps that run together, the next number may be this far on, if some were left out.
const LONGEST_SKIP: u32 = 3;

/// One step as it stands on a page.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The number printed before the step.
    pub number: Option<u32>,
    /// The step as it is written, with its comment.
    pub text: String,
    /// `None` if the text cannot be parsed.
    pub step: Option<Step>,
}

/// A row of a page, as tokens. Its comment is kept apart, and rules between columns are dropped.
struct TokenizedRow<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    comment: Option<&'a str>,
}

/// What is known of a numbered step while the search for its end goes on.
struct OpenStep {
    number: u32,
    is_first_in_row: bool,
    is_end: bool,
}

impl<'a> TokenizedRow<'a> {
    fn new(text: &'a str) -> Self {
        let mut tokens: Vec<Token<'a>> = tokens(text, 0).collect();
        let comment = tokens
            .pop_if(|last| last.kind == TokenKind::Comment)
            .map(|comment| comment.text.trim_end());
        // A rule between columns parts them as a wide gap does.
        let mut follows_rule = false;
        tokens.retain_mut(|token| {
            token.follows_wide_gap |= follows_rule;
            follows_rule = matches!(token.word(), Some("|" | "│"));
            !follows_rule
        });
        Self { text, tokens, comment }
    }

    fn tokens_from(&self, at: usize) -> &[Token<'a>] {
        self.tokens.get(at..).unwrap_or(&[])
    }

    /// The step's number at a token, if a step could follow it.
    fn number_at(&self, at: usize) -> Option<u32> {
        let [number, _, ..] = self.tokens_from(at) else { return None };
        let word = number.word()?;
        // `5.` is a constant, and `05.` a step's number.
        let digits = match word.strip_suffix('.') {
            Some(digits) if digits.len() > 1 => digits,
            _ => word.trim_end_matches(':'),
        };
        let most_digits = NUMBERING.last.ilog10() as usize + 1;
        if digits.len() <= most_digits { NUMBERING.parse(digits) } else { None }
    }

    /// The text of some tokens, as the row has it.
    fn source_text(&self, tokens: &[Token<'_>]) -> &'a str {
        let text = self.text.get(span_of(tokens)).unwrap_or("");
        // A label's mark belongs to the layout, not to the step.
        if let Some(name) = tokens.first().and_then(Token::word)
            && let Some(start) = text.find(name)
        {
            return text.get(start..).unwrap_or(text);
        }
        text
    }

    /// Makes an entry of some tokens. Words set apart after a step, or after END, are a comment.
    fn entry(&self, number: Option<u32>, tokens: &[Token<'_>]) -> Entry {
        if let Ok(parsed) = parse_exact(tokens) {
            let text = self.source_text(tokens).to_owned();
            return Entry { number, text, step: Some(parsed.step) };
        }
        if let Ok(parsed) = parse_prefix(tokens)
            && let Some((step, note @ [note_start, ..])) =
                tokens.split_at_checked(parsed.token_count)
            && (note_start.follows_wide_gap || parsed.step == Step::End)
        {
            let text = format!("{} ; {}", self.source_text(step), self.source_text(note));
            return Entry { number, text, step: Some(parsed.step) };
        }
        Entry { number, text: self.source_text(tokens).to_owned(), step: None }
    }

    /// Gives the row's comment to the last of its entries.
    fn with_comment(&self, mut entries: Vec<Entry>) -> Vec<Entry> {
        if let Some(comment) = self.comment
            && let Some(last) = entries.last_mut()
        {
            last.text += &format!(" {comment}");
        }
        entries
    }

    /// The numbered steps from a token on.
    fn numbered_from(&self, mut at: usize) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        while let Some(number) = self.number_at(at) {
            let start = at + 1;
            let end = self.end_of_step(start, number, entries.is_empty());
            entries.push(self.entry(Some(number), self.tokens.get(start..end).unwrap_or(&[])));
            at = end;
        }
        self.with_comment(entries)
    }

    /// Where the step ends that starts at a token: at the next step's number, or with the row.
    fn end_of_step(&self, start: usize, number: u32, is_first_in_row: bool) -> usize {
        let parsed = parse_prefix(self.tokens_from(start)).ok();
        let is_end = parsed.as_ref().is_some_and(|parsed| parsed.step == Step::End);
        let step = OpenStep { number, is_first_in_row, is_end };
        if let Some(parsed) = parsed {
            let end = start + parsed.token_count;
            if self.opens_next_step(end, &step) || self.opens_column(end, &step) {
                return end;
            }
        }
        // In `03 STP 04 04 +` the first 04 belongs to the mistyped step.
        let is_operand = |at: usize| self.number_at(at) == self.number_at(at + 1);
        (start + 1..self.tokens.len())
            .find(|&at| self.opens_next_step(at, &step) && !is_operand(at))
            .unwrap_or(self.tokens.len())
    }

    /// Whether a token is the number of the step after `current`, or the row ends there.
    fn opens_next_step(&self, at: usize, current: &OpenStep) -> bool {
        let Some(number) = self.number_at(at) else { return at == self.tokens.len() };
        if number == current.number + 1 {
            return true;
        }
        let is_set_apart = self.tokens.get(at).is_some_and(|token| token.follows_wide_gap);
        let is_near = !current.is_first_in_row
            && (current.number..=current.number + LONGEST_SKIP).contains(&number);
        let starts_again = current.is_end && number == 1;
        let step = self.tokens_from(at + 1);
        if (is_set_apart || is_near || starts_again) && parse_prefix(step).is_ok() {
            return true;
        }
        is_set_apart && number > current.number && is_mistyped(step)
    }

    /// Whether a token is the number of a step in the next column. Columns that were copied from a
    /// page may be only one space apart.
    fn opens_column(&self, at: usize, current: &OpenStep) -> bool {
        self.number_at(at).is_some_and(|number| number > current.number)
            && self.tokens.get(at).is_some_and(|token| token.text.len() > 1)
            && parse_prefix(self.tokens_from(at + 1)).is_ok()
    }

    /// Whether a token is the number 01, followed by a step and then by the number 02.
    fn opens_program(&self, at: usize) -> bool {
        self.number_at(at) == Some(1)
            && parse_prefix(self.tokens_from(at + 1))
                .is_ok_and(|parsed| self.number_at(at + 1 + parsed.token_count) == Some(2))
    }
}

/// The text of one step as a listing keeps it: without a printer's mark before a label, and with
/// `;` before words that are set apart after it. A mistake stays as it is.
pub fn tidy(text: &str) -> String {
    let row = TokenizedRow::new(text);
    let entry = row.entry(None, &row.tokens);
    let after_step =
        parse_prefix(&row.tokens).map_or(&[][..], |parsed| row.tokens_from(parsed.token_count));
    let has_second_step = parse_exact(&row.tokens).is_err() && parse_exact(after_step).is_ok();
    let is_as_written = parse_line(text).is_ok() && text.trim_start().starts_with(&entry.text);
    if entry.step.is_none() || has_second_step || is_as_written {
        return text.trim_start().to_owned();
    }
    row.with_comment(vec![entry]).into_iter().map(|entry| entry.text).collect()
}

/// Whether some entries are steps whose numbers follow one another, as no prose has.
pub fn runs_together(entries: &[Entry]) -> bool {
    let are_consecutive = |[left, right]: &&[Entry; 2]| {
        left.step.is_some()
            && right.step.is_some()
            && left.number.map(|number| number + 1) == right.number
    };
    entries.array_windows().filter(are_consecutive).count() >= 2
}

/// The row read as numbered steps. If they run together, words may stand before step 01.
pub fn numbered_entries(text: &str) -> Vec<Entry> {
    let row = TokenizedRow::new(text);
    if row.number_at(0).is_some() {
        return row.numbered_from(0);
    }
    let Some(start) = (0..row.tokens.len()).find(|&at| row.opens_program(at)) else {
        return Vec::new();
    };
    let entries = row.numbered_from(start);
    if runs_together(&entries) { entries } else { Vec::new() }
}

/// The row read as steps without numbers, as a printer packs them. A printer numbers only labels.
/// A row that is not steps, with at most a few mistyped ones, is one entry.
pub fn unnumbered_entries(text: &str) -> Vec<Entry> {
    let row = TokenizedRow::new(text);
    // Such a row held only rules between columns, or a comment.
    if row.tokens.is_empty() {
        return Vec::new();
    }
    if let Some(number) = row.number_at(0)
        && parse_exact(row.tokens_from(1)).is_ok_and(|parsed| parsed.step.is_label())
    {
        return row.with_comment(vec![row.entry(Some(number), row.tokens_from(1))]);
    }
    let entries = packed_entries(&row).unwrap_or_else(|| vec![row.entry(None, &row.tokens)]);
    row.with_comment(entries)
}

/// Splits a row into steps. `None` if it is plainly one step, or if too much of it is not steps.
fn packed_entries(row: &TokenizedRow<'_>) -> Option<Vec<Entry>> {
    let has_wide_gap = row.tokens.iter().skip(1).any(|token| token.follows_wide_gap);
    if !has_wide_gap && parse_exact(&row.tokens).is_ok() {
        return None;
    }
    let mut entries: Vec<Entry> = Vec::new();
    let mut rest = row.tokens.as_slice();
    while !rest.is_empty() {
        let (step, after) = rest.split_at_checked(packed_step_length(rest)?)?;
        entries.push(row.entry(None, step));
        rest = after;
    }
    let mistyped = entries.iter().filter(|entry| entry.step.is_none()).count();
    if mistyped * 2 < entries.len() { Some(entries) } else { None }
}

/// How many tokens the first step takes. A mistyped step takes what looks like its operand too.
fn packed_step_length(tokens: &[Token<'_>]) -> Option<usize> {
    if let Ok(parsed) = parse_prefix(tokens) {
        return Some(parsed.token_count);
    }
    if !is_mistyped(tokens) {
        return None;
    }
    let has_operand = tokens.get(1).is_some_and(|next| {
        let is_two_digits = next.text.len() == 2 && next.text.parse::<u8>().is_ok();
        !next.follows_wide_gap && (next.kind == TokenKind::Text || is_two_digits)
    });
    Some(if has_operand { 2 } else { 1 })
}
