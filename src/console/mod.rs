//! The front ends of the `typein` command: a terminal for a person, and a pipe for a script. Here
//! is the disk too.

mod disk;
mod disk_drive;
mod escapes;
mod output;
mod pipe;
mod program_disk;
mod recording;
mod speaker;
mod state;
mod system;
mod terminal;

use std::io::{IsTerminal, stdin, stdout};

pub use disk::{Disk, send};
pub use disk_drive::DiskDrive;
pub use output::{Output, is_dumb_terminal, window};
pub use program_disk::ProgramDisk;
pub use speaker::Speaker;
pub use state::{StateFolder, state_folder};
pub use terminal::{Graphics, Proofreader};

use crate::frontend::{Console, ConsoleError};

/// What a console gives a machine, beside the standard streams.
pub struct Equipment {
    /// The user's choice, if any.
    pub seed: Option<i64>,
    pub speaker: Speaker,
    pub program_disk: ProgramDisk,
}

/// The console for the process's standard streams. `graphics` is how a terminal shows pixels.
pub fn attach(equipment: Equipment, graphics: Graphics) -> Box<dyn Console> {
    if stdin().is_terminal()
        && stdout().is_terminal()
        && let Some(editor) = terminal::LineEditor::new()
    {
        Box::new(terminal::Terminal::new(editor, equipment, graphics))
    } else {
        Box::new(pipe::Pipe::new(equipment))
    }
}
