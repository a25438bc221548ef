//! What a running machine may ask of the world without waiting.

use std::time::Duration;

use super::{Picture, TextScreen};

/// The time from one frame of video to the next.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// The world around a machine. Only [`Host::print`] and [`Host::seed`] must be supplied; by
/// default there is no keyboard, no speaker, and a clock that stands still.
pub trait Host {
    /// Shows text, which may end in the middle of a line.
    fn print(&mut self, text: &str);

    /// Shows the machine's display. By default that is its text, as a line.
    fn show(&mut self, panel: &Panel) {
        self.print(&panel.plain());
    }

    /// Whether a program that draws in real time can be played here.
    fn can_animate(&self) -> bool {
        true
    }

    /// Shows a frame of video.
    fn animate(&mut self, _frame: Frame<'_>) {}

    /// Says what a program that has been shown is doing now, where its output does not.
    #[doc(hidden)]
    fn note_activity(&mut self, _activity: Activity<'_>) {}

    /// Shows whole lines that are about the machine, and no part of its output.
    fn remark(&mut self, _text: &str) {}

    /// A seed for random numbers: the user's if they chose one, else a fresh one.
    fn seed(&mut self) -> i64;

    /// The local time, counted from the start of 1970.
    fn clock(&mut self) -> Duration {
        Duration::ZERO
    }

    /// A time that only goes forward. No machine reads it: each counts its own work, so that a run
    /// can be replayed.
    fn stopwatch(&self) -> Duration {
        Duration::ZERO
    }

    /// The next key that has been pressed or released, if there is one.
    fn poll_key(&mut self) -> Option<Key> {
        None
    }

    /// Sounds a tone.
    fn sound(&mut self, _tone: Tone) {}
}

/// What a program is doing.
#[derive(Clone, Copy, Debug)]
pub enum Activity<'a> {
    /// It waits for a key of the keypad, or has stopped waiting.
    AwaitsKey(bool),
    /// It has come to its end, with this picture in view.
    Finished(&'a Picture),
    /// It has stopped on the message that was shown last, whose display now looks like this.
    StoppedOn(&'a Panel),
}

/// What a program that draws in real time shows now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Frame<'a> {
    /// Pixels, of which there is a frame sixty times a second.
    Pixels(&'a Picture),
    /// Characters, of which there is a frame when they have changed.
    Text(&'a TextScreen),
}

/// A display, for a host that can draw it better than as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// A calculator's display of one line.
    Lcd {
        /// The number or message.
        text: String,
        /// The names of the small signs that are lit.
        annunciators: Vec<&'static str>,
    },
    /// A stack of objects.
    Stack {
        /// From level 1 up. The highest may be left out.
        levels: Vec<String>,
        /// How many levels there are.
        depth: usize,
        /// The directory and the modes.
        status: String,
    },
    /// A screen of text that a program writes to.
    Screen {
        /// All that it shows.
        lines: Vec<String>,
        /// What has just been written, unless it has been cleared.
        written: Option<String>,
    },
    /// A screen of pixels that has come to rest, to wait for a key or because the run has stopped.
    Picture {
        /// What it shows.
        picture: Box<Picture>,
        /// Whether no frame follows it.
        is_last: bool,
    },
    /// The same for a screen of characters.
    Text {
        /// What it shows.
        screen: Box<TextScreen>,
        /// Whether no frame follows it.
        is_last: bool,
    },
}

impl Panel {
    /// The lines that stand for it in a pipe or a transcript.
    pub fn plain(&self) -> String {
        match self {
            Self::Lcd { text, .. } | Self::Screen { written: Some(text), .. } => {
                format!("{text}\n")
            }
            Self::Screen { written: None, .. } => String::new(),
            Self::Picture { picture, .. } => picture.plain(),
            Self::Text { screen, .. } => screen.plain(),
            Self::Stack { depth: 0, .. } => "Empty Stack\n".to_owned(),
            Self::Stack { levels, depth, .. } => {
                let left_out = (*depth > levels.len()).then(|| format!("{depth}: ...\n"));
                left_out
                    .into_iter()
                    .chain(
                        levels
                            .iter()
                            .enumerate()
                            .rev()
                            .map(|(at, text)| format!("{}: {text}\n", at + 1)),
                    )
                    .collect()
            }
        }
    }
}

/// Something that happened on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// The key for this character went down. Enter is CR, the arrow keys are `←↑→↓`, Home, End,
    /// Page Up, Page Down, Insert and Delete are `⇱⇲⇞⇟⎀⌦`, and F1 to F10 are `①` to `⑩`.
    Press(char),
    /// It came up again. Only a keypad that is held, as CHIP-8's is, cares.
    Release(char),
}

impl Key {
    /// The keys of a PC's numeric pad, from Home to Delete.
    pub(crate) const PAD: [char; 10] = ['⇱', '↑', '⇞', '←', '→', '⇲', '↓', '⇟', '⎀', '⌦'];
    pub(crate) const FUNCTION_KEYS: std::ops::RangeInclusive<char> = '①'..='⑩';
    /// It leaves a program that has a keypad.
    pub(crate) const ESCAPE: Self = Self::Press('\x1b');
    /// It starts such a program again.
    pub(crate) const BACKSPACE: Self = Self::Press('\x08');
}

/// A sound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    /// Its pitch.
    pub hertz: f32,
    /// How long it lasts.
    pub length: Duration,
}
