//! From the bytes of program memory to steps.

use super::encode::*;
use crate::hp41::functions::{Code, Function, Takes};
use crate::hp41::step::{Link, Operand, Step};
use crate::listing::{MAX_FILE_BYTES, MAX_FILE_LINES, Unreadable};

const CUT_OFF: &str = "the file ends in the middle of this step, so it has been cut off";
/// The null, and the two spare codes.
const DO_NOTHING: [u8; 3] = [0, 0xaf, 0xb0];

/// Each step with its bytes, which include the nulls before it. The last has the padding too.
pub fn pieces(bytes: &[u8]) -> Result<Vec<(Step, &[u8])>, Unreadable> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let mut pieces: Vec<(Step, &[u8])> = Vec::new();
    let mut checksum: u8 = 0;
    let mut rest = bytes;
    while pieces.len() < MAX_FILE_LINES {
        let nulls = rest.iter().take_while(|byte| DO_NOTHING.contains(byte)).count();
        let offset = bytes.len() - rest.len() + nulls;
        let (step, length) = step(rest.get(nulls..).unwrap_or_default())
            .map_err(|cause| Unreadable::Damaged { offset, cause })?;
        let (own, after) = rest.split_at_checked(nulls + length).unwrap_or((rest, &[]));
        checksum = own.iter().fold(checksum, |sum, &byte| sum.wrapping_add(byte));
        if step == Step::End && is_trailer(after, checksum) {
            pieces.push((step, rest));
            return Ok(pieces);
        }
        pieces.push((step, own));
        rest = after;
    }
    Err(Unreadable::TooManyLines(MAX_FILE_LINES))
}

/// Whether the bytes after an END are only a checksum and filler. The filler may be of any value,
/// so after the right checksum it is all that is not another program.
fn is_trailer(bytes: &[u8], checksum: u8) -> bool {
    let is_padding = |bytes: &[u8]| bytes.iter().all(|byte| [0, 0x1a, 0xff].contains(byte));
    match bytes.split_first() {
        Some((&first, filler)) if first == checksum => is_padding(filler) || !has_end(bytes),
        _ => is_padding(bytes),
    }
}

/// Whether some bytes are whole steps as far as an END.
fn has_end(mut bytes: &[u8]) -> bool {
    loop {
        let length = match bytes.first() {
            Some(byte) if DO_NOTHING.contains(byte) => 1,
            _ => match step(bytes) {
                Ok((Step::End, _)) => return true,
                Ok((_, length)) => length,
                Err(_) => return false,
            },
        };
        bytes = bytes.get(length..).unwrap_or_default();
    }
}

/// The step that some bytes start with, and its length.
fn step(bytes: &[u8]) -> Result<(Step, usize), String> {
    let at = |index: usize| bytes.get(index).copied().ok_or(CUT_OFF);
    let first = *bytes.first().ok_or("the file has no END here, so it has been cut off")?;
    let function = |byte: u8, operand: Operand, length: usize| {
        let function = Function::with_code(Code::Byte(byte))
            .ok_or_else(|| format!("{first:02X} starts no step"))?;
        Ok((Step::Function(function, operand), length))
    };
    let text_at = |index: usize| -> Result<(&[u8], usize), String> {
        let length = at(index)?
            .checked_sub(TEXT)
            .ok_or_else(|| format!("a name should follow {first:02X}"))?;
        let end = index + 1 + usize::from(length);
        Ok((bytes.get(index + 1..end).ok_or(CUT_OFF)?, end))
    };
    match first {
        SHORT_LBL..FIRST_KEY => function(LBL, Operand(first - SHORT_LBL), 1),
        FIRST_KEY..GTO_NAME => Ok(number(bytes)),
        GTO_NAME => text_at(1).map(|(name, end)| (Step::Global(Link::Goto, name.to_vec()), end)),
        XEQ_NAME => text_at(1).map(|(name, end)| (Step::Global(Link::Execute, name.to_vec()), end)),
        SHORT_RCL..SHORT_STO => function(RCL, Operand(first - SHORT_RCL), 1),
        SHORT_STO..0x40 => function(STO, Operand(first - SHORT_STO), 1),
        XROM..0xa8 => {
            let (module, number) = ((first - XROM) << 2 | at(1)? >> 6, at(1)? & 0x3f);
            let known = Function::with_code(Code::Xrom(module, number));
            Ok((
                known.map_or(Step::Missing(module, number), |function| {
                    Step::Function(function, Operand::default())
                }),
                2,
            ))
        }
        INDIRECT_JUMP => function(
            if Operand(at(1)?).is_indirect() { XEQ } else { GTO },
            Operand(at(1)?).indirect(),
            2,
        ),
        SHORT_GTO..GLOBAL => {
            at(1).map_err(String::from).and_then(|_| function(GTO, Operand(first - SHORT_GTO), 2))
        }
        GLOBAL..=0xcd if at(2)? < TEXT => Ok((Step::End, 3)),
        GLOBAL..=0xcd => match text_at(2)? {
            ([_key, name @ ..], end) => Ok((Step::Global(Link::Label, name.to_vec()), end)),
            ([], _) => Err("this label has no name".to_owned()),
        },
        GTO..TEXT => function(first & 0xf0, Operand(at(2)?).direct(), 3),
        TEXT.. => text_at(0).map(|(text, end)| (Step::Text(text.to_vec()), end)),
        _ if Function::with_code(Code::Byte(first))
            .is_some_and(|function| function.takes != Takes::Nothing) =>
        {
            function(first, Operand(at(1)?), 2)
        }
        _ => function(first, Operand::default(), 1),
    }
}

/// The keys are taken as the keyboard takes them: a sign may come anywhere in its part, and a
/// second point or a third digit of the exponent does nothing.
fn number(bytes: &[u8]) -> (Step, usize) {
    let keys: String = bytes
        .iter()
        .map_while(|byte| NUMBER_KEYS.chars().nth(byte.checked_sub(FIRST_KEY)?.into()))
        .collect();
    let (mantissa, exponent) = keys
        .split_once('E')
        .map_or((keys.as_str(), None), |(mantissa, exponent)| (mantissa, Some(exponent)));
    let sign = |part: &str| if part.matches('-').count() % 2 == 1 { "-" } else { "" };
    let digits = |part: &str| part.replace(['-', '.', 'E'], "");
    let unsigned = match mantissa.split_once('.') {
        Some((whole, fraction)) => format!("{}.{}", digits(whole), digits(fraction)),
        None if exponent.is_none() && digits(mantissa).is_empty() => ".".to_owned(),
        None => digits(mantissa),
    };
    let exponent = exponent
        .map(|exponent| format!("E{}{:.2}", sign(exponent), digits(exponent)))
        .unwrap_or_default();
    (Step::number(format!("{}{unsigned}{exponent}", sign(mantissa))), keys.len())
}
