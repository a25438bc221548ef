//! The plain bytes of a step: the shortest form, with no links or distances filled in.

use crate::hp41::functions::{Opcode, OperandKind};
use crate::hp41::step::{LabelOp, MAX_TEXT_CHARS, Operand, Step};

/// The keys of a number, in the order of their bytes from `FIRST_KEY`.
pub const NUMBER_KEYS: &str = "0123456789.E-";
/// The byte of the digit 0.
pub const FIRST_KEY: u8 = 0x10;
/// The short forms hold a small operand in the opcode itself. Each is given for the operand 00.
pub const SHORT_LBL: u8 = 0x01;
pub const GTO_NAME: u8 = 0x1d;
pub const XEQ_NAME: u8 = 0x1e;
pub const SHORT_RCL: u8 = 0x20;
pub const SHORT_STO: u8 = 0x30;
pub const RCL: u8 = 0x90;
pub const STO: u8 = 0x91;
pub const XROM: u8 = 0xa0;
pub const INDIRECT_JUMP: u8 = 0xae;
pub const SHORT_GTO: u8 = 0xb1;
/// Opens a global label or an END.
pub const GLOBAL: u8 = 0xc0;
pub const LBL: u8 = 0xcf;
pub const GTO: u8 = 0xd0;
pub const XEQ: u8 = 0xe0;
/// Opens a text. The low four bits are its length.
pub const TEXT: u8 = 0xf0;

/// The bytes of a step, or why it has none.
pub fn encode(step: &Step) -> Result<Vec<u8>, String> {
    Ok(match step {
        Step::Number(keys, _) => {
            keys.chars().filter_map(|key| Some(FIRST_KEY + NUMBER_KEYS.find(key)? as u8)).collect()
        }
        Step::Text(text) => counted(&[], text)?,
        // The first character of a label is the key that it is assigned to.
        Step::Global(LabelOp::Label, name) => {
            counted(&[GLOBAL, 0], &[&[0], name.as_slice()].concat())?
        }
        Step::Global(LabelOp::Goto, name) => counted(&[GTO_NAME], name)?,
        Step::Global(LabelOp::Execute, name) => counted(&[XEQ_NAME], name)?,
        Step::Function(function, operand) => match function.opcode {
            Opcode::Byte(byte) if function.operand_kind == OperandKind::None => vec![byte],
            Opcode::Byte(byte) => with_operand(byte, *operand),
            Opcode::Xrom(module, number) => xrom(module, number),
            Opcode::KeyboardOnly => return Err("this cannot be a step of a program".to_owned()),
        },
        Step::MissingFunction(module, number) => xrom(*module, *number),
        Step::ModuleProgram(_) => {
            return Err("the bytes of this step are not known: write it as XROM mm,nn".to_owned());
        }
        Step::End => vec![GLOBAL, 0, 0x0d],
    })
}

/// A prefix, and then a text with its length byte.
fn counted(prefix: &[u8], text: &[u8]) -> Result<Vec<u8>, String> {
    if text.len() > MAX_TEXT_CHARS {
        return Err(format!("a step holds {MAX_TEXT_CHARS} characters at most"));
    }
    Ok([prefix, &[TEXT + text.len() as u8], text].concat())
}

fn with_operand(byte: u8, operand: Operand) -> Vec<u8> {
    match (byte, operand.0) {
        (RCL, short @ 0..=15) => vec![SHORT_RCL + short],
        (STO, short @ 0..=15) => vec![SHORT_STO + short],
        (LBL, short @ 0..=14) => vec![SHORT_LBL + short],
        (GTO, short @ 0..=14) => vec![SHORT_GTO + short, 0],
        (GTO, _) if operand.is_indirect() => vec![INDIRECT_JUMP, operand.direct().0],
        (XEQ, _) if operand.is_indirect() => vec![INDIRECT_JUMP, operand.0],
        (GTO | XEQ, label) => vec![byte, 0, label],
        (_, operand) => vec![byte, operand],
    }
}

fn xrom(module: u8, number: u8) -> Vec<u8> {
    vec![XROM | module >> 2, module << 6 | number]
}
