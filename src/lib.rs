//! Runs the program listings that magazines printed, as the real machines ran them.
//!
//! To embed a machine, choose a [`Model`], load text into it, and run it against a [`Host`]:
//!
//! ```
//! use typein::{Host, Model, Setup, Start, Stop};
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
//! let mut machine = Model::named("basic").unwrap().switch_on(&Setup::default());
//! let loaded = machine.language().read(b"10 PRINT 6*7", "bas").unwrap();
//! machine.load(&loaded.listing);
//!
//! let mut page = Page(String::new());
//! machine.start(Start::Run(None), false, &mut page).unwrap();
//! while machine.run(&mut page) == Stop::Yield {}
//! assert_eq!(page.0, " 42 \n");
//! ```

#![warn(missing_docs)]
// No input may cause a panic.
#![deny(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::string_slice, clippy::unwrap_used)]
#![deny(clippy::todo, clippy::unimplemented, clippy::unreachable)]
// These macros panic on a closed pipe; output goes through a console.
#![deny(clippy::print_stderr, clippy::print_stdout)]
// Much of what the machines offer is there for the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
// `clippy.toml` lists the ways to the outside world. Only the modules that say so here may take them.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

// Each module imports only from those in the groups below it, which a test holds it to.

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod transcript;

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod practice;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod repl;

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod console;

mod catalog;

#[cfg(feature = "cli")]
mod page;

mod basic;
mod chip8;
mod hp41;
mod rpl;

mod machine;

mod codes;

mod listing;

mod decimal;

mod diagnostic;

pub use catalog::Model;
#[cfg(feature = "cli")]
pub use cli::command_line;
pub use diagnostic::{Finding, Origin, Place, Severity};
pub use listing::{Listing, Unreadable};
pub use machine::{
    Answer, Frame, Host, Key, Language, Loaded, Machine, Panel, Picture, Position, Setup, Start, Stop, Suspension,
    TextCell, TextScreen, Tone,
};
#[cfg(fuzzing)]
pub use transcript::fuzz as fuzz_transcript;
