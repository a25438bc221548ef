//! Finds what a line may have been meant to say, by undoing slips until it is right by itself.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::habits::Habits;
use super::jumps::Jumps;
use super::slips::{BRACKETS, Edit, Scope, edits};
use super::tokens::{Kind, Lexer, Token, difference};
use super::{Cost, ERROR, Suspect, WARNING, cost_of, span_in_text};
use crate::diagnostic::{Finding, Fix, nearest_few};
use crate::listing::Listing;
use crate::machine::Language;
use crate::sorting::SharedSort;

/// The most slips that are undone in one line that does not parse.
const MAX_SLIPS_IN_A_LINE: usize = 5;
/// The most bytes of edited lines that are weighed for one listing. That is enough for some 300
/// ordinary mistakes, and the findings after those get no fix.
const MAX_SEARCHED_BYTES: usize = 10 << 20;
/// The most edits that are put to the language for one mistake, the cheapest first.
const EDITS_CHECKED: usize = 60;
/// The most readings of one finding that are tried in the whole listing.
const READINGS_KEPT: usize = 5;
/// How many ways past a line's first mistake are followed up, when none puts the whole line right.
const PARTIAL_READINGS_FOLLOWED: usize = 3;
/// A reading that costs this much more than the best could not catch up with it.
const HOPELESSLY_BEHIND: Cost = 9.0;
/// How many tokens before a syntax error any slip is looked for, and at most how many bytes.
const TOKENS_BEFORE: usize = 2;
const NEAR_BYTES: usize = 12;
/// How many bytes before it a look-alike or a bracket is looked for.
const FAR_BYTES: usize = 60;
/// How many lines the habits are learnt from, at most.
const LINES_LEARNT: usize = 5_000;
/// How many of the listing's names a word is compared with.
const NAMES_COMPARED: usize = 2_000;
/// A listing is a small sample, so its habits count for less than their face value.
const HABIT_WEIGHT: f32 = 0.6;
/// What any listing may have lost. The other characters of its own code are added.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ()$=+-*/<>,;:.\"";
const LARGEST_ALPHABET: usize = 96;

/// What a line may have been meant to say.
#[derive(Clone)]
pub struct Reading {
    /// The edit for the mistake in hand.
    pub edit: Edit,
    /// The line after that edit, and after any that later mistakes in it need.
    pub text: String,
    /// How many edits that is.
    pub slips: usize,
    /// The cost of those slips, and of that line, less that of the line as it stands.
    pub cost: Cost,
}

/// The readings of a line, the cheapest first.
pub struct Readings {
    pub found: Vec<Reading>,
    /// No reading that was passed over costs less than this.
    pub cheapest_untried: Cost,
}

/// What is known about a listing that bears on every line of it.
pub struct Search<'a> {
    pub lexer: Lexer<'a>,
    pub jumps: Jumps,
    /// How often the listing has each spelling of a variable or a label.
    names: BTreeMap<String, usize>,
    habits: Habits,
    learnt: HashSet<u32>,
    alphabet: Vec<char>,
    /// What is left of [`MAX_SEARCHED_BYTES`].
    bytes_left: Cell<usize>,
}

impl<'a> Search<'a> {
    pub fn new(language: &'a dyn Language, listing: &Listing, findings: &[Finding]) -> Self {
        let lexer = Lexer::new(language);
        let mut habits = Habits::default();
        for topic in language.topics() {
            for example in topic.example.lines() {
                habits.learn_example(&lexer.tokens(example));
            }
        }
        let mut alphabet: Vec<char> = ALPHABET.chars().collect();
        let mut learnt: HashSet<u32> = HashSet::new();
        for (number, text) in listing.iter().step_by(listing.len() / LINES_LEARNT + 1) {
            let tokens = lexer.tokens(text);
            habits.learn(&tokens);
            learnt.insert(number);
            let code = tokens.iter().filter(|token| token.kind != Kind::Literal);
            for c in code.flat_map(|token| token.text.chars()) {
                if alphabet.len() < LARGEST_ALPHABET && !alphabet.contains(&c) {
                    alphabet.push(c);
                }
            }
        }
        let suspects: BTreeSet<u32> = findings.iter().filter_map(Finding::line).collect();
        let suspects = suspects.into_iter().filter_map(|number| listing.get(number));
        let jumps = Jumps::new(language, listing, suspects);
        // In a line with an error, a name may be a piece of a mistyped word.
        let errors = findings.iter().filter(|finding| finding.is_error());
        let unsound: BTreeSet<u32> = errors.filter_map(Finding::line).collect();
        let mut names: BTreeMap<String, usize> = BTreeMap::new();
        for mention in language.mentions(listing) {
            if !unsound.contains(&mention.line) {
                *names.entry(mention.spelling).or_default() += 1;
            }
        }
        let bytes_left = Cell::new(MAX_SEARCHED_BYTES);
        Self { lexer, jumps, names, habits, learnt, alphabet, bytes_left }
    }

