//! The labels, registers and flags that the steps of a listing name.

use super::functions::OperandKind;
use super::step::{LabelOp, Step};
use super::text::parse_line;
use crate::listing::Listing;
use crate::machine::{Mention, Role};

/// The functions that change the register or flag that they name.
const WRITING_FUNCTIONS: [&str; 13] =
    ["STO", "ST+", "ST-", "ST*", "ST/", "X<>", "ISG", "DSE", "ASTO", "SF", "CF", "FS?C", "FC?C"];

/// Every mention in a listing, for XREF. A line that cannot be parsed has none.
pub fn mentions(listing: &Listing) -> Vec<Mention> {
    listing.iter().filter_map(|(line, text)| mention(&parse_line(text).ok()?.step, line)).collect()
}

fn mention(step: &Step, line: u32) -> Option<Mention> {
    let (kind, is_set) = match step {
        Step::Global(op, _) => ("LBL", *op == LabelOp::Label),
        Step::Function(_, operand) if operand.is_indirect() => ("register", false),
        Step::Function(function, _) => match function.operand_kind {
            OperandKind::Label(op) => ("LBL", op == LabelOp::Label),
            OperandKind::Register => ("register", WRITING_FUNCTIONS.contains(&function.topic.name)),
            OperandKind::Flag => ("flag", WRITING_FUNCTIONS.contains(&function.topic.name)),
            OperandKind::Digit | OperandKind::None => return None,
        },
        Step::Number(..)
        | Step::Text(_)
        | Step::MissingFunction(..)
        | Step::ModuleProgram(_)
        | Step::End => return None,
    };
    let written = step.to_string();
    let operand = written.split_once(' ')?.1.trim_start_matches("IND ");
    let role = if is_set { Role::Sets } else { Role::Uses };
    Some(Mention::new(format!("{kind} {operand}"), operand, line, role))
}
