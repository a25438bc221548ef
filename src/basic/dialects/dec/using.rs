//! Reads the format of PRINT USING, which is a picture of the row.

use crate::basic::dialects::timeshare::format::{Format, NumberField, Piece, Sign};
use crate::basic::fault::{Fault, Feature};

const EXPONENTS: Feature = Feature("exponents in PRINT USING");

pub fn read_format(text: &str) -> Result<Format, Fault> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (piece, length) = if let Some(width) = text_field(rest) {
            (Piece::Text(width), width)
        } else if let Some(field) = number_field(rest) {
            let width = field.width;
            (Piece::Number(field), width)
        } else {
            (Piece::Literal(first), first.len_utf8())
        };
        rest = rest.get(length..).unwrap_or_default();
        if matches!(piece, Piece::Number(_)) && rest.starts_with("^^^^") {
            return Err(EXPONENTS.fault("^^^^"));
        }
        pieces.push(piece);
    }
    Ok(Format { pieces, keeps_row_open: false })
}

/// The width of the `!` or `\  \` that a format starts with.
fn text_field(format: &str) -> Option<usize> {
    if format.starts_with('!') {
        return Some(1);
    }
    let after = format.strip_prefix('\\')?.trim_start_matches(' ').strip_prefix('\\')?;
    Some(format.len() - after.len())
}

/// The field such as `$$#,###.##-` that a format starts with.
fn number_field(format: &str) -> Option<NumberField> {
    let has_dollar = format.starts_with("$$");
    let has_stars = format.starts_with("**");
    if !(has_dollar || has_stars || format.starts_with('#') || format.starts_with(".#")) {
        return None;
    }
    let whole = format.get(if has_dollar || has_stars { 2 } else { 0 }..)?;
    let mut rest = whole.trim_start_matches(['#', ',']);
    let mut places = whole.strip_suffix(rest)?;
    let mut decimals: Option<usize> = None;
    if let Some(fraction) = rest.strip_prefix('.') {
        rest = fraction.trim_start_matches('#');
        decimals = Some(fraction.len() - rest.len());
    } else {
        // A comma after the last digit belongs to the sentence.
        places = places.trim_end_matches(',');
        rest = whole.strip_prefix(places)?;
    }
    let sign = if rest.starts_with('-') { Sign::Trailing } else { Sign::IfNegative };
    let width = format.len() - rest.len() + usize::from(sign == Sign::Trailing);
    let has_commas = places.contains(',');
    Some(NumberField { width, decimals, sign, has_commas, has_dollar, has_stars })
}