    /// How often the listing has a name, in lines without an error.
    pub fn times_named(&self, name: &str) -> usize {
        self.names.get(name).copied().unwrap_or(0)
    }

    /// How often the listing has a word of the language.
    pub fn times_used(&self, word: &Token<'_>) -> i32 {
        self.habits.times_used(word)
    }

    pub fn readings(&mut self, suspect: &Suspect<'_>) -> Readings {
        if self.bytes_left.get() == 0 {
            return Readings { found: Vec::new(), cheapest_untried: Cost::NEG_INFINITY };
        }
        let tokens = self.lexer.tokens(suspect.text);
        let is_learnt = self.learnt.contains(&suspect.number);
        if is_learnt {
            self.habits.forget(&tokens);
        }
        let readings = self.search(suspect, MAX_SLIPS_IN_A_LINE, PARTIAL_READINGS_FOLLOWED);
        if is_learnt {
            self.habits.learn(&tokens);
        }
        readings
    }

    /// Undoes one slip. Only if none puts the line right does it go on from those that help.
    fn search(&self, suspect: &Suspect<'_>, slips_left: usize, breadth: usize) -> Readings {
        let mut readings = Readings { found: Vec::new(), cheapest_untried: Cost::INFINITY };
        let mut partial: Vec<(Reading, Finding)> = Vec::new();
        // A stray key costs more than a warning, or than is left for a line's second slip.
        let has_stray_keys = suspect.finding.is_error() && slips_left == MAX_SLIPS_IN_A_LINE;
        // The finding itself, and another that the same slip has caused.
        let mut ceiling = WARNING + if suspect.finding.is_error() { ERROR } else { WARNING };
        for (checked, reading) in self.candidates(suspect, has_stray_keys).into_iter().enumerate() {
            if reading.cost > ceiling || checked == EDITS_CHECKED {
                readings.cheapest_untried = reading.cost;
                break;
            }
            let error = self.lexer.language.check_line(suspect.number, &reading.text);
            let error = error.filter(Finding::is_error);
            if error.as_ref().is_some_and(|error| !is_further_on(error, &reading, suspect)) {
                continue;
            }
            if suspect.is_fault && error.is_none() {
                ceiling = ceiling.min(reading.cost + HOPELESSLY_BEHIND);
            }
            match error {
                None => readings.found.push(reading),
                Some(error) if reading.cost < ERROR / 2.0 => partial.push((reading, error)),
                Some(_) => {}
            }
        }
        if slips_left > 1 && !readings.found.iter().any(|reading| reading.cost < ERROR / 2.0) {
            for (first, error) in partial.into_iter().take(breadth) {
                readings.found.extend(self.completed(suspect.number, first, &error, slips_left));
            }
        }
        readings.found.sort_by_number(|item| item.cost);
        if let Some(dropped) = readings.found.get(READINGS_KEPT) {
            readings.cheapest_untried = readings.cheapest_untried.min(dropped.cost);
        }
        readings.found.truncate(READINGS_KEPT);
        readings
    }

