//! Finds the steps in one row of a page: numbered, in columns or run together, or without numbers.

use super::lexer::{Kind, Token, tokens};
use super::steps::{is_mistyped, read, read_all, read_line};
use crate::hp41::language::NUMBERING;
use crate::hp41::step::Step;

/// Among steps that run together, the next number may be this far on, if some were left out.
const LONGEST_SKIP: u32 = 3;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The number printed before it.
    pub number: Option<u32>,
    /// The step as it is written, with its comment.
    pub text: String,
    pub step: Option<Step>,
}

struct Row<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    comment: Option<&'a str>,
}

impl<'a> Row<'a> {
    fn new(text: &'a str) -> Self {
        let mut tokens: Vec<Token<'a>> = tokens(text, 0).collect();
        let comment =
            tokens.pop_if(|last| last.kind == Kind::Comment).map(|comment| comment.text.trim_end());
        // A rule between columns parts them as a wide gap does.
        let mut follows_rule = false;
        tokens.retain_mut(|token| {
            token.is_apart |= follows_rule;
            follows_rule = matches!(token.word(), Some("|" | "│"));
            !follows_rule
        });
        Self { text, tokens, comment }
    }

    fn from(&self, at: usize) -> &[Token<'a>] {
        self.tokens.get(at..).unwrap_or_default()
    }

    /// The step's number at a token, if a step could follow it.
    fn number_at(&self, at: usize) -> Option<u32> {
        let [number, _, ..] = self.from(at) else { return None };
        let word = number.word()?;
        // `5.` is a constant, and `05.` a step's number.
        let digits = word
            .strip_suffix('.')
            .filter(|digits| digits.len() > 1)
            .unwrap_or(word.trim_end_matches(':'));
        NUMBERING.parse(digits).filter(|_| digits.len() <= NUMBERING.last.ilog10() as usize + 1)
    }

