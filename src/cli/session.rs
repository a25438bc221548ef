//! What `run`, `repl` and `practice` share: the console, and the recording of it.

use std::path::{Path, PathBuf};

use super::options::SessionOptions;
use super::record::TranscriptFile;
use super::screenshot;
use crate::catalog::Model;
use crate::catalog::Settings;
use crate::console::{self, Disk, Equipment, ProgramDisk, Speaker};
use crate::diagnostic::Finding;
use crate::frontend::{Console, ConsoleError, Files, Opened};
use crate::subcommand::SubcommandError;
use crate::transcript::{Header, Mode, Recorder, Recording};

/// Reads the listing, if there is one, and calls `session` with it and a console.
pub fn with_console(
    file: Option<&Path>,
    mode: Mode,
    options: &SessionOptions,
    session: impl FnOnce(Option<Opened>, &mut dyn Console) -> Result<(), SubcommandError>,
) -> Result<(), SubcommandError> {
    let opened = file.map(|file| options.listing.open(file)).transpose()?;
    let model = opened.as_ref().map(|opened| opened.model);
    validate(options, mode, model)?;

    let mut program_disk = ProgramDisk::new(options.disk.as_deref())?;
    if let Some(file) = file {
        program_disk.follow(file);
    }
    let equipment = Equipment {
        seed: options.seed,
        speaker: Speaker::new(options.mute, options.wav.as_deref())?,
        program_disk,
    };
    let mut console = console::attach(equipment, options.display.graphics);
    if file.is_none()
        && let Some(note) =
            options.listing.unused_dialect(options.listing.choice().model_or_default())
    {
        console.report(&note);
    }
    let result = match &options.record {
        None => session(opened, console.as_mut()),
        Some(path) => {
            let header = Header {
                machine: Some(model.or(options.listing.machine).unwrap_or(Model::usual())),
                dialect: options.listing.choice().dialect,
                program: file.map(Path::to_owned),
                mode: Some(mode),
                settings: options.settings.0.clone(),
                ..Header::default()
            };
            let program_bytes = opened.as_ref().and_then(|opened| opened.file_bytes.clone());
            let mut file = TranscriptFile::prepare(path, &header)?;
            let mut recording = Recording::new(header, program_bytes);
            let mut recorder = Recorder::new(&mut recording, console.as_mut(), Some(&mut file));
            let result = session(opened, &mut recorder);
            console.remark(&file.finish(&recording)?);
            result
        }
    };
    match console.close() {
        Err(error @ ConsoleError::Io(_)) => Err(error.into()),
        _ => result,
    }
}

/// Refuses options that do not go together. The REPL takes any setting, as it has every machine.
fn validate(options: &SessionOptions, mode: Mode, model: Option<&Model>) -> Result<(), Finding> {
    if mode == Mode::Run
        && let Some(model) = model
        && let Some(name) = options.settings.0.foreign_to(model)
    {
        return Err(Settings::not_for(model, name, &format!("--{name}")));
    }
    let outputs =
        [("wav", &options.wav), ("record", &options.record), ("screenshot", &options.screenshot)];
    let mut seen: Vec<(&str, PathBuf)> = Vec::new();
    for (option, path) in outputs {
        let Some(path) = path.as_deref().filter(|path| !Disk.is_stream(path)) else { continue };
        let Some(path) = Disk.absolute(path) else { continue };
        if let Some((other, _)) = seen.iter().find(|(_, other_path)| *other_path == path) {
            return Err(Finding::error(format!("--{other} and --{option} name the same file")));
        }
        seen.push((option, path));
    }
    if let Some(path) = &options.screenshot {
        screenshot::prepare(path, if mode == Mode::Run { model } else { None })?;
    }
    Ok(())
}
