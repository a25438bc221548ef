//! What a running machine may ask of its host without waiting, and the values that pass between
//! them.

use std::time::Duration;

use super::{Drive, Key, Keyboard, Picture, TextScreen, Tone};

/// The time from one frame of video to the next.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// What a running machine calls for output, and for input that takes no waiting.
///
/// Only [`Host::print`] and [`Host::seed`] must be implemented. By default there is no keyboard and
/// no speaker, and the clock stands still.
pub trait Host {
    /// Shows text, which may end in the middle of a line.
    fn print(&mut self, text: &str);

    /// Shows the machine's display. By default this prints [`Panel::plain`].
    fn show(&mut self, panel: &Panel) {
        self.print(&panel.plain());
    }

    /// Whether the host can show a program that draws in real time, through [`Host::animate`]. If
    /// not, GW-BASIC prints its output as a stream of text, and CHIP-8 runs only for a set number
    /// of frames. Either way a machine keeps its screen, and a program computes the same.
    fn can_animate(&self) -> bool {
        true
    }

    /// Whether a person is there, who reads remarks and for whom a wait takes real time. If not, a
    /// CHIP-8 run of a set number of frames still gives its sound and its waits, to be recorded.
    fn is_attended(&self) -> bool {
        self.can_animate()
    }

    /// Whether a program that runs in real time should be slowed to its machine's own speed, where
    /// the user has chosen none.
    fn prefers_pace(&self) -> bool {
        false
    }

    /// Tells the host which keyboard the machine has. Every machine does so when a run starts.
    fn use_keyboard(&mut self, _keyboard: Keyboard) {}

    /// Shows a frame of video.
    fn animate(&mut self, _frame: Frame<'_>) {}

    /// Offers a view inside the machine, to show beside the screen. CHIP-8 does so after each frame
    /// of video, and when it stops.
    fn inspect(&mut self, _inspection: &Inspection) {}

    /// Tells the host what a program on display is doing, where its output does not show that.
    #[doc(hidden)]
    fn note_activity(&mut self, _activity: Activity<'_>) {}

    /// Shows a message about the machine, in whole lines. It is no part of the program's output.
    fn remark(&mut self, _text: &str) {}

    /// A seed for random numbers: the user's if they chose one, else a fresh one.
    fn seed(&mut self) -> i64;

    /// The local date and time, as the time since the start of 1970.
    fn clock(&mut self) -> Duration {
        Duration::ZERO
    }

    /// A monotonic clock. No machine reads it: each measures time by the work that it has done, so
    /// that a run can be replayed.
    fn stopwatch(&self) -> Duration {
        Duration::ZERO
    }

    /// The next key press or release, if one is waiting. This must not block.
    fn poll_key(&mut self) -> Option<Key> {
        None
    }

    /// Sounds a tone, after any that are still to be heard.
    fn sound(&mut self, _tone: Tone) {}

    /// The folder that holds a program's files, if the host has one.
    fn drive(&mut self) -> Option<&mut dyn Drive> {
        None
    }
}

/// What a program is doing, for [`Host::note_activity`].
#[derive(Clone, Copy, Debug)]
pub enum Activity<'a> {
    /// Whether the program is blocked until a key of the keypad is pressed.
    AwaitsKey(bool),
    /// The program is in a loop that changes nothing, and only a key could end that.
    Idle,
    /// The program has ended, and this is its last picture.
    Finished(&'a Picture),
    /// The program has stopped with the message that was shown last still on display. The panel is
    /// that display as it looks now, and replaces it.
    StoppedOn(&'a Panel),
}

/// The inside of a running machine, for [`Host::inspect`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// Its registers, timers, stack and coming instructions, as up to 16 lines of 40 characters.
    pub lines: Vec<String>,
    /// The keys of its [`Keypad`](super::Keypad) that the program has been asking for.
    pub keys_asked: String,
}

impl Inspection {
    pub(crate) const COLUMNS: usize = 40;
    pub(crate) const ROWS: usize = 16;
}

/// One frame of a program that draws in real time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Frame<'a> {
    /// A screen of pixels. Such a frame comes fifty or sixty times a second.
    Pixels(&'a Picture),
    /// A screen of characters, which may have pixels too. Such a frame comes when it has changed.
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
        /// The names of the indicators that are lit, such as `RAD`.
        annunciators: Vec<&'static str>,
    },
    /// A stack of objects.
    Stack {
        /// The objects as text, from level 1 up. The highest levels may be left out.
        levels: Vec<String>,
        /// How many levels there are.
        depth: usize,
        /// The status line: the current directory and the modes.
        status: String,
    },
    /// A calculator's screen of text that a program writes to.
    Screen {
        /// Every row of the screen.
        lines: Vec<String>,
        /// The text that has just been written, or `None` if the screen has been cleared.
        written: Option<String>,
    },
    /// A line that a calculator's printer has printed.
    #[non_exhaustive]
    Paper {
        /// What stands in each place of the line. A place that has only dots holds `▒`.
        cells: Vec<String>,
        /// The line dot for dot.
        dots: Box<Picture>,
        /// The dots that are no part of a character. `None` if the program prints only characters.
        graphics: Option<Box<Picture>>,
    },
    /// The labels of a calculator's menu keys. A line that ends in `F1` presses the first.
    #[non_exhaustive]
    Menu {
        /// One for each key up to the last that has one. There are none once the menu has gone.
        labels: Vec<String>,
        /// Whether a line that ends in `NXT` turns to more labels.
        has_more: bool,
    },
    /// A still of a screen of pixels, taken when the program waits for a key or the run stops.
    Picture {
        /// What it shows.
        picture: Box<Picture>,
        /// Whether the run has stopped, so that no frame follows.
        is_last: bool,
    },
    /// A still of a screen of characters, taken at the same moments.
    Text {
        /// What it shows.
        screen: Box<TextScreen>,
        /// Whether the run has stopped, so that no frame follows.
        is_last: bool,
    },
}

impl Panel {
    /// The display as plain lines of text, as a pipe or a transcript gets it.
    pub fn plain(&self) -> String {
        match self {
            Self::Lcd { text, .. } | Self::Screen { written: Some(text), .. } => {
                format!("{text}\n")
            }
            Self::Screen { written: None, .. } | Self::Menu { .. } => String::new(),
            Self::Paper { cells, .. } => format!("|{}|\n", cells.concat()),
            Self::Picture { picture, .. } => picture.plain(),
            Self::Text { screen, .. } => screen.plain(),
            Self::Stack { depth: 0, .. } => "Empty Stack\n".to_owned(),
            Self::Stack { levels, depth, .. } => {
                let mut text = String::new();
                if *depth > levels.len() {
                    text += &format!("{depth}: ...\n");
                }
                for (index, object) in levels.iter().enumerate().rev() {
                    text += &format!("{}: {object}\n", index + 1);
                }
                text
            }
        }
    }
}
