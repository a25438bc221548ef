//! Runs the program listings that magazines printed, as the real machines ran them.
//!
//! To embed it, switch on a [`Machine`], load text into it, and run it against a [`Host`]:
//!
//! ```
//! use typein::{Answer, Host, Machine, Start, Stop};
//!
//! struct Page(String);
//!
//! impl Host for Page {
//!     fn print(&mut self, text: &str) {
//!         self.0.push_str(text);
//!     }
//!     fn seed(&mut self) -> i64 {
//!         7
//!     }
//! }
//!
//! let mut machine = Machine::named("basic").unwrap();
//! machine.load(b"10 INPUT N: PRINT 2*N", "bas").unwrap();
//!
//! let mut page = Page(String::new());
//! machine.start(Start::Run(None), &mut page).unwrap();
//! loop {
//!     match machine.run(&mut page) {
//!         Stop::Finished => break,
//!         Stop::Failed(finding) => panic!("{finding}"),
//!         Stop::WantsLine => machine.answer(Answer::Line("21".into())),
//!         Stop::WantsKey(_) => machine.answer(Answer::Nothing),
//!         // It has finished a slice of work, or wants time to pass.
//!         _ => {}
//!     }
//! }
//! assert_eq!(page.0, "?  42 \n");
//! ```
//!
//! A [`Session`] is driven in the same way, and is the whole REPL: numbered lines, LIST, EDIT,
//! CHECK and the debugger, on every machine. A [`Draft`] is a listing in an editor beside it.
//! A [`Scanner`] reads one from pictures.
//!
//! With `default-features = false` both are built without the command and its terminal crates.

#![warn(missing_docs)]
// No input may cause a panic.
#![deny(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used
)]
#![deny(clippy::todo, clippy::unimplemented, clippy::unreachable)]
// These macros panic on a closed pipe; output goes through a console.
#![deny(clippy::print_stderr, clippy::print_stdout)]
// Much of what the machines offer is there for the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
// `clippy.toml` lists the ways to the outside world. Only the modules that say so here may take
// them.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

// Each module imports only from those in the groups below it. A test checks this.

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
mod embed;
#[cfg(all(feature = "cli", any(fuzzing, test)))]
mod fuzzing;

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod console;

mod transcript;

mod subcommand;

mod practice;
mod repl;

mod frontend;

mod scan;

mod repair;

mod catalog;

mod page;

mod basic;
mod chip8;
mod hp41;
mod rpl;

mod machine;

mod screen;

mod codes;

mod listing;

mod calendar;

mod decimal;

mod digits;

mod sorting;

mod diagnostic;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
#[cfg(feature = "cli")]
pub use console::DiskDrive;
pub use diagnostic::{Finding, Fix, Severity};
pub use embed::{
    Correction, Draft, Machine, Mark, Model, Overview, Program, Proof, Reading, Scanner, Session,
    SessionHost, Transcript,
};
pub use frontend::{Input, Need, Prompt};
#[cfg(fuzzing)]
pub use fuzzing::fuzz;
pub use machine::{
    Answer, Drive, Frame, Host, Inspection, Key, KeyCode, Keyboard, Keypad, MemoryDrive, Panel,
    Picture, Setting, Start, Stop, Style, TextCell, TextScreen, Tone, Waveform,
};
pub use scan::{Doubt, ProofLine, Region, Strip};
pub use screen::{Afterglow, lcd_segments};
pub use transcript::TestFailure;
