//! The command line: one file for each subcommand.

mod check;
mod convert;
mod describe;
mod destination;
mod json;
mod list;
mod misuse;
mod options;
mod practice;
mod programs;
mod record;
mod repl;
mod run;
mod scan;
mod screenshot;
mod session;
mod settings;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use options::{DisplayOptions, ListingOptions, SessionOptions, scheme_parser};

use crate::console::Output;
use crate::diagnostic::Finding;
use crate::frontend::ConsoleError;
use crate::machine::Scheme;
use crate::subcommand::{SubcommandError, exit_status, format_names};

/// What a newcomer does first.
const USAGE: &str = "\
typein                    Type a listing in at a prompt, where HELP explains the rest
       typein skrmsh             Play a bundled program; `typein programs` names them all
       typein FILE [OPTIONS]     Run a listing
       typein COMMAND [OPTIONS]  Any of the commands below, each with its own --help";

/// Type in, play and preserve the program listings that magazines printed.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, override_usage = USAGE)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A listing to run, or the name of a bundled program [default: the REPL]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: SessionOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Run a listing, or a bundled program
    Run {
        /// A listing, or the name of a bundled program
        file: PathBuf,
        #[command(flatten)]
        options: SessionOptions,
    },
    /// Type, edit and run listings at a prompt
    Repl {
        /// A listing to start with
        file: Option<PathBuf>,
        #[command(flatten)]
        options: SessionOptions,
    },
    /// Print a listing
    List {
        /// A listing, or the name of a bundled program
        file: PathBuf,
        /// Say what each instruction of a hex listing does, and draw its sprites
        #[arg(long)]
        explain: bool,
        /// Put a check code before each line: our own, or a magazine's
        #[arg(long, value_name = "SCHEME", num_args = 0..=1, require_equals = true)]
        #[arg(default_missing_value = "typein")]
        #[arg(value_parser = scheme_parser(), ignore_case = true, conflicts_with = "explain")]
        codes: Option<Scheme>,
        #[command(flatten)]
        options: ListingOptions,
        #[command(flatten)]
        settings: settings::SettingOptions,
    },
    /// Find typing mistakes without running
    Check {
        /// Listings, or the names of bundled programs
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Print each finding as a line of JSON
        #[arg(long)]
        json: bool,
        /// Make the fixes that are sure in each file, and show them
        #[arg(long)]
        fix: bool,
        #[command(flatten)]
        options: ListingOptions,
        #[command(flatten)]
        settings: settings::SettingOptions,
    },
    /// Type a listing in, line by line, against the original
    #[command(mut_arg("record", |record| record.hide(true)))]
    Practice {
        /// A listing, or the name of a bundled program
        file: PathBuf,
        /// Start from the first line, wherever you stopped
        #[arg(long)]
        restart: bool,
        #[command(flatten)]
        options: SessionOptions,
    },
    /// Write a listing in another format
    Convert {
        /// A listing, or the name of a bundled program
        file: PathBuf,
        /// Plain text, a magazine page, or a format of the machine's own [default: as the name
        /// after -o shows]
        #[arg(long, value_name = "FORMAT", value_parser = format_names())]
        to: Option<String>,
        /// The file to write, or - [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        page: convert::PageOptions,
        #[command(flatten)]
        options: ListingOptions,
    },
    /// Read a listing from screenshots, scans or photographs
    Scan {
        /// PNG or JPEG files: the pages of one listing
        #[arg(required = true)]
        pictures: Vec<PathBuf>,
        #[command(flatten)]
        options: scan::ScanOptions,
        #[command(flatten)]
        display: DisplayOptions,
    },
    /// Mend a listing in OCR text
    Mend {
        /// The text, which may be a whole article
        file: PathBuf,
        #[command(flatten)]
        options: scan::ScanOptions,
    },
    /// Replay transcripts, and show where they differ
    Test(test::TestOptions),
    /// Name and describe the bundled programs
    Programs,
    /// Print a script that completes typein's commands in a shell
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

/// Does what the process's arguments say, as the `typein` command.
pub fn command_line() -> ExitCode {
    if let Some(slip) = misuse::detached_switch() {
        Output::new().report(&slip);
        return ExitCode::from(exit_status(&Err(SubcommandError::Misused)));
    }
    let Arguments { command, file, options } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            misuse::report(&error, &Arguments::command());
            return ExitCode::from(exit_status(&Err(SubcommandError::Misused)));
        }
    };
    let command = match (command, file) {
        (Some(command), _) => command,
        (None, Some(file)) => Command::Run { file, options },
        (None, None) => Command::Repl { file: None, options },
    };
    let result = dispatch(command);
    match &result {
        Err(SubcommandError::Refused(finding)) => Output::new().report(finding),
        Err(SubcommandError::Console(ConsoleError::Io(reason))) => {
            Output::new().report(&Finding::error(reason));
        }
        _ => {}
    }
    ExitCode::from(exit_status(&result))
}

fn dispatch(command: Command) -> Result<(), SubcommandError> {
    match command {
        Command::Run { file, options } => run::run(&file, &options),
        Command::Repl { file, options } => repl::repl(file.as_deref(), &options),
        Command::List { file, explain, codes, options, settings } => {
            list::list(&file, explain, codes, options, &settings.0)
        }
        Command::Check { files, json, fix, options, settings } => {
            let mode = check::Mode { as_json: json, makes_fixes: fix, settings: settings.0 };
            check::check(&files, &mode, &options)
        }
        Command::Practice { file, restart, options } => {
            practice::practice(&file, restart, &options)
        }
        Command::Convert { file, to, output, page, options } => {
            convert::convert(&file, to.as_deref(), output.as_deref(), &page, &options)
        }
        Command::Scan { pictures, options, display } => {
            scan::scan(&pictures, display.graphics, &options)
        }
        Command::Mend { file, options } => scan::mend(file, &options),
        Command::Test(options) => test::test(&options),
        Command::Programs => programs::programs(),
        Command::Completions { shell } => describe::completions(shell, Arguments::command()),
        Command::Man => describe::man(Arguments::command()),
    }
}
