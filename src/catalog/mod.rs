//! The machines by name, which one a file is for, and the bundled programs.

mod programs;
mod reading;
mod recognise;
mod saved;
mod settings;

use std::sync::LazyLock;

pub use programs::{PROGRAMS, Program};
pub use reading::read;
pub use recognise::Unrecognised;
pub use saved::{marked_file, text_file};
pub use settings::{FileSettings, Settings};

use crate::basic::{Basic, Dialect, dialects};
use crate::chip8::{self, Chip8, Chip8Language};
use crate::hp41::{self, Hp41, Hp41Language};
use crate::machine::{Format, Language, Machine, Setting, Setup};
use crate::rpl::{self, Rpl, RplLanguage};

/// A kind of machine, in one dialect.
pub struct Model {
    name: &'static str,
    /// The name of the dialect, if the machine has several.
    pub dialect: Option<&'static str>,
    pub title: &'static str,
    /// The extensions of its files, with that of text first.
    extensions: &'static [&'static str],
    pub language: &'static dyn Language,
    /// How to start, for the banner.
    pub greeting: &'static str,
    /// What to type to start a listing.
    pub entry: &'static str,
    /// How to answer a program that has stopped.
    pub while_running: &'static str,
    pub settings: &'static [Setting],
    build: Build,
}

/// How a model's machine is made.
enum Build {
    Basic(&'static Dialect),
    Other(fn() -> Box<dyn Machine>),
}

/// BASIC in one dialect. The reference is the model's `Language`, so it too must last.
const fn basic(dialect: &'static &'static Dialect) -> Model {
    Model {
        name: "basic",
        dialect: Some(dialect.name),
        title: dialect.title,
        extensions: &["bas"],
        language: dialect,
        greeting: "Type numbered lines, then RUN.",
        entry: "some numbered lines",
        while_running: "Answer, and press Enter.",
        settings: dialect.settings,
        build: Build::Basic(dialect),
    }
}

static BASIC: Model = basic(&dialects::USUAL);

static HP41: Model = Model {
    name: "hp41",
    dialect: None,
    title: "HP-41CX",
    extensions: &["hp41", "41", "raw"],
    language: &Hp41Language,
    greeting: "Type keystrokes, as 2 ENTER 3 +, or a program from 01 LBL \"NAME\" on, then RUN.",
    entry: "numbered steps from 01 LBL \"NAME\" on",
    while_running: "Type keystrokes, such as 5 R/S or A, and then Enter. \
        At a prompt, Enter alone is R/S.",
    settings: &hp41::SETTINGS,
    build: Build::Other(|| Box::new(Hp41::new())),
};

static RPL: Model = Model {
    name: "rpl",
    dialect: None,
    title: "HP 48GX",
    extensions: &["rpl"],
    language: &RplLanguage,
    greeting: "Type a command line, as 2 3 +, or a listing from 01 << on, then RUN.",
    entry: "numbered lines from 01 << on",
    while_running: "At HALT, type the answer and CONT, as in 5 CONT.",
    settings: &rpl::SETTINGS,
    build: Build::Other(|| Box::new(Rpl::new())),
};

static CHIP8: Model = Model {
    name: "chip8",
    dialect: None,
    title: "CHIP-8",
    extensions: &["hex", "ch8", "c8", "sc8", "xo8"],
    language: &Chip8Language::ANY,
    greeting: "Type rows of hex, as 0200 6108 2258, or AUTO and the words alone, then RUN.",
    entry: "rows of hex, as 0200 6108 2258",
    while_running: "",
    settings: &chip8::SETTINGS,
    build: Build::Other(|| Box::new(Chip8::new())),
};

static MODELS: [&Model; 4] = [&BASIC, &HP41, &RPL, &CHIP8];
/// The dialects beside each machine's usual one.
static OTHER_DIALECTS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    dialects::ALL.iter().filter(|dialect| !dialect.is_usual()).map(basic).collect()
});

/// What the user has said that a listing is for.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub machine: Option<&'static Model>,
    pub dialect: Option<&'static Model>,
}

impl Choice {
    /// One machine in one dialect.
    pub fn of(model: &'static Model) -> Self {
        Self { machine: Some(model), dialect: Some(model) }
    }

    /// A machine, in the chosen dialect if that is one of its own.
    pub fn applied_to(self, model: &'static Model) -> &'static Model {
        match self.dialect {
            Some(dialect) if dialect.is_same_machine(model) => dialect,
            _ => model,
        }
    }

    /// The machine to start with when no listing says otherwise.
    pub fn model_or_default(self) -> &'static Model {
        self.applied_to(self.machine.unwrap_or(Model::usual()))
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_machine(other) && self.dialect == other.dialect
    }
}

impl Model {
    /// Every machine, each in its usual dialect.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        MODELS.iter().copied()
    }

    /// The machine of this name, in either case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|model| model.name.eq_ignore_ascii_case(name))
    }

    /// The dialect of this name, in either case.
    pub fn of_dialect(name: &str) -> Option<&'static Self> {
        Self::with_dialects()
            .find(|model| model.dialect.is_some_and(|dialect| dialect.eq_ignore_ascii_case(name)))
    }

    /// Every machine in each of its dialects, with the usual ones first.
    pub fn with_dialects() -> impl Iterator<Item = &'static Self> {
        Self::all().chain(OTHER_DIALECTS.iter())
    }

    pub fn dialect_names() -> impl Iterator<Item = &'static str> {
        Self::with_dialects().filter_map(|model| model.dialect)
    }

    /// Whether two models are one machine, in the same dialect or not.
    pub fn is_same_machine(&self, other: &Self) -> bool {
        self.name == other.name
    }

    /// The machine's name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name of the dialect, or else of the machine.
    pub fn own_name(&self) -> &'static str {
        self.dialect.unwrap_or(self.name)
    }

    /// The model that a machine's name or a dialect's stands for.
    pub fn of_own_name(name: &str) -> Option<&'static Self> {
        Self::named(name).or_else(|| Self::of_dialect(name))
    }

    /// The extension of its listings as text.
    pub fn text_extension(&self) -> &'static str {
        self.extensions.first().unwrap_or(&"txt")
    }

    /// A new machine of this model.
    pub fn switch_on(&self, setup: &Setup) -> Box<dyn Machine> {
        match self.build {
            Build::Basic(dialect) => Box::new(Basic::new(setup, dialect)),
            Build::Other(build) => build(),
        }
    }

    /// Its language, under the settings that a machine of this model has.
    pub fn language_of(&self, machine: &dyn Machine) -> &'static dyn Language {
        machine.language().unwrap_or(self.language)
    }

    /// The model to use when nothing says otherwise.
    pub fn usual() -> &'static Self {
        &BASIC
    }

    /// The file formats of every machine.
    pub fn formats() -> impl Iterator<Item = &'static Format> {
        Self::all().flat_map(|model| model.language.formats())
    }

    /// The format of a name or an extension, in either case.
    pub fn format_of(name: &str) -> Option<&'static Format> {
        Self::formats().find(|format| format.names().any(|known| known.eq_ignore_ascii_case(name)))
    }

    /// Whether a format, or the extension of its files, is one of bytes and not text.
    pub fn is_binary_format(name: &str) -> bool {
        Self::format_of(name).is_some_and(|format| format.is_binary)
    }

    /// The model for which the magazines printed their check codes.
    pub fn of_magazine_codes() -> &'static Self {
        &BASIC
    }

    /// The model that a file's extension names.
    pub fn for_extension(extension: &str) -> Option<&'static Self> {
        Self::all().find(|model| model.extensions.contains(&extension))
    }
}
