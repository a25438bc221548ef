//! `typein programs`.

use crate::catalog::PROGRAMS;
use crate::console::Output;
use crate::subcommand::SubcommandError;

pub fn programs() -> Result<(), SubcommandError> {
    let mut output = Output::new();
    for program in &PROGRAMS {
        output.print(&format!(
            "{:10}{:7}{}\n",
            program.name,
            program.model.name(),
            program.description
        ));
    }
    Ok(output.flush()?)
}
