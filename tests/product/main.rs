//! Tests of the `typein` binary, used as a person or a script uses it.

mod chip8;
#[cfg(unix)]
mod chip8_terminal;
mod command_line;
mod help;
mod hp41;
mod hp41_layouts;
mod limits;
mod loading;
mod mistakes;
#[cfg(unix)]
mod repl_terminal;
mod rpl;
mod saving;
mod skrmsh;
mod support;
#[cfg(unix)]
mod terminal;
mod transcripts;
