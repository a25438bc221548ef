//! Decides what a typed line is. Nothing here has an effect: `input` acts on the answers.

use super::command::Command;
use super::entry::are_alike;
use super::session::MachineSession;
use crate::catalog::Model;
use crate::codes::{Code, is_listing_label, split_code};
use crate::listing::{Line, SyntaxMatch, is_fence, is_heading, unwrap};

/// How a line came to the prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineSource {
    Typed,
    /// It is one of the rows that were in a paste, or in a line's wrappings.
    Pasted,
    /// The user knows that it is a line of the listing: it came from EDIT, or they have said so.
    Edited,
}

/// What a line that the machine is to run at once is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputKind {
    /// A statement or keystrokes, unless it is a mistyped command.
    Code,
    /// The machine's own, whatever it looks like.
    Text,
}

/// Whom a line is for.
#[derive(Debug, PartialEq, Eq)]
pub enum LineKind<'a> {
    Blank,
    Command(Command<'a>),
    /// Text for the machine, even if it has the form of a command.
    Text {
        /// Whether it is BYE or HELP, from someone who may not know how to leave this mode.
        seeks_way_out: bool,
        /// Whether it looks like program text where plain text is wanted.
        may_be_step: bool,
    },
    /// A code fence, a heading or a BYE, which was copied along with a listing.
    Markup,
    /// Program text, which [`classify_code`] tells apart further.
    Code,
}

/// A line of program text, for the machine in use.
pub struct CodeLine<'a> {
    pub kind: CodeKind<'a>,
    /// Whether the line shows that a calculator's program is being entered.
    pub starts_program_mode: bool,
}

/// What is to be done with program text. Each text here is without its check code.
#[derive(Debug, PartialEq, Eq)]
pub enum CodeKind<'a> {
    /// The check code of the whole listing, as it is printed below one.
    ListingCheckCode(Code),
    /// A line typed at a calculator outside program entry.
    Keystrokes(&'a str),
    /// Several numbered lines in one, as a row of columns has.
    SeveralLines(Vec<Line>),
    NumberedLine {
        digits: &'a str,
        text: &'a str,
        check_code: Option<Code>,
    },
    /// A statement to be run at once.
    Immediate(&'a str),
}

/// A line of keystrokes that could well be meant as a step of the program.
pub struct RetypedStep<'a> {
    pub number: u32,
    pub text: &'a str,
}

/// Decides whether a line is for the REPL, for the machine, or for neither.
pub fn classify<'a>(session: &MachineSession, line: &'a str, source: LineSource) -> LineKind<'a> {
    let language = session.language();
    let command = Command::parse(line, language);
    let is_blank = line.trim().is_empty();
    let machine_wants_line = session.text_mode().is_some() || session.machine().claims(line);
    let is_for_listing = session.numbering().split(line).is_some()
        && (source == LineSource::Edited || session.is_in_program_mode);

    if machine_wants_line && !is_for_listing {
        let seeks_way_out = matches!(command, Some(Command::Bye | Command::Help(None)));
        let may_be_step = session.takes_plain_text()
            && (line.contains('"') || language.classify_row(line) == SyntaxMatch::Typical);
        if is_blank && !may_be_step {
            return LineKind::Blank;
        }
        LineKind::Text { seeks_way_out, may_be_step }
    } else if command == Some(Command::Bye) && source == LineSource::Pasted {
        LineKind::Markup
    } else if let Some(command) = command {
        LineKind::Command(command)
    } else if is_blank {
        LineKind::Blank
    } else if is_fence(line)
        || (is_heading(line) && language.classify_row(line) == SyntaxMatch::Foreign)
    {
        LineKind::Markup
    } else {
        LineKind::Code
    }
}

/// Decides whether program text is stored or run. This is apart from [`classify`] because the user
/// may change machine between the two.
pub fn classify_code<'a>(
    session: &MachineSession,
    line: &'a str,
    source: LineSource,
) -> CodeLine<'a> {
    let language = session.language();
    let check_code = split_code(line).map(|(code, _)| code);
    let line = without_check_code(line);
    if let Some(code) = check_code
        && is_listing_label(line)
    {
        return CodeLine { kind: CodeKind::ListingCheckCode(code), starts_program_mode: false };
    }

    let starts_program_mode =
        language.opens_program(line) || (check_code.is_some() && language.is_calculator());
    let may_be_stored =
        source == LineSource::Edited || starts_program_mode || session.takes_numbered_lines();
    let kind = if !may_be_stored {
        CodeKind::Keystrokes(line)
    } else if let Some(lines) = language.split_columns(line, session.listing()) {
        CodeKind::SeveralLines(lines)
    } else if let Some((digits, text)) = session.numbering().split(line) {
        CodeKind::NumberedLine { digits, text, check_code }
    } else {
        CodeKind::Immediate(line)
    };
    CodeLine { kind, starts_program_mode }
}

/// A line without the check code that may stand before it.
pub fn without_check_code(line: &str) -> &str {
    split_code(line).map_or(line, |(_, rest)| rest)
}