    /// A reading that gets only as far as `error`, with the rest of the line put right too.
    fn completed(
        &self,
        number: u32,
        first: Reading,
        error: &Finding,
        slips_left: usize,
    ) -> Option<Reading> {
        let span = span_in_text(error, &first.text)?;
        let next =
            Suspect { finding: error, number, text: &first.text, span, is_fault: true, jump: None };
        let rest = self.search(&next, slips_left - 1, 1).found.into_iter().next()?;
        Some(Reading {
            edit: first.edit,
            text: rest.text,
            slips: rest.slips + 1,
            cost: first.cost + rest.cost,
        })
    }

    /// The line after each edit that leaves its literals alone, the cheapest first.
    fn candidates(&self, suspect: &Suspect<'_>, has_stray_keys: bool) -> Vec<Reading> {
        let Suspect { text, .. } = *suspect;
        let tokens = self.lexer.tokens(text);
        let scope = Scope { has_stray_keys, ..self.scope(suspect, &tokens) };
        let mut edits = edits(text, &scope);
        edits.extend(self.near_words(&tokens, &scope.near).map(|fix| Edit::of_guess(text, fix)));
        let literals = self.lexer.literals(suspect.number, text);
        edits.retain(|edit| !literals.iter().any(|literal| is_within(&edit.fix, literal, text)));
        if text.matches('"').count().is_multiple_of(2) {
            // A lone quote would hide any mistake, in a string that runs to the end of the line.
            edits.retain(|edit| edit.fix.replacement() != "\"");
        }
        if !suspect.finding.is_error() {
            edits.retain(|edit| !self.garbles(edit, text, &tokens));
        }
        // The machine knows when a string is a name.
        edits.extend(suspect.finding.fixes.iter().map(|fix| Edit::of_guess(text, fix.clone())));

        self.bytes_left.set(self.bytes_left.get().saturating_sub(edits.len() * text.len()));

        let mut readings: Vec<Reading> = Vec::new();
        for edit in edits {
            let Some(text) = edit.fix.apply(text) else { continue };
            let habit = match suspect.jump {
                Some(target) => self.retargeting_cost(suspect, target, &text),
                None => {
                    let extra = self.habits.extra_cost(&tokens, &self.lexer.tokens(&text));
                    extra.map(|extra| HABIT_WEIGHT * extra)
                }
            };
            if let Some(habit) = habit {
                let cost = edit.cost + habit + untidiness(&text);
                readings.push(Reading { edit, text, slips: 1, cost });
            }
        }
        readings.sort_by_number(|item| item.cost);

        // Readings that differ only in their spacing are one reading.
        let mut seen: HashSet<Vec<String>> = HashSet::new();
        let distinct = readings.into_iter().filter(|reading| {
            seen.insert(self.lexer.tokens(&reading.text).iter().map(Token::meaning).collect())
        });
        distinct.take(EDITS_CHECKED + 1).collect()
    }