    fn written(&self, tokens: &[Token<'_>]) -> &'a str {
        let span =
            tokens.first().zip(tokens.last()).map(|(first, last)| first.span.start..last.span.end);
        let text = span.and_then(|span| self.text.get(span)).unwrap_or_default();
        // A label's mark belongs to the layout, not to the step.
        tokens
            .first()
            .and_then(Token::word)
            .and_then(|name| text.get(text.find(name)?..))
            .unwrap_or(text)
    }

    /// Makes an entry of some tokens. Words set apart after a step, or after END, are a comment.
    fn entry(&self, number: Option<u32>, tokens: &[Token<'_>]) -> Entry {
        let whole =
            read_all(tokens).ok().map(|found| (found.step, self.written(tokens).to_owned()));
        let annotated = || {
            let found = read(tokens).ok()?;
            let (step, note) = tokens.split_at_checked(found.used)?;
            (note.first()?.is_apart || found.step == Step::End)
                .then(|| (found.step, format!("{} ; {}", self.written(step), self.written(note))))
        };
        let (step, text) = whole.or_else(annotated).unzip();
        Entry { number, text: text.unwrap_or_else(|| self.written(tokens).to_owned()), step }
    }

    fn with_comment(&self, mut entries: Vec<Entry>) -> Vec<Entry> {
        if let Some((last, comment)) = entries.last_mut().zip(self.comment) {
            last.text += &format!(" {comment}");
        }
        entries
    }

    fn numbered_from(&self, mut at: usize) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        while let Some(number) = self.number_at(at) {
            let first = read(self.from(at + 1)).ok();
            let is_end = first.as_ref().is_some_and(|found| found.step == Step::End);
            let opens_next = |next: usize| {
                let Some(next_number) = self.number_at(next) else {
                    return next == self.tokens.len();
                };
                let is_apart = self.from(next).first().is_some_and(|token| token.is_apart);
                let is_near = !entries.is_empty()
                    && (number..=number + LONGEST_SKIP).contains(&next_number)
                    || is_end && next_number == 1;
                let step = self.from(next + 1);
                next_number == number + 1
                    || (is_apart || is_near) && read(step).is_ok()
                    || is_apart && next_number > number && is_mistyped(step)
            };
            // Columns that were copied from a page may be only one space apart.
            let opens_column = |next: usize| {
                self.number_at(next).is_some_and(|next_number| next_number > number)
                    && self.from(next).first().is_some_and(|token| token.text.len() > 1)
                    && read(self.from(next + 1)).is_ok()
            };
            // In `03 STP 04 04 +` the first 04 belongs to the mistyped step.
            let is_operand = |next: usize| self.number_at(next) == self.number_at(next + 1);
            let after_step = first
                .map(|found| at + 1 + found.used)
                .filter(|&next| opens_next(next) || opens_column(next));
            let end = after_step
                .or_else(|| {
                    (at + 2..self.tokens.len()).find(|&next| opens_next(next) && !is_operand(next))
                })
                .unwrap_or(self.tokens.len());
            entries
                .push(self.entry(Some(number), self.tokens.get(at + 1..end).unwrap_or_default()));
            at = end;
        }
        self.with_comment(entries)
    }
}

/// The text of one step as a listing keeps it: without a printer's mark before a label, and with
/// `;` before words that are set apart after it. A mistake stays as it is.
pub fn tidy(text: &str) -> String {
    let row = Row::new(text);
    let entry = row.entry(None, &row.tokens);
    let after_step = read(&row.tokens).map_or(&[][..], |found| row.from(found.used));
    let has_second_step = read_all(&row.tokens).is_err() && read_all(after_step).is_ok();
    let is_as_written = read_line(text).is_ok() && text.trim_start().starts_with(&entry.text);
    if entry.step.is_none() || has_second_step || is_as_written {
        return text.trim_start().to_owned();
    }
    row.with_comment(vec![entry]).into_iter().map(|entry| entry.text).collect()
}

/// Whether some entries are steps whose numbers follow one another, as no prose has.
pub fn runs_together(entries: &[Entry]) -> bool {
    let follows = |pair: &&[Entry]| matches!(pair, [a, b] if a.step.is_some() && b.step.is_some() && a.number.map(|number| number + 1) == b.number);
    entries.windows(2).filter(follows).count() >= 2
}

/// The row read as numbered steps. If they run together, words may stand before step 01.
pub fn numbered_entries(text: &str) -> Vec<Entry> {
    let row = Row::new(text);
    if row.number_at(0).is_some() {
        return row.numbered_from(0);
    }
    let opens_program = |&at: &usize| {
        row.number_at(at) == Some(1)
            && read(row.from(at + 1))
                .is_ok_and(|found| row.number_at(at + 1 + found.used) == Some(2))
    };
    (0..row.tokens.len())
        .find(opens_program)
        .map(|at| row.numbered_from(at))
        .filter(|entries| runs_together(entries))
        .unwrap_or_default()
}

/// The row read as steps without numbers, as a printer packs them. It numbers only its labels.
/// A row that is not steps, with at most a few mistyped ones, is one entry.
pub fn bare_entries(text: &str) -> Vec<Entry> {
    let row = Row::new(text);
    if row.number_at(0).is_some() && read_all(row.from(1)).is_ok_and(|found| found.step.is_label())
    {
        return row.with_comment(vec![row.entry(row.number_at(0), row.from(1))]);
    }
    let mut entries: Vec<Entry> = Vec::new();
    let mut rest = row.from(0);
    let is_one_step = read_all(rest).is_ok() && !rest.iter().skip(1).any(|token| token.is_apart);
    let length = |tokens: &[Token<'_>]| {
        let is_operand = |next: &Token<'_>| {
            !next.is_apart
                && (next.kind == Kind::Text
                    || next.text.len() == 2 && next.text.parse::<u8>().is_ok())
        };
        let if_mistyped =
            || is_mistyped(tokens).then(|| 1 + usize::from(tokens.get(1).is_some_and(is_operand)));
        read(tokens).ok().map(|found| found.used).or_else(if_mistyped).filter(|_| !is_one_step)
    };
    while let Some((step, after)) = length(rest).and_then(|length| rest.split_at_checked(length)) {
        entries.push(row.entry(None, step));
        rest = after;
    }
    let mistyped = entries.iter().filter(|entry| entry.step.is_none()).count();
    if !rest.is_empty() || mistyped * 2 >= entries.len().max(1) {
        entries = vec![row.entry(None, row.from(0))];
    }
    row.with_comment(entries)
}
