//! What `run` and `repl` share: the console, and the recording of it.

use std::path::Path;

use super::CliError;
use super::options::SessionOptions;
use crate::catalog::Model;
use crate::console::{self, Console, ConsoleError, Disk, Files, Opened, Speaker};
use crate::diagnostic::Finding;
use crate::transcript::{Header, Mode, Recorder};

/// Reads the listing, if there is one, and holds a session on it.
pub fn hold(
    file: Option<&Path>,
    mode: Mode,
    options: &SessionOptions,
    session: impl FnOnce(Option<Opened>, &mut dyn Console) -> Result<(), CliError>,
) -> Result<(), CliError> {
    let chosen = options.listing.machine;
    let opened = file.map(|file| options.listing.open(file)).transpose()?;
    if let Some(model) = opened.as_ref().map(|opened| opened.model).filter(|_| mode == Mode::Run)
        && let Some(name) = options.settings.0.foreign_to(model)
    {
        return Err(Finding::error(format!("--{name} does not apply to {}", model.title)).into());
    }
    if let Some((sound, session)) = options.wav.as_deref().zip(options.record.as_deref())
        && std::path::absolute(sound).ok() == std::path::absolute(session).ok()
        && !Disk.is_stream(sound)
    {
        return Err(Finding::error("--wav and --record name the same file").into());
    }
    let mut console =
        console::attach(options.seed, Speaker::new(options.mute, options.wav.as_deref())?);
    if file.is_none()
        && let Some(note) = options.listing.idle_dialect(options.listing.choice().or_usual())
    {
        console.report(&note);
    }
    let outcome = match &options.record {
        None => session(opened, console.as_mut()),
        Some(path) => {
            let machine =
                opened.as_ref().map(|opened| opened.model).or(chosen).or(Some(Model::usual()));
            let (program, settings) = (file.map(Path::to_owned), options.settings.0.clone());
            let dialect = options.listing.choice().dialect;
            let header = Header {
                machine,
                dialect,
                program,
                mode: Some(mode),
                settings,
                ..Header::default()
            };
            let program_bytes = opened.as_ref().and_then(|opened| opened.file_bytes.clone());
            let mut recorder = Recorder::new(path, header, program_bytes, console.as_mut())?;
            let outcome = session(opened, &mut recorder);
            recorder.finish()?;
            outcome
        }
    };
    match console.close() {
        Err(error @ ConsoleError::Io(_)) => Err(error.into()),
        _ => outcome,
    }
}
