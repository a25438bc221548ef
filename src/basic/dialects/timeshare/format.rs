//! PRINT USING. Each dialect reads its own notation into a [`Format`], and the rest is the same.

use super::messages::{FORMAT_ERROR, error};
use super::paper::Paper;
use super::terminal::Terminal;
use super::{Service, native};
use crate::basic::fault::Fault;
use crate::basic::system::Printed;
use crate::basic::vm::Call;
use crate::basic::words::{Native, NativeResult, On, Value};
use crate::digits::grouped;

/// Takes a format, and sends the items of PRINT through it.
pub const BEGIN: Native = native(&On(begin));
/// Takes what TAB or the like gives, which fills no field.
pub const BYPASS: Native = native(&On(bypass));
/// Takes whether the row is to stay open, and ends the use of the format.
pub const FINISH: Native = native(&On(finish));

/// A double has no more digits than this after its point.
const SIGNIFICANT_DECIMALS: usize = 17;

#[derive(Default)]
pub struct Format {
    pub pieces: Vec<Piece>,
    /// Whether no line end follows it.
    pub keeps_row_open: bool,
}

#[derive(Clone)]
pub enum Piece {
    Literal(char),
    RowEnd,
    /// A field for so many characters of a string.
    Text(usize),
    Number(NumberField),
}

#[derive(Clone, Default)]
pub struct NumberField {
    /// How many characters it fills.
    pub width: usize,
    /// The places after the point, if there is a point.
    pub decimals: Option<usize>,
    pub sign: Sign,
    pub has_commas: bool,
    pub has_dollar: bool,
    pub has_stars: bool,
}

/// Where a number's sign goes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sign {
    /// A minus takes the place of a digit.
    #[default]
    IfNegative,
    /// A plus or a minus comes before the digits.
    Leading,
    /// A minus or a space comes after them.
    Trailing,
}

/// A format, and how far the items have filled it.
pub struct Formatter {
    format: Format,
    done: usize,
}

pub fn format_error(cause: impl Into<String>) -> Fault {
    error(FORMAT_ERROR, cause)
}

fn begin(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let text: String = call.text(0)?.iter().collect();
    let format = (terminal.service.read_format)(&text)?;
    call.meter().spend(format.pieces.len() as i64);
    terminal.formatter = Some(Formatter { format, done: 0 });
    Ok(Value::Nothing)
}

fn bypass(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    terminal.paper.write(&call.text(0)?.iter().collect::<String>());
    terminal.send(&mut call.io());
    Ok(Value::Nothing)
}

fn finish(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let Some(mut formatter) = terminal.formatter.take() else { return Ok(Value::Nothing) };
    formatter.write_up_to_field(&mut terminal.paper);
    if call.number(0)? == 0.0 && !formatter.format.keeps_row_open {
        terminal.paper.end_row();
    }
    terminal.send(&mut call.io());
    Ok(Value::Nothing)
}

impl Formatter {
    /// Fills the next field with a value. A format that is used up starts again on a new row.
    pub fn write(
        &mut self,
        item: Printed<'_>,
        paper: &mut Paper,
        service: &Service,
    ) -> Result<(), Fault> {
        // These come from a function that prints, called for one of the values.
        if let Printed::NextZone | Printed::LineEnd = item {
            (service.print)(paper, item);
            return Ok(());
        }
        self.write_up_to_field(paper);
        if self.done == self.format.pieces.len() && self.has_field() {
            paper.end_row();
            self.done = 0;
            self.write_up_to_field(paper);
        }
        match (self.format.pieces.get(self.done), item) {
            (Some(&Piece::Text(width)), Printed::Text(text)) => {
                let padded = text.chars().chain(std::iter::repeat(' '));
                paper.write(&padded.take(width).collect::<String>());
            }
            (Some(Piece::Number(field)), Printed::Number(x, _)) => match field.render(x.nearest) {
                Some(text) => paper.write(&text),
                None => {
                    paper.write("%");
                    (service.print)(paper, item);
                }
            },
            (None, _) => return Err(format_error("this format has no field for a value")),
            (_, Printed::Text(_)) => {
                return Err(format_error("a string has come to a field for a number"));
            }
            (_, _) => return Err(format_error("a number has come to a field for a string")),
        }
        self.done += 1;
        Ok(())
    }

    fn has_field(&self) -> bool {
        self.format.pieces.iter().any(|piece| matches!(piece, Piece::Text(_) | Piece::Number(_)))
    }

    fn write_up_to_field(&mut self, paper: &mut Paper) {
        loop {
            match self.format.pieces.get(self.done) {
                Some(Piece::Literal(character)) => paper.write(character.encode_utf8(&mut [0; 4])),
                Some(Piece::RowEnd) => paper.end_row(),
                Some(Piece::Text(_) | Piece::Number(_)) | None => return,
            }
            self.done += 1;
        }
    }
}

impl NumberField {
    /// `None` if the number is too wide.
    fn render(&self, x: f64) -> Option<String> {
        let decimals = self.decimals.unwrap_or(0);
        let places = decimals.min(SIGNIFICANT_DECIMALS);
        // A tie is rounded up.
        let digits = format!("{:.places$}", x.abs().next_up());
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let (leading, trailing) = match (self.sign, x < 0.0) {
            (Sign::IfNegative | Sign::Leading, true) => ("-", ""),
            (Sign::IfNegative, false) => ("", ""),
            (Sign::Leading, false) => ("+", ""),
            (Sign::Trailing, true) => ("", "-"),
            (Sign::Trailing, false) => ("", " "),
        };
        let dollar = if self.has_dollar { "$" } else { "" };
        let point = if self.decimals.is_some() { "." } else { "" };
        let zeros = "0".repeat(decimals - places);
        let before = format!("{leading}{dollar}");
        let after = format!("{point}{fraction}{zeros}{trailing}");
        let lacks_room_for_zero = decimals > 0 && before.len() + after.len() == self.width;
        let whole = match whole {
            "0" if lacks_room_for_zero => String::new(),
            _ if self.has_commas => grouped(whole, ','),
            _ => whole.to_owned(),
        };
        let text = before + &whole + &after;
        let padding = if self.has_stars { "*" } else { " " };
        Some(padding.repeat(self.width.checked_sub(text.len())?) + &text)
    }
}