    /// Whether an edit makes a name that the listing lacks, or changes the brackets or quotes. A
    /// warning may go after that only because the line is no longer understood.
    fn garbles(&self, edit: &Edit, text: &str, tokens: &[Token<'_>]) -> bool {
        let Some(edited) = edit.fix.apply(text) else { return true };
        let brackets = |text: &str| text.matches(BRACKETS).count() + text.matches('\'').count();
        let new_tokens = self.lexer.tokens(&edited);
        let (_, come) = difference(tokens, &new_tokens);
        let mut come = new_tokens.get(come).unwrap_or_default().iter();
        brackets(text) != brackets(&edited)
            || come.any(|token| token.kind == Kind::Name && self.times_named(token.text) == 0)
    }

    /// A syntax error shows at the slip or after it. Any other finding marks the slip itself.
    fn scope(&self, suspect: &Suspect<'_>, tokens: &[Token<'_>]) -> Scope<'_> {
        let Range { start, end } = suspect.span;
        let end = end.min(start + 2 * NEAR_BYTES);
        let mut near = start..end;
        // The sign before it may be what makes it odd.
        let mut far =
            if suspect.jump.is_some() { start..end } else { start.saturating_sub(2)..end };
        if suspect.finding.is_error() && suspect.jump.is_none() {
            let before = tokens.iter().rev().filter(|token| token.span.end <= start);
            let first = before.take(TOKENS_BEFORE).last().map_or(start, |token| token.span.start);
            let word_end = suspect.text.get(end..).map_or(end, |rest| {
                suspect.text.len() - rest.trim_start_matches(char::is_alphanumeric).len()
            });
            near = first.max(start.saturating_sub(NEAR_BYTES))..word_end.min(end + NEAR_BYTES) + 1;
            far = start.saturating_sub(FAR_BYTES)..near.end;
        }
        let words = tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Name));
        let letters = words.flat_map(|token| token.text.chars()).filter(|c| c.is_alphabetic());
        // An `l` or an `o` may be the very slip.
        let (small, capital): (Vec<char>, Vec<char>) =
            letters.filter(|c| !"lo".contains(*c)).partition(|c| c.is_lowercase());
        Scope {
            near,
            far,
            alphabet: &self.alphabet,
            has_stray_keys: false,
            is_lower_case: small.len() > capital.len(),
        }
    }

    /// The fixes that make an unknown word one of the language's, or one of the listing's names.
    fn near_words(&self, tokens: &[Token<'_>], near: &Range<usize>) -> impl Iterator<Item = Fix> {
        let mut fixes: Vec<Fix> = Vec::new();
        for token in tokens {
            if token.kind == Kind::Name && near.contains(&token.span.start) {
                let names = self.names.keys().take(NAMES_COMPARED).map(String::as_str);
                let known = self.lexer.words.iter().copied().chain(names);
                for word in nearest_few(token.text, known.filter(|&word| word != token.text)) {
                    fixes.push(Fix::new(token.span.clone(), word));
                }
            }
        }
        fixes.into_iter()
    }

    /// What it costs to change a suspect jump's target, if `edited` names a line that is there.
    fn retargeting_cost(&self, suspect: &Suspect<'_>, old: u32, edited: &str) -> Option<Cost> {
        let end = (suspect.span.end + edited.len()).checked_sub(suspect.text.len())?;
        let digits = edited.get(suspect.span.start..end)?;
        let new = self.lexer.language.numbering().parse(digits)?;
        if !self.jumps.has_line(new) || digits.starts_with('0') {
            return None;
        }
        let as_typed = if self.jumps.has_line(old) {
            HABIT_WEIGHT * self.jumps.cost(suspect.number, old)
        } else {
            // The finding's own cost is counted when it is cleared, and this stands in for it.
            self.jumps.left_out_cost(old) - cost_of(suspect.finding)
        };
        Some(HABIT_WEIGHT * self.jumps.cost(suspect.number, new) - as_typed)
    }
}

/// Whether an edit has got the line past its error, to another.
fn is_further_on(error: &Finding, reading: &Reading, suspect: &Suspect<'_>) -> bool {
    let Some(span) = span_in_text(error, &reading.text) else { return false };
    let left_before = suspect.text.len().saturating_sub(suspect.span.start);
    let edit_end = reading.edit.fix.span().start + reading.edit.fix.replacement().len();
    suspect.is_fault
        && span.start > edit_end
        && reading.text.len().saturating_sub(span.start) < left_before
}

/// Whether a fix would change a literal. One that runs to the end of the line takes in what is
/// added there, unless a quote has closed it.
fn is_within(fix: &Fix, literal: &Range<usize>, text: &str) -> bool {
    let span = fix.span();
    let is_closed =
        text.get(literal.clone()).is_some_and(|all| all.len() > 1 && all.ends_with('"'));
    let is_open_ended = literal.end == text.len() && !is_closed;
    span.end > literal.start && (span.start < literal.end || is_open_ended)
}

/// A trifle, which settles where among blanks a lost character goes.
fn untidiness(text: &str) -> Cost {
    let blemishes = ["  ", "( ", " )", " ,", " ;", " $"];
    let mut count: usize = blemishes.iter().map(|blemish| text.matches(blemish).count()).sum();
    count += usize::from(text.starts_with(' ') || text.ends_with(' '));
    count as f32 / 1024.0
}
