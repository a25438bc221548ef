//! Pixels as images, on a pseudo-terminal that answers as real terminals do.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sixel_image::{SixelColor, SixelImage};

use crate::screens::Png;
use crate::support::pty::{
    ASK_ATTRIBUTES, ASK_CELL_SIZE, ASK_KITTY, Answers, CTRL_C, CTRL_Z, Terminal, VT220,
};
use crate::support::{Folder, assert_has};

/// Draws a 0 at the top left, and then the digit of each key in row 16.
const DIGITS: &str = "0200 D005 6210 F10A F129 D025 1204";
const WAITING: &str = "WAITS FOR A KEY";
const ZERO_IN_BLOCKS: &str = "█▀▀█";

const CELL: (&str, &str) = (ASK_CELL_SIZE, "\x1b[6;16;8t");
const KITTY: Answers = &[(ASK_KITTY, "\x1b_Gi=1;OK\x1b\\"), CELL, (ASK_ATTRIBUTES, "\x1b[?62;c")];
const XTERM: Answers = &[CELL, (ASK_ATTRIBUTES, "\x1b[?63;1;2;4;6;9;15;22c")];
const SILENT: Answers = &[];

const KITTY_IMAGE: &str = "\x1b_Ga=T";
const SIXEL_IMAGE: &str = "\x1bP";
const ITERM2_IMAGE: &str = "\x1b]1337;File=";
const CLEAR: &str = "\x1b[2J";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";
const QUIET: Duration = Duration::from_millis(500);

fn start(options: &str, variables: &[(&str, &str)], answers: Answers) -> (Folder, Terminal) {
    let folder = Folder::with("p.hex", DIGITS);
    let arguments = format!("p.hex {options}");
    let terminal = Terminal::start_answering(&folder, &arguments, variables, answers);
    (folder, terminal)
}

/// What is between `opening` and `closing`, for each time that both have come.
fn sequences(received: &str, opening: &str, closing: &str) -> Vec<String> {
    let whole = received.split(opening).skip(1).filter_map(|rest| rest.split_once(closing));
    whole.map(|(inside, _)| inside.to_owned()).collect()
}

/// Waits for so many images to have come whole.
fn await_images(terminal: &mut Terminal, opening: &str, count: usize) -> Vec<String> {
    let closing = match opening {
        KITTY_IMAGE => "\x1b_Ga=d",
        SIXEL_IMAGE => "\x1b\\",
        _ => "\x07",
    };
    let images = |terminal: &Terminal| sequences(&terminal.received(), opening, closing);
    images(terminal.wait_until("an image", |terminal| images(terminal).len() >= count))
}

fn kitty_png(image: &str) -> Png {
    let chunks = sequences(image, ";", "\x1b\\");
    assert!(chunks.iter().all(|chunk| chunk.len() <= 4096));
    Png::decode(&STANDARD.decode(chunks.concat()).unwrap())
}

fn sixel(image: &str) -> SixelImage {
    SixelImage::new(format!("{SIXEL_IMAGE}{image}\x1b\\").as_bytes()).unwrap()
}

/// The numbers of the images that kitty would be holding.
fn kitty_images_held(received: &str) -> Vec<String> {
    let mut held: Vec<String> = Vec::new();
    for command in sequences(received, "\x1b_G", ";") {
        let Some(id) = command.split(',').find(|key| key.starts_with("i=")) else { continue };
        held.retain(|known| known != id);
        if command.starts_with("a=T") {
            held.push(id.to_owned());
        }
    }
    held
}

/// Checks an image of CHIP-8's 0, at 12 times its size: the most that 100 columns of 8 pixels hold.
#[track_caller]
fn assert_is_zero(width: usize, pixels: &[u8]) {
    let expected = |at: usize| {
        let (x, y) = (at % 768 / 12, at / 768 / 12);
        u8::from(x < 4 && y < 5 && (x % 3 == 0 || y % 4 == 0))
    };
    assert_eq!(width, 768);
    assert!(pixels == (0..768 * 384).map(expected).collect::<Vec<u8>>());
}

