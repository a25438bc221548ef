//! The ways in which a terminal can show pixels, and which of them this one has.

#[cfg(unix)]
mod probe;
mod protocols;

pub use protocols::{Image, ImageWriter, Protocol};

use crate::console::output::{colour_is_wanted, window};

/// The user's choice of how pixels are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Graphics {
    #[default]
    Auto,
    Kitty,
    Sixel,
    Iterm2,
    Blocks,
    Braille,
}

/// What a terminal has said about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    has_kitty: bool,
    has_sixel: bool,
    /// The width and height of a character's cell, in pixels.
    cell_size: Option<(usize, usize)>,
}

/// What there is to draw on.
#[derive(Clone, Copy)]
pub struct Window {
    pub columns: usize,
    pub rows: usize,
    /// The width and height of a character's cell in pixels, if the terminal tells them.
    pub cell_size: Option<(usize, usize)>,
    pub has_colour: bool,
    /// [`Graphics::Auto`] here means whichever characters suit best.
    pub graphics: Graphics,
}

impl Graphics {
    pub fn protocol(self) -> Option<Protocol> {
        match self {
            Self::Kitty => Some(Protocol::Kitty),
            Self::Sixel => Some(Protocol::Sixel),
            Self::Iterm2 => Some(Protocol::Iterm2),
            Self::Auto | Self::Blocks | Self::Braille => None,
        }
    }

    /// Asks the terminal what it can do, if that matters to this choice. It must be in raw mode and
    /// on its alternate screen, since one that does not know a question may print it.
    pub fn ask_terminal(self) -> Abilities {
        let may_use_images = match self {
            Self::Auto => colour_is_wanted(),
            Self::Kitty | Self::Sixel | Self::Iterm2 => true,
            Self::Blocks | Self::Braille => false,
        };
        #[cfg(unix)]
        if may_use_images && !is_in_multiplexer() {
            return probe::ask();
        }
        Abilities::default()
    }
}

impl Window {
    /// The terminal's window as it is now.
    pub fn current(choice: Graphics, abilities: Abilities) -> Self {
        let (columns, rows) = window();
        // The system's figure comes first, because it follows a change of font.
        let cell_size = system_cell_size().or(abilities.cell_size);
        let graphics = match choice {
            Graphics::Auto if abilities.has_kitty => Graphics::Kitty,
            // Each of these has sixel too, which shows that the variables are not inherited ones.
            Graphics::Auto if abilities.has_sixel && claims_iterm2() => Graphics::Iterm2,
            // A sixel image is not scaled to fit, so one of a guessed size could scroll the window.
            Graphics::Auto if abilities.has_sixel && cell_size.is_some() => Graphics::Sixel,
            _ => choice,
        };
        Self { columns, rows, cell_size, has_colour: colour_is_wanted(), graphics }
    }
}

fn system_cell_size() -> Option<(usize, usize)> {
    let size = crossterm::terminal::window_size().ok()?;
    let width = size.width.checked_div(size.columns)?;
    let height = size.height.checked_div(size.rows)?;
    if width > 0 && height > 0 { Some((width.into(), height.into())) } else { None }
}

/// tmux and screen answer for themselves and not for the terminal that shows them, and they take
/// kitty's question for a new title.
#[cfg(unix)]
fn is_in_multiplexer() -> bool {
    let name = std::env::var("TERM").unwrap_or_default();
    name.starts_with("tmux") || name.starts_with("screen") || std::env::var_os("TMUX").is_some()
}

/// There is no question for iTerm2's protocol, so the terminals that have it are known by name.
fn claims_iterm2() -> bool {
    let names = ["TERM_PROGRAM", "LC_TERMINAL"].map(|name| std::env::var(name).unwrap_or_default());
    names.iter().any(|name| ["iTerm.app", "iTerm2", "WezTerm", "mintty"].contains(&name.as_str()))
}
