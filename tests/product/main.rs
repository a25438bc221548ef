//! Tests of the `typein` binary, used as a person or a script uses it.

mod bad_input;
mod check_codes;
mod chip8;
#[cfg(unix)]
mod chip8_terminal;
mod command_line;
mod design;
mod embedding;
mod gw;
mod help;
mod hp41;
mod hp41_layouts;
mod limits;
mod limits_on_showing;
mod loading;
#[cfg(unix)]
mod manual;
mod mistakes;
mod proofreading;
#[cfg(unix)]
mod repl_terminal;
mod rpl;
mod saving;
mod skrmsh;
mod support;
#[cfg(unix)]
mod terminal;
mod transcripts;
