//! `typein programs`.

use super::CliError;
use crate::catalog::PROGRAMS;
use crate::console::Output;

pub fn programs() -> Result<(), CliError> {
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
