//! Tests of the `typein` binary, used as a person or a script uses it.

mod bad_input;
mod barcode;
mod check_codes;
mod chip8;
mod chip8_period;
#[cfg(unix)]
mod chip8_terminal;
mod command_line;
mod design;
mod dialects;
mod drives;
mod embedding;
mod fixing;
mod gw;
mod gw_disk;
mod help;
mod hp41;
mod hp41_layouts;
mod limits;
mod limits_on_showing;
mod loading;
#[cfg(unix)]
mod manual;
mod mistakes;
#[cfg(unix)]
mod pasting;
mod proofreading;
#[cfg(unix)]
mod recovery;
mod released;
#[cfg(unix)]
mod repl_terminal;
mod round_trip;
mod rpl;
mod saving;
mod scanning;
mod screens;
mod skrmsh;
#[cfg(unix)]
mod stopping;
mod suites;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminal_graphics;
#[cfg(unix)]
mod terminal_manners;
mod timeshare;
mod transcripts;
mod wrappings;
