//! Reads one step, in any of the spellings that are found in print.

use super::lexer::{Kind, Token, tokens};
use super::{Mistake, Span};
use crate::diagnostic::did_you_mean;
use crate::diagnostic::{abridged, nearest, nearest_few};
use crate::hp41::charset::{self, APPEND};
use crate::hp41::functions::{Code, Function, Takes, missing};
use crate::hp41::step::{Operand, Step};

/// A name with spaces in it, such as `X < = Y ?`, has this many words at most.
const MOST_WORDS_IN_NAME: usize = 5;
/// What marks a text as one to append, before its opening quote or after it.
const APPEND_MARKS: [&str; 8] = ["|-", "⊢", "⊦", "├", "`", ">", "->", "APPEND"];
const MARKS_INSIDE_QUOTES: usize = 5;
/// Keys of the real calculator whose work is done in another way here.
const REPLACED_KEYS: [(&str, &str); 6] = [
    ("ASN", "PASN"),
    ("CAT", "LIST or HELP"),
    ("CLP", "DELETE"),
    ("DEL", "DELETE"),
    ("EEX", "E, as in 1E3"),
    ("PACK", "RENUM"),
];

pub struct Reading {
    pub step: Step,
    /// How many tokens it took.
    pub used: usize,
    /// Whether it had to be guessed from a well-known slip.
    pub is_guess: bool,
}

type Read = Result<Reading, Mistake>;

fn reading(step: Step, used: usize) -> Reading {
    Reading { step, used, is_guess: false }
}

