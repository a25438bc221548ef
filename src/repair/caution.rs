//! Some readings are guesses, however well they suit the listing's habits. These rules keep them
//! from being sure: the line may be right as it is, or be written for another computer.

use super::search::Search;
use super::slips::{Edit, NEAR_KEY, Slip};
use super::tokens::{Kind, Token, difference};
use super::trial::{Outcome, Trial};
use super::{Cost, Suspect};
use crate::diagnostic::Severity;
use crate::listing::digit_like;

/// What a reading must gain to overrule a warning while some line does not parse, since that line
/// may be the warning's cause.
const GAIN_AMONG_FAULTS: Cost = 4.5;
/// A word or a name this long is not one slip from another by chance.
const DISTINCTIVE_LENGTH: usize = 5;
/// The signs that syntax alone can call for.
const STRUCTURAL_SIGNS: [&str; 8] = ["(", ")", "$", "=", ":", ";", ",", " "];
/// Blanks that part a line from something else on its row.
const WIDE_GAP: &str = "   ";
/// A listing with this many lines that no slip explains is likely to be for another computer.
const FOREIGN_LINES: usize = 2;

/// Counts the lines of a listing that do not parse.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub all: usize,
    /// Those that no reading puts right.
    pub unexplained: usize,
}

/// The first edit of a reading, seen as tokens.
struct Change<'a> {
    search: &'a Search<'a>,
    suspect: &'a Suspect<'a>,
    edit: &'a Edit,
    /// The tokens that go, and those that come.
    old: &'a [Token<'a>],
    new: &'a [Token<'a>],
    /// Those that come, with the one on either side.
    around: &'a [Token<'a>],
}

pub fn may_be_sure(
    search: &Search<'_>,
    trial: &Trial<'_>,
    outcome: &Outcome,
    faults: Faults,
) -> bool {
    let Trial { suspect, reading, .. } = trial;
    let edit = &reading.edit;
    let Some(edited) = edit.fix.apply(suspect.text) else { return false };
    // `GOTO 1O` is `GOTO 10`, even if that draws a warning.
    let may_draw_warning = suspect.is_fault && edit.is_plain_look_alike();
    if outcome.doubt.is_some_and(|doubt| doubt == Severity::Error || !may_draw_warning) {
        return false;
    }
    // In another dialect `LEFT(` or `; FOR` may be right, but `1O` is wrong in any.
    let is_letter_or_digit = edit.fix.replacement().contains(char::is_alphanumeric);
    if faults.unexplained >= FOREIGN_LINES && !(edit.slip == Slip::LookAlike && is_letter_or_digit)
    {
        return false;
    }
    if let Some(target) = suspect.jump {
        let is_lone_miss = !search.jumps.has_line(target) && !search.jumps.is_agreed_on(target);
        return is_lone_miss && edit.slip == Slip::Swapped;
    }

    let old_line = search.lexer.tokens(suspect.text);
    let new_line = search.lexer.tokens(&edited);
    let (old, new) = difference(&old_line, &new_line);
    let around = new.start.saturating_sub(1)..new_line.len().min(new.end + 1);
    let change = Change {
        search,
        suspect,
        edit,
        old: old_line.get(old).unwrap_or_default(),
        new: new_line.get(new).unwrap_or_default(),
        around: new_line.get(around).unwrap_or_default(),
    };
    if change.alters_literals(&edited)
        || change.may_be_in_line_number()
        || change.hides_error(&new_line)
    {
        false
    } else if !suspect.finding.is_error() {
        let is_plain = edit.slip == Slip::LookAlike && outcome.gain >= GAIN_AMONG_FAULTS;
        change.overrules_warning() && (faults.all == 0 || is_plain)
    } else if edit.slip == Slip::LookAlike {
        // Only OCR confuses G with C, and either may be a variable.
        let is_other_name = has(change.old, Kind::Name) && has(change.new, Kind::Name);
        edit.is_plain_look_alike() || !is_other_name
    } else if has(change.new, Kind::Word) || has(change.new, Kind::Literal) {
        change.mends_word()
    } else if reading.slips > 2 {
        // Enough slips make code of any prose.
        false
    } else if are_signs(change.old) && !are_signs(change.new) {
        // Only a finding elsewhere can show what a value was, if the whole of it is lost.
        edit.slip == Slip::Lost
            && outcome.is_corroborated
            && faults.all <= usize::from(suspect.is_fault)
    } else {
        change.mends_punctuation()
    }
}

