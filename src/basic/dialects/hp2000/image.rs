//! Reads the format of PRINT USING, which is a list such as `"SCORE",2X,3(DD.D,X)`.

use std::iter::Peekable;
use std::str::Chars;

use crate::basic::dialects::timeshare::format::{Format, NumberField, Piece, Sign, format_error};
use crate::basic::fault::Fault;

/// The most characters that a format can stand for, once its repeats are written out.
const MAX_IMAGE_WIDTH: usize = 10_000;

pub fn read_format(text: &str) -> Result<Format, Fault> {
    let text = text.trim_start();
    let mut reader = Reader { rest: text.trim_start_matches('#').chars().peekable() };
    Ok(Format { pieces: fields(&reader.symbols()?), keeps_row_open: text.starts_with('#') })
}

/// One character of what a format stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Literal(char),
    RowEnd,
    /// `A`
    Character,
    /// `D`
    Digit,
    Point,
    /// `S`
    Sign,
    /// A comma or a bracket, which ends a field.
    Boundary,
}

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
}

impl Reader<'_> {
    /// The whole format, with its repeats written out.
    fn symbols(&mut self) -> Result<Vec<Symbol>, Fault> {
        let mut symbols: Vec<Symbol> = Vec::new();
        // Where each open group starts, and its count.
        let mut groups: Vec<(usize, usize)> = Vec::new();
        loop {
            let mut start = symbols.len();
            let mut count = self.count();
            match self.rest.next().map(|character| character.to_ascii_uppercase()) {
                None if groups.is_empty() => return Ok(symbols),
                None => return Err(format_error("a bracket of the format is still open")),
                Some('"') => {
                    let quoted = self.rest.by_ref().take_while(|&character| character != '"');
                    symbols.extend(quoted.map(Symbol::Literal));
                }
                Some('(') => {
                    groups.push((start, std::mem::replace(&mut count, 1)));
                    symbols.push(Symbol::Boundary);
                }
                Some(')') => {
                    let unopened = || format_error("a bracket of the format closes nothing");
                    (start, count) = groups.pop().ok_or_else(unopened)?;
                    symbols.push(Symbol::Boundary);
                }
                Some(letter) => symbols.push(symbol_of(letter)?),
            }
            repeat(&mut symbols, start, count)?;
        }
    }

    /// The count that comes next, or else 1.
    fn count(&mut self) -> usize {
        let mut count: Option<usize> = None;
        while let Some(character) = self.rest.next_if(|c| c.is_ascii_digit() || *c == ' ') {
            if let Some(digit) = character.to_digit(10) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            }
        }
        count.unwrap_or(1)
    }
}

fn symbol_of(letter: char) -> Result<Symbol, Fault> {
    Ok(match letter {
        'A' => Symbol::Character,
        'D' => Symbol::Digit,
        'S' => Symbol::Sign,
        'X' => Symbol::Literal(' '),
        '.' => Symbol::Point,
        '/' => Symbol::RowEnd,
        ',' | ';' => Symbol::Boundary,
        _ => return Err(format_error(format!("typein does not know `{letter}` in a format"))),
    })
}

/// Makes the symbols from `start` on stand so many times.
fn repeat(symbols: &mut Vec<Symbol>, start: usize, count: usize) -> Result<(), Fault> {
    let length = (symbols.len() - start).saturating_mul(count);
    if start.saturating_add(length) > MAX_IMAGE_WIDTH {
        let cause = format!("a format can stand for {MAX_IMAGE_WIDTH} characters at most");
        return Err(format_error(cause));
    }
    let once = symbols.split_off(start);
    symbols.extend(once.into_iter().cycle().take(length));
    Ok(())
}

/// Joins neighbouring symbols into fields.
fn fields(symbols: &[Symbol]) -> Vec<Piece> {
    let is_of_number =
        |symbol: &Symbol| matches!(symbol, Symbol::Digit | Symbol::Point | Symbol::Sign);
    let are_one_field = |a: &Symbol, b: &Symbol| {
        is_of_number(a) && is_of_number(b) || [*a, *b] == [Symbol::Character; 2]
    };
    let piece = |run: &[Symbol]| match run.first()? {
        Symbol::Literal(character) => Some(Piece::Literal(*character)),
        Symbol::RowEnd => Some(Piece::RowEnd),
        Symbol::Character => Some(Piece::Text(run.len())),
        Symbol::Digit | Symbol::Point | Symbol::Sign => Some(Piece::Number(number_field(run))),
        Symbol::Boundary => None,
    };
    symbols.chunk_by(are_one_field).filter_map(piece).collect()
}

fn number_field(symbols: &[Symbol]) -> NumberField {
    let fraction = symbols.split(|&symbol| symbol == Symbol::Point).nth(1);
    NumberField {
        width: symbols.len(),
        decimals: fraction.map(|places| places.iter().filter(|&&s| s == Symbol::Digit).count()),
        sign: if symbols.contains(&Symbol::Sign) { Sign::Leading } else { Sign::IfNegative },
        ..NumberField::default()
    }
}