/// The rows in a line that came in wrappings, as each line of a paste does in a pipe.
pub fn unwrapped_rows(session: &MachineSession, line: &str) -> Option<String> {
    let language = session.language();
    let numbering = session.numbering();
    let is_text = session.takes_plain_text() || session.machine().claims(line);
    if is_text || line.trim().is_empty() || Command::parse(line, language).is_some() {
        return None;
    }
    let rows = unwrap(line, language).text;
    if rows == line {
        return None;
    }
    // In RPL a line may well start with `>` or `|`.
    let could_be_code = line.trim_start().starts_with(['>', '|'])
        && language.classify_row(line) != SyntaxMatch::Foreign;
    let is_as_listed = numbering.split(&rows).is_some_and(|(digits, text)| {
        session.takes_numbered_lines() && digits.len() >= numbering.width && !text.trim().is_empty()
    });
    if could_be_code && !is_as_listed && !language.opens_program(&rows) {
        return None;
    }
    Some(rows)
}

/// The machine of which a line is typical, if it makes no sense on the one in use.
pub fn other_machine_for(in_use: &Model, line: &str) -> Option<&'static Model> {
    let own_fit = in_use.language.classify_row(line);
    let suits_better = |other: &&Model| {
        let is_in_doubt = match own_fit {
            SyntaxMatch::Foreign => true,
            // Hex that happens to have no letters would pass on a calculator for so many numbers.
            SyntaxMatch::Plausible => other.language.addressed_listing().is_some(),
            SyntaxMatch::Typical => false,
        };
        !other.is_same_machine(in_use)
            && is_in_doubt
            && other.language.classify_row(line) == SyntaxMatch::Typical
    };
    Model::all().filter(suits_better).last()
}

/// The step that a line of keystrokes could well be meant as.
pub fn retyped_step<'a>(session: &MachineSession, line: &'a str) -> Option<RetypedStep<'a>> {
    let language = session.language();
    let (digits, text) = session.numbering().split(line)?;
    let number = session.numbering().parse(digits)?;
    let after_number = line.trim_start().strip_prefix(digits)?;
    let stands_apart = after_number.is_empty() || after_number.starts_with(char::is_whitespace);
    if number == 0 || language.is_answer(line) || (!stands_apart && !text.contains("LBL")) {
        return None;
    }

    let old = session.listing().get(number);
    let has_text = !text.trim().is_empty();
    let is_correction = old.is_some_and(|old| are_alike(old, text) && old.trim() != text.trim());
    let is_step = if digits.starts_with('0') {
        // No constant is keyed with a leading zero.
        old.is_some() || has_text
    } else if !has_text {
        false
    } else if is_correction {
        true
    } else if digits.len() == 1 {
        // LIST shows two digits, and `3 +` is the commonest kind of keystrokes.
        false
    } else {
        let joins_listing = old.is_some() || session.listing().get(number - 1).is_some();
        joins_listing && language.check_line(number, text).is_none_or(|found| !found.is_error())
    };
    is_step.then_some(RetypedStep { number, text })
}

#[cfg(test)]
mod tests {
    use super::LineSource::{Edited, Typed};
    use super::*;
    use crate::catalog::Settings;

    fn session_on(machine: &str) -> MachineSession {
        MachineSession::new(Model::named(machine).unwrap(), &Settings::default())
    }

    fn numbered<'a>(digits: &'a str, text: &'a str) -> CodeKind<'a> {
        CodeKind::NumberedLine { digits, text, check_code: None }
    }

    #[test]
    fn a_line_is_a_command_only_if_all_of_it_fits() {
        let table = [
            ("  ", LineKind::Blank),
            ("list 10-20", LineKind::Command(Command::List(10..=20))),
            ("RUN", LineKind::Command(Command::Run(None))),
            ("RUN=3", LineKind::Code),
            ("10 RUN", LineKind::Code),
            ("```basic", LineKind::Markup),
        ];
        for (line, expected) in table {
            assert_eq!(classify(&session_on("basic"), line, Typed), expected, "{line}");
        }
    }

    #[test]
    fn a_calculator_stores_a_numbered_line_only_in_a_program_or_after_edit() {
        let table = [
            ("basic", "10 PRINT 1", Typed, numbered("10", "PRINT 1"), false),
            ("basic", "PRINT 1", Typed, CodeKind::Immediate("PRINT 1"), false),
            ("hp41", "12 SIN", Typed, CodeKind::Keystrokes("12 SIN"), false),
            ("hp41", "12 SIN", Edited, numbered("12", "SIN"), false),
            ("hp41", "01 LBL \"A1\"", Typed, numbered("01", "LBL \"A1\""), true),
        ];
        for (machine, line, source, kind, starts_program_mode) in table {
            let found = classify_code(&session_on(machine), line, source);
            assert_eq!(found.kind, kind, "{line}");
            assert_eq!(found.starts_program_mode, starts_program_mode, "{line}");
        }
    }
}
