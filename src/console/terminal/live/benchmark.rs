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

/// Frames a second.
const TARGET: f64 = 30.0;

/// Frames in which every pixel differs from that of the one before: random squares of a size.
fn moving_squares(side: usize, frame: usize) -> Page {
    let picture = Picture::from_fn((320, 200), Video::PC, |x, y| {
        let square = (y / side * 320 + x / side) as u32;
        let random = square.wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA77);
        ((random >> 28) as usize + frame) as u8 % 16
    });
    Page { screen: Screen::Pixels(picture), typed: None, legend: None, inside: Vec::new() }
}

/// Lays out and encodes frames as fast as `send` takes them. Returns how many that is in a second,
/// for squares of 8 pixels and of 1.
fn frame_rates(window: Window, send: fn(&str)) -> [f64; 2] {
    const FRAMES: usize = 96;
    [8, 1].map(|side| {
        let pages: Vec<Page> = (0..FRAMES).map(|frame| moving_squares(side, frame)).collect();
        let mut painted = Painted::default();
        let began = Instant::now();
        for page in pages {
            send(&painted.changes_to(page.lay_out(window), false));
        }
        FRAMES as f64 / began.elapsed().as_secs_f64()
    })
}

/// Noise is only reported: no program draws it, and the terminal sets its pace.
fn report(window: Window, [squares, noise]: [f64; 2]) {
    let Window { graphics, columns, rows, .. } = window;
    eprintln!("{graphics:?} in {columns}x{rows}: squares {squares:.0}, noise {noise:.0} a second");
    assert!(squares >= TARGET, "the target is {TARGET}");
}

#[test]
#[ignore = "a benchmark"]
fn frame_rates_of_encoding() {
    for &graphics in Graphics::value_variants().iter().filter(|&&way| way != Graphics::Auto) {
        let window =
            Window { columns: 160, rows: 50, cell_size: Some((8, 16)), has_colour: true, graphics };
        report(window, frame_rates(window, |changes| assert_ne!(changes, "")));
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
    let rates = frame_rates(window, alt_screen::write);
    drop(alt_screen);
    report(window, rates);
}
