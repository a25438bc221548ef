//! How many frames of 320 by 200 pixels can be shown in a second. No machine makes those yet, so
//! this benchmark cannot be in `benches/`, which sees only the command. `docs/speed.md` says how to
//! run it.

#![allow(clippy::print_stderr)]

use std::time::Instant;

use clap::ValueEnum;

use super::alt_screen::{self, AltScreen};
use super::page::{Page, Screen};
use super::painter::Painted;
use crate::console::terminal::graphics::{Graphics, Window};
use crate::screen::{Picture, Video};

/// Frames in which every pixel differs from that of the one before: random squares of a size.
fn moving_squares(side: usize, frame: usize) -> Page {
    let picture = Picture::from_fn((320, 200), Video::PC, |x, y| {
        let square = (y / side * 320 + x / side) as u32;
        let random = square.wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA77);
        ((random >> 28) as usize + frame) as u8 % 16
    });
    Page { screen: Screen::Pixels(picture), typed: None, legend: None }
}

/// Lays out and encodes frames as fast as `send` takes them, and says how that went.
fn frame_rates(window: Window, send: fn(&str)) -> String {
    const FRAMES: usize = 96;
    let mut report = format!("{:?} in {}x{}:", window.graphics, window.columns, window.rows);
    for side in [8, 1] {
        let pages: Vec<Page> = (0..FRAMES).map(|frame| moving_squares(side, frame)).collect();
        let mut painted = Painted::default();
        let mut bytes = 0;
        let began = Instant::now();
        for page in pages {
            let changes = painted.changes_to(page.lay_out(window), false);
            assert_ne!(changes, "");
            bytes += changes.len();
            send(&changes);
        }
        let rate = FRAMES as f64 / began.elapsed().as_secs_f64();
        report +=
            &format!("  squares of {side}: {rate:.0} a second, {} KB each;", bytes / FRAMES / 1000);
    }
    report
}

#[test]
#[ignore = "a benchmark"]
fn frame_rates_of_encoding() {
    for &graphics in Graphics::value_variants().iter().filter(|&&way| way != Graphics::Auto) {
        let window =
            Window { columns: 160, rows: 50, cell_size: Some((8, 16)), has_colour: true, graphics };
        eprintln!("{}", frame_rates(window, |_| {}));
    }
}

#[test]
#[ignore = "a benchmark, which needs a terminal"]
fn frame_rates_in_this_terminal() {
    let alt_screen = AltScreen::enter(false);
    let window = Window::current(Graphics::Auto, Graphics::Auto.ask_terminal());
    if let Some(protocol) = window.graphics.protocol() {
        alt_screen::note_images(protocol);
    }
    let report = frame_rates(window, alt_screen::write);
    drop(alt_screen);
    eprintln!("{report}");
}
