//! Screens that no machine has yet: 320 by 200 pixels in sixteen colours, with text, and typed at.

use std::io::{Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use clap::ValueEnum;
use expect_test::expect;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::page::{Page, Screen, still};
use super::painter::Painted;
use crate::console::terminal::graphics::{Graphics, Window};
use crate::console::{Equipment, ProgramDisk, Speaker, attach};
use crate::machine::{Frame, Key, Keyboard, Picture, TextCell, TextScreen};
use crate::screen::{Font, Video};

const CGA_FONT: Font = Font { width: 8, height: 8 };

fn window(columns: usize, rows: usize, graphics: Graphics) -> Window {
    Window { columns, rows, cell_size: Some((8, 16)), has_colour: false, graphics }
}

/// A frame and a diagonal, each one pixel wide, with text at the edges and a question.
fn drawing() -> TextScreen {
    let is_lit = |x: usize, y: usize| x == 0 || x == 319 || y == 0 || y == 199 || x == y + 60;
    let picture = Picture::from_fn((320, 200), Video::PC, |x, y| 2 * u8::from(is_lit(x, y)));
    let mut screen = TextScreen::over(picture, CGA_FONT);
    for (row, start, text) in
        [(1, 1, "SCORE 120"), (1, 32, "SHIPS 3"), (22, 2, "Two rows"), (23, 2, "NAME?")]
    {
        for (column, glyph) in (start..).zip(text.chars()) {
            screen.put(row, column, TextCell { glyph, ink: 14, paper: 0 });
        }
    }
    screen.cursor = Some((23, 8));
    screen
}

fn typed_on(screen: Screen, line: &str) -> Page {
    Page { screen, typed: Some(line.to_owned()), legend: None, inside: Vec::new() }
}

#[test]
fn in_characters_thin_lines_survive_and_text_stays_text() {
    let page = typed_on(Screen::Text(drawing()), "ADA");
    expect![[r#"
        ▛SCORE 120▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀SHIPS 3▜
        ▌        ▝▙                            ▐
        ▌          ▜▄                          ▐
        ▌           ▝▜▄                        ▐
        ▌             ▝▚▖                      ▐
        ▌               ▀▙▖                    ▐
        ▌                 ▀▄                   ▐
        ▌                   ▜▄                 ▐
        ▌                    ▝▜▖               ▐
        ▌                      ▝▙▖             ▐
        ▌                        ▀▙▖           ▐
        ▌                          ▀▄          ▐
        ▌ Two rows                  ▝▜▄        ▐
        ▙▄NAME? ADA_▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▟▙▄▄▄▄▄▄▄▟
    "#]]
    .assert_eq(&page.lay_out(window(40, 14, Graphics::Auto)).canvas.lines());
    expect![[r#"
        ┌────────────────────────────────────────┐
        │⡏SCORE 120⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉SHIPS 3⢹│
        │⡇         ⠙⢦⡀                          ⢸│
        │⡇           ⠈⠳⣄                        ⢸│
        │⡇              ⠙⢦⡀                     ⢸│
        │⡇                ⠈⠳⣄                   ⢸│
        │⡇                   ⠙⢦⡀                ⢸│
        │⡇                     ⠈⠳⣄              ⢸│
        │⡇                        ⠙⢦⡀           ⢸│
        │⡇ Two rows                 ⠈⠳⣄         ⢸│
        │⣇⣀NAME?⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣙⣦⣀⣀⣀⣀⣀⣀⣀⣸│
        └────────────────────────────────────────┘
    "#]]
    .assert_eq(&still(Frame::Text(&drawing()), window(48, 14, Graphics::Braille)));
}

#[test]
fn in_an_image_the_typed_line_is_among_the_pixels() {
    let page = typed_on(Screen::Text(drawing()), "A");
    let (image, picture) = page.lay_out(window(100, 40, Graphics::Sixel)).image.unwrap();
    assert_eq!((image.corner, image.size), ((10, 0), (640, 480)));
    let mut expected = drawing();
    expected.put(23, 8, TextCell { glyph: 'A', ink: 15, paper: 0 });
    expected.put(23, 9, TextCell { glyph: '_', ink: 15, paper: 0 });
    assert!(picture == expected.picture());

    let too_small = page.lay_out(window(39, 14, Graphics::Sixel));
    assert!(too_small.image.is_none() && too_small.canvas.lines().contains("NAME? A_"));
}

#[test]
fn a_screen_without_a_cursor_has_its_line_typed_under_it() {
    let page = typed_on(Screen::Pixels(drawing().picture()), "ADA");
    let scene = page.lay_out(window(80, 24, Graphics::Auto));
    assert_eq!(scene.canvas.lines().lines().last(), Some("         ADA"));
    assert_eq!(scene.cursor, Some((12, 23)));
}

#[test]
fn no_image_leaves_its_window_and_an_unchanged_page_costs_nothing() {
    let lcd = Picture::from_fn((131, 64), Video::LCD, |x, y| u8::from(x == y));
    for screen in [Screen::Text(drawing()), Screen::Pixels(lcd)] {
        let page = typed_on(screen, &"long ".repeat(30));
        for (columns, rows) in [(1, 1), (2, 50), (200, 2), (31, 9), (32, 8), (45, 17)] {
            for &graphics in Graphics::value_variants() {
                let window = window(columns, rows, graphics);
                if let Some((image, _)) = page.lay_out(window).image {
                    let (width, height) = image.extent();
                    assert!(image.corner.0 + width <= columns && height < rows);
                }
                let mut painted = Painted::default();
                assert_ne!(painted.changes_to(page.lay_out(window), false), "");
                assert_eq!(painted.changes_to(page.lay_out(window), false), "");
            }
        }
    }
}

/// Is a machine that shows [`drawing`], and reads a line and a key from the real terminal.
fn act_as_machine() {
    let speaker = Speaker::new(true, None).unwrap();
    let mut console = attach(
        Equipment { seed: None, speaker, program_disk: ProgramDisk::new(None).unwrap() },
        Graphics::Blocks,
    );
    console.use_keyboard(Keyboard::Typing);
    console.animate(Frame::Text(&drawing()));
    let line = console.read_answer().unwrap();
    let key = console.read_key(None).unwrap().map(Key::code);
    console.print(&format!("GOT {line} {key:?}\n"));
    console.close().unwrap();
}

/// This test runs itself again on a pseudo-terminal, where it acts as the machine.
#[test]
fn a_machine_that_is_typed_at_has_a_line_editor_over_its_pixels() {
    const ROLE: &str = "TYPEIN_TEST_IS_MACHINE";
    if std::env::var_os(ROLE).is_some() {
        return act_as_machine();
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.arg("has_a_line_editor_over_its_pixels");
    command.env(ROLE, "1");
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    let mut keyboard = pty.master.take_writer().unwrap();
    let output = std::io::BufReader::new(pty.master.try_clone_reader().unwrap());
    let (sender, bytes) = mpsc::channel::<u8>();
    std::thread::spawn(move || output.bytes().flatten().try_for_each(|byte| sender.send(byte)));

    let mut terminal = vt100::Parser::default();
    // On a keypad Q would be 4, and P would pause.
    for (shown, keys) in
        [("NAME? _", "qpx\x7f"), ("NAME? qp_", "\r\x1b[H"), ("GOT qp Some(Home)", "")]
    {
        while !terminal.screen().contents().contains(shown) {
            let byte = bytes.recv_timeout(Duration::from_secs(60));
            terminal
                .process(&[byte.unwrap_or_else(|_| panic!("{}", terminal.screen().contents()))]);
        }
        keyboard.write_all(keys.as_bytes()).unwrap();
    }
    assert!(child.wait().unwrap().success());
}
