//! A machine's displays. Only the latest of each is kept, so a fast program cannot flood the page.

use serde::Serialize;
use tsify::Tsify;
use typein::{Afterglow, Frame, Inspection, Panel, Picture, TextScreen};

use super::update::abridged;

/// The most levels of a stack that the page shows.
const MAX_LEVELS_SHOWN: usize = 50;

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Display {
    Pixels(Pixels),
    Lcd {
        text: String,
        annunciators: Vec<&'static str>,
    },
    Stack {
        levels: Vec<String>,
        depth: usize,
        status: String,
    },
    /// A calculator's screen of text.
    Lines {
        lines: Vec<String>,
    },
    /// The labels of its menu keys.
    #[serde(rename_all = "camelCase")]
    Menu {
        labels: Vec<String>,
        has_more: bool,
    },
    /// What is inside a running machine.
    #[serde(rename_all = "camelCase")]
    Inside {
        lines: Vec<String>,
        keys_asked: String,
    },
}

#[derive(Serialize, Tsify)]
pub struct Pixels {
    size: (usize, usize),
    /// The width and height that it is shown in proportion to.
    shape: (usize, usize),
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    rgba: Vec<u8>,
    /// If it is a screen of characters.
    characters: Option<Characters>,
}

#[derive(Serialize, Tsify)]
pub struct Characters {
    text: String,
    /// The width and height of one, in pixels.
    cell: (usize, usize),
    /// The cursor's row and column.
    cursor: Option<(usize, usize)>,
}

/// A screen that has not been turned into pixels yet, which is the costly part.
enum Screen {
    Picture(Picture),
    Text(TextScreen),
}

/// What has changed since the page was last told.
#[derive(Default)]
pub struct Displays {
    screen: Option<Screen>,
    /// An LCD or a stack.
    panel: Option<Display>,
    lines: Option<Display>,
    menu: Option<Display>,
    inside: Option<Display>,
    afterglow: Afterglow,
    /// Whether the last thing shown was a frame.
    pub is_animating: bool,
}

impl Displays {
    pub fn animate(&mut self, frame: Frame<'_>) {
        self.is_animating = true;
        self.screen = match frame {
            Frame::Pixels(picture) => Some(Screen::Picture(self.afterglow.blend(picture))),
            Frame::Text(screen) => Some(Screen::Text(screen.without_scrollback())),
            _ => return,
        };
    }

    pub fn inspect(&mut self, inspection: &Inspection) {
        let Inspection { lines, keys_asked, .. } = inspection.clone();
        self.inside = Some(Display::Inside { lines, keys_asked });
    }

    pub fn show(&mut self, panel: &Panel) {
        self.is_animating &= matches!(
            panel,
            Panel::Text { is_last: false, .. } | Panel::Picture { is_last: false, .. }
        );
        match panel {
            Panel::Lcd { text, annunciators } => {
                self.screen = None;
                let annunciators = annunciators.clone();
                self.panel = Some(Display::Lcd { text: text.clone(), annunciators });
            }
            Panel::Stack { levels, depth, status } => {
                let levels = levels.iter().take(MAX_LEVELS_SHOWN).map(|level| abridged(level));
                let status = status.clone();
                self.panel =
                    Some(Display::Stack { levels: levels.collect(), depth: *depth, status });
            }
            Panel::Screen { lines, .. } => {
                self.screen = None;
                let lines = lines.iter().map(|line| abridged(line)).collect();
                self.lines = Some(Display::Lines { lines });
            }
            Panel::Menu { labels, has_more, .. } => {
                let labels = labels.iter().map(|label| abridged(label)).collect();
                self.menu = Some(Display::Menu { labels, has_more: *has_more });
            }
            Panel::Picture { picture, is_last: true } => {
                self.screen = Some(Screen::Picture(picture.as_ref().clone()));
            }
            Panel::Text { screen, is_last: true } => {
                let mut screen = screen.without_scrollback();
                screen.cursor = None;
                self.screen = Some(Screen::Text(screen));
            }
            // The frames show the other stills already. They are sent for transcripts.
            _ => {}
        }
    }

    /// The pixels come last, since on a calculator each other display takes them out of view.
    pub fn take(&mut self) -> Vec<Display> {
        let pixels = self.screen.take().map(|screen| match screen {
            Screen::Picture(picture) => Pixels::of(&picture),
            Screen::Text(screen) => {
                let cell = screen.cell_size();
                let characters = Characters { text: screen.plain(), cell, cursor: screen.cursor };
                Pixels { characters: Some(characters), ..Pixels::of(&screen.picture()) }
            }
        });
        let all = [
            self.panel.take(),
            self.lines.take(),
            self.menu.take(),
            self.inside.take(),
            pixels.map(Display::Pixels),
        ];
        all.into_iter().flatten().collect()
    }
}

impl Pixels {
    pub fn of(picture: &Picture) -> Self {
        let (size, shape) = (picture.size(), picture.shape());
        Self { size, shape, rgba: picture.rgba(), characters: None }
    }
}