#[test]
fn each_protocol_carries_the_picture_exactly() {
    let (_folder, mut terminal) = start("", &[], KITTY);
    let png = kitty_png(&await_images(&mut terminal, KITTY_IMAGE, 1)[0]);
    assert_is_zero(png.size.0, &png.pixels);
    assert_eq!(png.palette[3..6], [255, 175, 0]);
    assert!(!terminal.shows(WAITING).text().contains('█'));

    let (_folder, mut terminal) = start("", &[("LC_TERMINAL", "iTerm2")], XTERM);
    let image = await_images(&mut terminal, ITERM2_IMAGE, 1).remove(0);
    let (arguments, file) = image.split_once(':').unwrap();
    assert_has(arguments, "width=96;height=24;preserve_aspect_ratio=1;inline=1");
    let png = Png::decode(&STANDARD.decode(file).unwrap());
    assert_is_zero(png.size.0, &png.pixels);

    let (_folder, mut terminal) = start("", &[], XTERM);
    let image = sixel(&await_images(&mut terminal, SIXEL_IMAGE, 1)[0]);
    let pixels: Vec<u8> = image.pixels.iter().flatten().map(|pixel| pixel.color as u8).collect();
    assert_is_zero(image.pixels[0].len(), &pixels);
    assert_eq!(image.color_registers[&1], SixelColor::Rgb(100, 69, 0));
}

#[test]
fn sixel_sends_only_the_rows_that_changed() {
    let (_folder, mut terminal) = start("", &[], XTERM);
    terminal.shows(WAITING).press("w");
    let images = await_images(&mut terminal, SIXEL_IMAGE, 2);
    // Rows 16 to 20 of the picture are 192 to 251 of the image, and so rows 12 to 15 of cells.
    assert_has(&terminal.received(), "\x1b[13;3H\x1bP0;1;0q\"1;1;768;64#");
    assert_eq!(sixel(&images[1]).pixels[0][0].color, 1);
}

#[test]
fn nothing_is_written_while_nothing_changes() {
    for way in ["kitty", "sixel", "iterm2", "blocks", "braille"] {
        let (_folder, mut terminal) = start(&format!("--graphics {way}"), &[], VT220);
        // This fails if the output never pauses. The key shows that the program was alive.
        terminal.shows(WAITING).listen(QUIET);
        terminal.press("m").shows("sound off");
        let received = terminal.received();
        let images =
            [KITTY_IMAGE, SIXEL_IMAGE, ITERM2_IMAGE].map(|at| received.matches(at).count());
        assert!(images.iter().sum::<usize>() <= 1, "{way}");
    }
}

#[test]
fn the_option_wins_over_the_variable_and_that_over_the_terminal() {
    let braille = [("TYPEIN_GRAPHICS", "braille")];
    let (_folder, mut terminal) = start("", &braille, KITTY);
    assert!(!terminal.shows("⣿⠛⠛⣿").received().contains(ASK_ATTRIBUTES));
    let (_folder, mut terminal) = start("--graphics SIXEL", &braille, KITTY);
    assert_eq!(await_images(&mut terminal, SIXEL_IMAGE, 1).len(), 1);
    let (_folder, mut terminal) = start("--graphics blocks", &[], KITTY);
    // Without braille, a window too small for quadrants gets the picture shrunk.
    terminal.shows(ZERO_IN_BLOCKS).resize(40, 12).shows("PRESS A KEY");
    assert_has(&terminal.text(), "█▀▌\n█▄▌");

    let folder = Folder::with("p.hex", DIGITS);
    let run = folder.run("p.hex --graphics regis", "");
    assert_eq!(run.status, 2);
    assert_has(&run.err, "auto, kitty, sixel, iterm2, blocks, braille");
}

#[test]
fn characters_are_used_where_images_cannot_be_trusted() {
    const SIXEL_OF_UNKNOWN_SIZE: Answers = &[(ASK_ATTRIBUTES, "\x1b[?62;4c")];
    for (variable, answers, is_asked) in [
        (("TERM", "xterm"), VT220, true),
        (("TERM", "xterm"), SILENT, true),
        (("TERM", "xterm"), SIXEL_OF_UNKNOWN_SIZE, true),
        (("TERM_PROGRAM", "iTerm.app"), VT220, true),
        (("TERM", "tmux-256color"), KITTY, false),
        (("TERM", "screen"), XTERM, false),
        (("NO_COLOR", "1"), KITTY, false),
    ] {
        let (_folder, mut terminal) = start("", &[variable], answers);
        let received = terminal.shows(ZERO_IN_BLOCKS).received();
        assert_eq!(received.contains(ASK_ATTRIBUTES), is_asked, "{variable:?}");
    }
}