impl Change<'_> {
    /// Whether a line that is valid as it stands has a name that can hardly be meant.
    fn overrules_warning(&self) -> bool {
        let Some(name) = self.old.iter().find(|token| token.kind == Kind::Name) else {
            return false;
        };
        let slip = self.edit.slip;
        if slip == Slip::LookAlike {
            // To leave a variable unset is a common bug, but few are called `O` or `l`.
            let is_usual_name = name.text.len() == 1 && !name.text.contains(['O', 'o', 'l']);
            return self.edit.is_plain_look_alike() && !is_usual_name;
        }
        // What a calculator's listing does not define, another program in its memory may.
        let is_open_world = self.search.lexer.language.is_calculator();
        if !matches!(slip, Slip::Swapped | Slip::Lost | Slip::Doubled)
            || is_open_world && slip != Slip::Swapped
            || self.search.times_named(name.text) > 1
        {
            return false;
        }
        match self.new {
            [word] if word.kind == Kind::Word => {
                self.is_expected(word) || self.edit.fix.replacement() == "$"
            }
            [other] => self.is_known(other) && name.text.len() >= DISTINCTIVE_LENGTH,
            _ => false,
        }
    }

    /// Whether a word is put together from pieces. One that was a word already, or is short and not
    /// used elsewhere, may be of another dialect.
    fn mends_word(&self) -> bool {
        let is_stray_key = self.edit.is_stray_key();
        let was_word = matches!(self.old, [word] if word.kind == Kind::Word);
        let mut words = self.new.iter().filter(|token| token.kind == Kind::Word);
        if !self.new.iter().all(|token| self.is_known(token)) {
            false
        } else if was_word {
            !is_stray_key && words.all(|word| self.search.times_used(word) > 0)
        } else if is_stray_key {
            self.suspect.is_fault
                && !has(self.new, Kind::Literal)
                && words.all(|word| self.is_expected(word))
        } else {
            true
        }
    }

    /// Whether a sign is put back among words and names that are known. Any other edit would settle
    /// the digits of a constant, or throw away something that may have a meaning elsewhere.
    fn mends_punctuation(&self) -> bool {
        let span = self.edit.fix.span();
        let (before, after) = self.suspect.text.split_at_checked(span.start).unwrap_or_default();
        let is_sign = match self.edit.slip {
            Slip::Lost => STRUCTURAL_SIGNS.contains(&self.edit.fix.replacement()),
            Slip::Swapped | Slip::Doubled => !has(self.new, Kind::Number),
            Slip::LookAlike | Slip::WrongKey | Slip::ExtraKey => false,
        };
        is_sign
            && !has(self.old, Kind::Word)
            && !before.ends_with(WIDE_GAP)
            && !after.starts_with(WIDE_GAP)
            && self
                .around
                .iter()
                .all(|token| self.is_known(token) || self.edit.fix.replacement() == ")")
    }

    fn is_known(&self, token: &Token<'_>) -> bool {
        token.kind != Kind::Name || self.search.times_named(token.text) > 0
    }

    /// Few keys are beside the right one, so such a slip can be told in a word one letter shorter.
    fn is_expected(&self, word: &Token<'_>) -> bool {
        let is_near_key = self.edit.slip == Slip::WrongKey && self.edit.cost <= NEAR_KEY;
        word.text.len() + usize::from(is_near_key) >= DISTINCTIVE_LENGTH
            || self.search.times_used(word) > 0
    }

    /// A statement that has a word which the machine lacks is not parsed, and so shows no error.
    fn hides_error(&self, new_line: &[Token<'_>]) -> bool {
        let joins_statements = self.old.iter().any(|token| token.text == ":");
        let tokens = if joins_statements { new_line } else { self.around };
        let mut words = tokens.iter().filter(|token| token.kind == Kind::Word);
        words.any(|word| self.search.lexer.language.why_absent(word.text).is_some())
    }

    /// Whether the edit changes what is a string or a remark, other than by mending a keyword that
    /// opens one.
    fn alters_literals(&self, edited: &str) -> bool {
        let literals = |text: &str| -> Vec<String> {
            let spans = self.search.lexer.literals(self.suspect.number, text);
            spans.into_iter().filter_map(|span| Some(text.get(span)?.to_owned())).collect()
        };
        let old = literals(self.suspect.text);
        let mut new = literals(edited);
        if self.suspect.is_fault {
            new.retain(|text| !text.starts_with(char::is_alphabetic) || old.contains(text));
        }
        old != new
    }

    /// `1O PRINT` is read as line 1, and its text as `O PRINT`. No change to the text mends that.
    fn may_be_in_line_number(&self) -> bool {
        let Some((first, _)) = self.suspect.text.split_once(' ') else { return false };
        let language = self.search.lexer.language;
        let is_nearly_digits = first.starts_with(|c| digit_like(c).is_some())
            && first.chars().all(|c| c.is_ascii_digit() || digit_like(c).is_some());
        let rest = self.suspect.text.get(first.len()..).unwrap_or_default();
        is_nearly_digits
            && self.suspect.is_fault
            && language.addressed_listing().is_none()
            && language.check_line(self.suspect.number, rest).is_none()
    }
}

fn has(tokens: &[Token<'_>], kind: Kind) -> bool {
    tokens.iter().any(|token| token.kind == kind)
}

fn are_signs(tokens: &[Token<'_>]) -> bool {
    tokens.iter().all(|token| token.kind == Kind::Sign)
}