fn span_of(tokens: &[Token<'_>]) -> Span {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// Reads the text of a line of a listing, which is one step and perhaps a comment.
pub fn read_line(text: &str) -> Read {
    read_all(&tokens(text, 0).filter(|token| token.kind != Kind::Comment).collect::<Vec<_>>())
}

/// Reads tokens that should make exactly one step.
pub fn read_all(tokens: &[Token<'_>]) -> Read {
    let first = read(tokens);
    let rest = first.as_ref().ok().and_then(|first| tokens.get(first.used..));
    if !rest.is_some_and(<[_]>::is_empty) {
        // `1 / X` and `HMS +` start with whole steps, and only here is it plain that they are one.
        let as_one =
            joined(tokens).and_then(|name| number(&name).or_else(|| without_operand(&name)));
        if let Some(step) = as_one {
            return Ok(reading(step, tokens.len()));
        }
    }
    match (first?, rest) {
        (first, Some(rest @ [_, ..])) => Err(Mistake {
            hint: Some("a line holds one step; a comment starts with `;`".to_owned()),
            ..Mistake::new(
                span_of(rest),
                format!("expected nothing more after {}", abridged(&first.step.to_string())),
            )
        }),
        (Reading { step: Step::Function(function, _), .. }, _)
            if function.code == Code::KeyboardOnly =>
        {
            Err(Mistake::new(
                span_of(tokens),
                format!("{} cannot be a step of a program", function.topic.name),
            ))
        }
        (first, _) => Ok(first),
    }
}

/// Reads the step that some tokens start with.
pub fn read(tokens: &[Token<'_>]) -> Read {
    match tokens {
        [] => Err(Mistake::new(0..0, "expected a step")),
        [text, ..] if text.kind == Kind::Text => {
            let appended = APPEND_MARKS
                .iter()
                .take(MARKS_INSIDE_QUOTES)
                .find_map(|mark| text.text.strip_prefix(mark));
            Ok(reading(
                text_step(appended.is_some(), appended.unwrap_or(text.text), &text.span)?,
                1,
            ))
        }
        [mark, text, ..] if text.kind == Kind::Text && APPEND_MARKS.contains(&mark.text) => {
            Ok(reading(text_step(true, text.text, &text.span)?, 2))
        }
        [first, rest @ ..] => {
            read_number(first, rest).map_or_else(|| read_function(first, tokens), Ok)
        }
    }
}

fn codes(text: &str, span: &Span) -> Result<Vec<u8>, Mistake> {
    charset::codes(text)
        .map_err(|c| Mistake::new(span.clone(), format!("the calculator has no character `{c}`")))
}

fn text_step(appends: bool, text: &str, span: &Span) -> Result<Step, Mistake> {
    Ok(Step::Text(appends.then_some(APPEND).into_iter().chain(codes(text, span)?).collect()))
}

fn joined(tokens: &[Token<'_>]) -> Option<String> {
    tokens
        .iter()
        .map(Token::word)
        .collect::<Option<String>>()
        .filter(|_| tokens.len() <= MOST_WORDS_IN_NAME)
}

/// Printers leave a space before the exponent: `1 E3`.
fn read_number(first: &Token<'_>, rest: &[Token<'_>]) -> Option<Reading> {
    let alone = number(first.text)?;
    let exponent = rest
        .first()
        .filter(|next| !next.is_apart && next.text.ends_with(|c: char| c.is_ascii_digit()));
    let exponent = exponent.and_then(Token::word).filter(|word| word.starts_with(['E', 'e', 'ᴇ']));
    let with_exponent = exponent.and_then(|exponent| number(&format!("{}{exponent}", first.text)));
    Some(with_exponent.map_or(reading(alone, 1), |step| reading(step, 2)))
}

fn number(word: &str) -> Option<Step> {
    let keys = word.replace(['e', 'ᴇ'], "E").replace(',', ".").replace("E+", "E");
    let (mantissa, exponent) = keys
        .split_once('E')
        .map_or((keys.as_str(), None), |(mantissa, exponent)| (mantissa, Some(exponent)));
    let unsigned = |text: &'_ str| text.strip_prefix('-').unwrap_or(text).to_owned();
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = is_digits(&unsigned(mantissa).replacen('.', "", 1))
        && exponent.map_or(!unsigned(mantissa).is_empty(), |exponent| {
            is_digits(&unsigned(exponent)) && unsigned(exponent).len() <= 2
        });
    is_number.then(|| Step::number(keys.clone()))
}

fn without_operand(name: &str) -> Option<Step> {
    match Function::named(name) {
        Some(function) => (function.takes == Takes::Nothing)
            .then_some(Step::Function(function, Operand::default())),
        None if name.trim_matches('.').eq_ignore_ascii_case("END") => Some(Step::End),
        None => missing::named(name).map(|(module, number)| Step::Missing(module, number)),
    }
}

fn read_function(first: &Token<'_>, tokens: &[Token<'_>]) -> Read {
    // One word is tried first, since `E^X -1` and `HMS +` are two steps each.
    let mut failure: Option<Mistake> = None;
    let is_flag_exchange =
        tokens.get(..2).and_then(joined).is_some_and(|name| name.eq_ignore_ascii_case("X<>F"));
    for words in
        std::iter::once(1).filter(|_| !is_flag_exchange).chain((2..=MOST_WORDS_IN_NAME).rev())
    {
        let Some((name, rest)) = tokens.split_at_checked(words) else { continue };
        match joined(name).and_then(|joined| read_named(&joined, span_of(name), rest)) {
            Some(Ok(found)) => return Ok(Reading { used: words + found.used, ..found }),
            Some(Err(mistake)) => _ = failure.get_or_insert(mistake),
            None => {}
        }
    }
    // `STO01` has its operand in the same word.
    let (name, digits) =
        first.text.split_at(first.text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    if let Some(Ok(found @ Reading { used: 1, .. })) =
        read_named(name, first.span.clone(), &[Token { text: digits, ..first.clone() }])
    {
        return Ok(found);
    }
    Err(failure.unwrap_or_else(|| unknown(first)))
}

/// For a key whose work is done otherwise here: what is wrong with it, and what to do.
pub fn replaced_key(word: &str) -> Option<(String, String)> {
    let (name, instead) = REPLACED_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some((format!("{name} is no step, and this keyboard lacks it"), format!("use {instead}")))
}

fn unknown(word: &Token<'_>) -> Mistake {
    if let Some((message, hint)) = replaced_key(word.text) {
        return Mistake { hint: Some(hint), ..Mistake::new(word.span.clone(), message) };
    }
    // The nearest names to these tests are their opposites.
    let in_two_steps = match word.text.to_uppercase().replace('≥', ">=").as_str() {
        "X>=0?" => Some("two steps make that test: X#0? and then X>0?".to_owned()),
        "X>=Y?" => Some("two steps make that test: X#Y? and then X>Y?".to_owned()),
        _ => None,
    };
    Mistake {
        hint: in_two_steps.or_else(|| nearest_few(word.text, names()).as_deref().map(did_you_mean)),
        ..Mistake::new(
            word.span.clone(),
            format!("the calculator has no function `{}`", abridged(word.text)),
        )
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    Function::all().map(|function| function.topic.name)
}

/// Whether some tokens that are no step start with what was surely meant as one.
pub fn is_mistyped(tokens: &[Token<'_>]) -> bool {
    let is_near_name = |first: &Token<'_>| {
        !first.text.contains(char::is_lowercase) && nearest(first.text, names()).is_some()
    };
    tokens.first().is_some_and(is_near_name) && read(tokens).is_err()
}

/// A step with a known name. `used` counts only the tokens of its operand.
fn read_named(name: &str, span: Span, rest: &[Token<'_>]) -> Option<Read> {
    if let Some(step) = without_operand(name) {
        return Some(Ok(reading(step, 0)));
    }
    if name.eq_ignore_ascii_case("XROM") {
        return Some(read_xrom(rest).ok_or_else(|| {
            Mistake::new(span, "expected two numbers after XROM, as in XROM 20,16")
        }));
    }
    let is_guess = name.eq_ignore_ascii_case("XEC");
    let function = Function::named(if is_guess { "XEQ" } else { name })?;
    Some(
        read_operand(function, span, rest)
            .map(|found| Reading { is_guess: found.is_guess || is_guess, ..found }),
    )
}

fn read_xrom(rest: &[Token<'_>]) -> Option<Reading> {
    if let Some(name) = rest.first().filter(|name| name.kind == Kind::Text) {
        return Some(reading(Step::Foreign(charset::codes(name.text).ok()?), 1));
    }
    (1..=3).find_map(|used| {
        let both = joined(rest.get(..used)?)?;
        let (module, number) = both.split_once(',')?;
        let (module, number) = (
            module.parse().ok().filter(|&module| module < 32)?,
            number.parse().ok().filter(|&number| number < 64)?,
        );
        let known = Function::with_code(Code::Xrom(module, number));
        Some(reading(
            known.map_or(Step::Missing(module, number), |function| {
                Step::Function(function, Operand::default())
            }),
            used,
        ))
    })
}

fn read_operand(function: &'static Function, name: Span, tokens: &[Token<'_>]) -> Read {
    let skip = |tokens: &[Token<'_>], word: &str| {
        usize::from(
            tokens.len() > 1
                && tokens
                    .first()
                    .and_then(Token::word)
                    .is_some_and(|it| it.eq_ignore_ascii_case(word)),
        )
    };
    let indirect = skip(tokens, "IND");
    let before = indirect + skip(tokens.get(indirect..).unwrap_or_default(), "ST");
    let takes = if indirect > 0 { Takes::Register } else { function.takes };
    let wanted = match takes {
        Takes::Flag => "a flag's number",
        Takes::Digit => "a digit",
        Takes::Label(_) => "a label: 00 to 99, A to J, a to e, or a name in quotes",
        Takes::Register | Takes::Nothing => "a register: 00 to 99, X, Y, Z, T or L",
    };
    let mistake =
        |span: Span| Mistake::new(span, format!("{} needs {wanted}", function.topic.name));
    let token = tokens.get(before).ok_or_else(|| mistake(name))?;
    let found = |step: Step, is_guess: bool| Ok(Reading { step, used: before + 1, is_guess });
    let with = |operand: Operand| {
        Step::Function(function, if indirect > 0 { operand.indirect() } else { operand })
    };

    let zeroed =
        if token.text.len() == 2 { token.text.replace('O', "0") } else { token.text.to_owned() };
    match (takes, token.kind, operand(&zeroed, takes)) {
        // The keyboard cannot make a global label of one of these letters.
        (Takes::Label(link), Kind::Text, _) => match Operand::of_key(token.text.as_bytes()) {
            Some(local) => found(with(local), false),
            None => found(Step::Global(link, codes(token.text, &token.span)?), false),
        },
        (_, kind, Some(operand)) => {
            found(with(operand), kind == Kind::Text || zeroed != token.text)
        }
        (Takes::Label(link), _, None)
            if token.text.starts_with(char::is_alphabetic)
                && !token.text.eq_ignore_ascii_case("IND") =>
        {
            found(Step::Global(link, codes(token.text, &token.span)?), true)
        }
        _ => Err(mistake(token.span.clone())),
    }
}

fn operand(word: &str, takes: Takes) -> Option<Operand> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        let limit = if takes == Takes::Register { Operand::FIRST_NAMED } else { 128 };
        return word.parse().ok().filter(|&number| number < limit).map(Operand);
    }
    // Printers show M, N, O, P and Q as the characters that have their codes.
    let name = match word.parse().ok()? {
        '[' => 'M',
        '\\' => 'N',
        ']' => 'O',
        '^' | '↑' => 'P',
        '_' => 'Q',
        '⊦' | '├' => '⊢',
        letter @ 'a'..='e' => letter,
        other => char::to_ascii_uppercase(&other),
    };
    Operand::named(name).filter(|_| matches!(takes, Takes::Register | Takes::Label(_)))
}