#[test]
fn a_dumb_terminal_is_asked_nothing_and_does_not_wait_through_an_unseen_run() {
    // These frames would take ten minutes.
    let (_folder, mut terminal) = start("--frames 36000", &[("TERM", "dumb")], KITTY);
    assert_eq!(terminal.shows("####....").ends(), 0);
    assert!(!terminal.received().contains('\x1b'));
}

#[test]
fn keys_are_kept_before_among_and_after_the_answers() {
    const WITH_KEYS: Answers =
        &[(ASK_KITTY, "+\x1b_Gi=1;OK\x1b\\+"), (ASK_ATTRIBUTES, "\x1b[?62cm")];
    let (_folder, mut terminal) = start("", &[], WITH_KEYS);
    terminal.press("+").shows("speed 300%").shows("sound off");
    assert_eq!(await_images(&mut terminal, KITTY_IMAGE, 1).len(), 1);

    const ONLY_CTRL_C: Answers = &[(ASK_ATTRIBUTES, CTRL_C)];
    let (_folder, mut terminal) = start("", &[], ONLY_CTRL_C);
    assert_eq!(terminal.ends(), 130);
}

#[test]
fn answers_that_come_too_late_are_not_taken_for_keys() {
    let (_folder, mut terminal) = start("", &[], SILENT);
    terminal.shows(WAITING);
    terminal.press(&KITTY.iter().map(|(_, answer)| *answer).collect::<String>());
    // As keys, the = would have changed the speed and the 1 would have been drawn.
    terminal.press("m").shows("sound off").listen(QUIET);
    assert_has(&terminal.text(), "speed 100%");
    assert_eq!(terminal.text().lines().filter(|row| row.contains('█')).count(), 2);
}

#[test]
fn images_are_erased_however_a_game_ends() {
    type WayToEnd = fn(&mut Terminal) -> &mut Terminal;
    let endings: [WayToEnd; 3] = [
        |terminal| terminal.press("\x1b"),
        |terminal| terminal.press(CTRL_C),
        |terminal| terminal.signal("TERM"),
    ];
    for (answers, opening) in [(KITTY, KITTY_IMAGE), (XTERM, SIXEL_IMAGE)] {
        for end in endings {
            let (_folder, mut terminal) = start("", &[], answers);
            await_images(&mut terminal, opening, 1);
            end(&mut terminal).ends();
            let received = terminal.wait_until("the end", Terminal::is_restored).received();
            let (during_play, after) = received.split_once(LEAVE_ALTERNATE_SCREEN).unwrap();
            assert!(during_play.rfind(CLEAR) > during_play.rfind(opening));
            assert_eq!(kitty_images_held(during_play), [""; 0]);
            assert!(!after.contains(opening));
        }
    }
}

#[test]
fn a_new_size_gets_a_new_image_in_place_of_the_old() {
    let (_folder, mut terminal) = start("", &[], KITTY);
    await_images(&mut terminal, KITTY_IMAGE, 1);
    terminal.shows(WAITING).resize(40, 12).shows("PRESS A KEY").listen(QUIET);
    let images = await_images(&mut terminal, KITTY_IMAGE, 2);
    assert_eq!(kitty_png(images.last().unwrap()).size, (320, 160));
    assert_eq!(kitty_images_held(&terminal.received()).len(), 1);
}

#[test]
fn ctrl_z_erases_the_image_and_fg_brings_it_back() {
    let folder = Folder::with("p.hex", DIGITS);
    let mut terminal = Terminal::shell_answering(&folder, KITTY);
    terminal.shows("SHELL$").press("$TYPEIN p.hex\r").shows(WAITING);
    await_images(&mut terminal, KITTY_IMAGE, 1);
    terminal.press(CTRL_Z).shows("Stopped");
    assert_eq!(kitty_images_held(&terminal.received()), [""; 0]);
    terminal.press("fg\r").shows(WAITING);
    await_images(&mut terminal, KITTY_IMAGE, 2);
    assert_eq!(kitty_images_held(&terminal.received()).len(), 1);
}

#[test]
fn the_keyboard_is_that_of_the_machine_in_use() {
    let folder = Folder::with("p.bas", "10 CLS:LOCATE 5,5:INPUT \"NAME\";N$:PRINT \"HI \";N$");
    let mut terminal = Terminal::start(&folder, "--machine chip8 --dialect gw");
    terminal.enter(DIGITS).press("RUN\r").shows(WAITING).press("\x1b");
    terminal.asks(">").enter("MACHINE basic").press("RUN \"p.bas\"\r");
    terminal.shows("NAME?").press("qpm\r").shows("HI qpm");
}
