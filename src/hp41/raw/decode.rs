//! From the bytes of program memory to steps.

use super::END_BYTES;
use super::encode::*;
use crate::hp41::functions::{Function, Opcode, OperandKind};
use crate::hp41::number::split_exponent;
use crate::hp41::step::{LabelOp, Operand, Step};
use crate::listing::{MAX_FILE_BYTES, MAX_FILE_LINES, Unreadable};

const CUT_OFF: &str = "the file ends in the middle of this step, so it has been cut off";
/// The null, and the two spare codes.
const DO_NOTHING: [u8; 3] = [0, 0xaf, 0xb0];

/// A step, and the bytes that it was decoded from.
pub struct DecodedStep<'a> {
    pub step: Step,
    /// These include the nulls before the step, and after the last step the trailer.
    pub bytes: &'a [u8],
}

/// Decodes a whole file, as far as its last END.
pub fn decode(bytes: &[u8]) -> Result<Vec<DecodedStep<'_>>, Unreadable> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let mut steps: Vec<DecodedStep<'_>> = Vec::new();
    let mut checksum: u8 = 0;
    let mut rest = bytes;
    while steps.len() < MAX_FILE_LINES {
        let nulls = rest.iter().take_while(|byte| DO_NOTHING.contains(byte)).count();
        let offset = bytes.len() - rest.len() + nulls;
        let (step, length) = decode_step(rest.get(nulls..).unwrap_or_default())
            .map_err(|cause| Unreadable::Damaged { offset, cause })?;
        let (own, after) = rest.split_at_checked(nulls + length).unwrap_or((rest, &[]));
        checksum = own.iter().fold(checksum, |sum, &byte| sum.wrapping_add(byte));
        if step == Step::End && is_trailer(after, checksum) {
            steps.push(DecodedStep { step, bytes: rest });
            return Ok(steps);
        }
        steps.push(DecodedStep { step, bytes: own });
        rest = after;
    }
    Err(Unreadable::TooManyLines(MAX_FILE_LINES))
}

/// Whether the bytes after an END are only a checksum and filler. After the right checksum the
/// filler may have any value, as long as it is not another program.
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
            _ => match decode_step(bytes) {
                Ok((Step::End, _)) => return true,
                Ok((_, length)) => length,
                Err(_) => return false,
            },
        };
        bytes = bytes.get(length..).unwrap_or_default();
    }
}

/// The step that some bytes start with, and its length.
fn decode_step(bytes: &[u8]) -> Result<(Step, usize), String> {
    let byte_at = |index: usize| bytes.get(index).copied().ok_or(CUT_OFF);
    let first = *bytes.first().ok_or("the file has no END here, so it has been cut off")?;
    let function = |opcode: u8, operand: Operand, length: usize| {
        let function = Function::with_opcode(Opcode::Byte(opcode))
            .ok_or_else(|| format!("{first:02X} starts no step"))?;
        Ok((Step::Function(function, operand), length))
    };
    // The text whose length byte is at an index, and the index after its end.
    let text_at = |index: usize| -> Result<(&[u8], usize), String> {
        let length = byte_at(index)?
            .checked_sub(TEXT)
            .ok_or_else(|| format!("a name should follow {first:02X}"))?;
        let end = index + 1 + usize::from(length);
        Ok((bytes.get(index + 1..end).ok_or(CUT_OFF)?, end))
    };
    match first {
        SHORT_LBL..FIRST_KEY => function(LBL, Operand(first - SHORT_LBL), 1),
        FIRST_KEY..GTO_NAME => Ok(decode_number(bytes)),
        GTO_NAME | XEQ_NAME => {
            let op = if first == GTO_NAME { LabelOp::Goto } else { LabelOp::Execute };
            let (name, end) = text_at(1)?;
            Ok((Step::Global(op, name.to_vec()), end))
        }
        SHORT_RCL..SHORT_STO => function(RCL, Operand(first - SHORT_RCL), 1),
        SHORT_STO..0x40 => function(STO, Operand(first - SHORT_STO), 1),
        XROM..0xa8 => {
            let second = byte_at(1)?;
            let module = (first - XROM) << 2 | second >> 6;
            Ok((Step::xrom(module, second & 0x3f), 2))
        }
        INDIRECT_JUMP => {
            // Both jumps are indirect, so the operand's top bit is free to tell them apart.
            let operand = Operand(byte_at(1)?);
            let opcode = if operand.is_indirect() { XEQ } else { GTO };
            function(opcode, operand.indirect(), 2)
        }
        SHORT_GTO..GLOBAL => {
            // The second byte is the distance, which need only be there.
            byte_at(1)?;
            function(GTO, Operand(first - SHORT_GTO), 2)
        }
        GLOBAL..=0xcd if byte_at(2)? < TEXT => Ok((Step::End, END_BYTES)),
        GLOBAL..=0xcd => match text_at(2)? {
            ([_key, name @ ..], end) => Ok((Step::Global(LabelOp::Label, name.to_vec()), end)),
            ([], _) => Err("this label has no name".to_owned()),
        },
        GTO..TEXT => function(first & 0xf0, Operand(byte_at(2)?).direct(), 3),
        TEXT.. => {
            let (text, end) = text_at(0)?;
            Ok((Step::Text(text.to_vec()), end))
        }
        _ if has_operand(first) => function(first, Operand(byte_at(1)?), 2),
        _ => function(first, Operand::default(), 1),
    }
}

fn has_operand(opcode: u8) -> bool {
    Function::with_opcode(Opcode::Byte(opcode))
        .is_some_and(|function| function.operand_kind != OperandKind::None)
}

/// The keys are taken as the keyboard takes them: a sign may come anywhere in its part, and a
/// second point or a third digit of the exponent does nothing.
fn decode_number(bytes: &[u8]) -> (Step, usize) {
    let keys: String = bytes
        .iter()
        .map_while(|byte| NUMBER_KEYS.chars().nth(byte.checked_sub(FIRST_KEY)?.into()))
        .collect();
    let (mantissa, exponent) = split_exponent(&keys);
    let sign = |part: &str| if part.matches('-').count() % 2 == 1 { "-" } else { "" };
    let digits = |part: &str| part.replace(['-', '.', 'E'], "");
    let unsigned = match mantissa.split_once('.') {
        Some((whole, fraction)) => format!("{}.{}", digits(whole), digits(fraction)),
        None if exponent.is_none() && digits(mantissa).is_empty() => ".".to_owned(),
        None => digits(mantissa),
    };
    let exponent = match exponent {
        Some(exponent) => format!("E{}{:.2}", sign(exponent), digits(exponent)),
        None => String::new(),
    };
    (Step::number(format!("{}{unsigned}{exponent}", sign(mantissa))), keys.len())
}
