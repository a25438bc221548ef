//! The labels, registers and flags that the steps of a listing name.

use super::functions::Takes;
use super::step::{Link, Step};
use super::text::read_line;
use crate::listing::Listing;
use crate::machine::{Mention, Role};

/// The functions that change the register or flag that they name.
const CHANGERS: [&str; 13] =
    ["STO", "ST+", "ST-", "ST*", "ST/", "X<>", "ISG", "DSE", "ASTO", "SF", "CF", "FS?C", "FC?C"];

pub fn mentions(listing: &Listing) -> Vec<Mention> {
    listing.iter().filter_map(|(line, text)| mention(&read_line(text).ok()?.step, line)).collect()
}

fn mention(step: &Step, line: u32) -> Option<Mention> {
    let (kind, is_set) = match step {
        Step::Global(link, _) => ("LBL", *link == Link::Label),
        Step::Function(_, operand) if operand.is_indirect() => ("register", false),
        Step::Function(function, _) => match function.takes {
            Takes::Label(link) => ("LBL", link == Link::Label),
            Takes::Register => ("register", CHANGERS.contains(&function.topic.name)),
            Takes::Flag => ("flag", CHANGERS.contains(&function.topic.name)),
            Takes::Digit | Takes::Nothing => return None,
        },
        _ => return None,
    };
    let written = step.to_string();
    let operand = written.split_once(' ')?.1.trim_start_matches("IND ");
    Some(Mention::new(
        format!("{kind} {operand}"),
        operand,
        line,
        if is_set { Role::Sets } else { Role::Uses },
    ))
}
