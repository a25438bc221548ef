//! The screens that machines keep, and `--screenshot`.

use std::io::Cursor;

use expect_test::expect;

use crate::support::{Folder, assert_has};

/// A picture whose pixels are numbers of colours.
pub struct Png {
    pub size: (usize, usize),
    pub palette: Vec<u8>,
    pub pixels: Vec<u8>,
}

impl Png {
    pub fn decode(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        let palette = reader.info().palette.as_deref().unwrap().to_vec();
        Self { size: (frame.width as usize, frame.height as usize), palette, pixels }
    }

    /// So many columns and rows from a corner, as `--frames` prints them.
    fn part(&self, (left, top): (usize, usize), (columns, rows): (usize, usize)) -> String {
        let mut text = String::new();
        for row in self.pixels.chunks(self.size.0).skip(top).take(rows) {
            text.extend(row[left..left + columns].iter().map(|&at| b".#+@"[at as usize] as char));
            text.push('\n');
        }
        text
    }
}

/// The screen after a session in a pipe.
fn screenshot(machine: &str, input: &str) -> Png {
    let folder = Folder::new();
    let run = folder.run(&format!("repl --machine {machine} --screenshot s.png"), input);
    assert_eq!(run.status, 0, "{}", run.err);
    Png::decode(&std::fs::read(folder.path("s.png")).unwrap())
}

#[test]
fn chip8s_screenshot_is_the_screen_that_it_prints() {
    // In high resolution, draws a 0 on the first plane and a 0 across it on the second.
    let folder = Folder::with("p.hex", "0200 00FF D005 F201 6102 D105 120A");
    let run = folder.run("p.hex --platform xo --frames 5 --screenshot s.png", "");
    let png = Png::decode(&std::fs::read(folder.path("s.png")).unwrap());
    assert!(run.out.starts_with("##@@++."));
    assert_eq!((png.part((0, 0), png.size), png.size, png.palette.len()), (run.out, (128, 64), 12));
}

#[test]
fn the_hp48_shows_its_stack_black_on_white() {
    let png = screenshot("rpl", "RAD 7 \"π≤é\"\n");
    assert_eq!((png.size, &png.palette[..]), ((131, 64), &[255, 255, 255, 0, 0, 0][..]));
    expect![[r#"
        ####...###..####................................
        #...#.#...#.#...#...............................
        #...#.#...#.#...#...............................
        ####..#####.#...#...............................
        #.#...#...#.#...#...............................
        #..#..#...#.#...#...............................
        #...#.#...#.####................................
        ................................................
        ...##.......#...#..###..#...#.#####.......##....
        ..#.........#...#.#...#.##.##.#.............#...
        ..#.........#...#.#...#.#.#.#.#.............#...
        .#..........#####.#...#.#.#.#.####...........#..
        ..#.........#...#.#...#.#...#.#.............#...
        ..#.........#...#.#...#.#...#.#.............#...
        ...##.......#...#..###..#...#.#####.......##....
        ................................................
        ................................................
        ................................................
        ................................................
        ################################################
        ................................................
    "#]]
    .assert_eq(&png.part((0, 0), (48, 21)));
    expect![[r#"
        ...............................#####
        ...................................#
        ..................................#.
        .................................#..
        .................................#..
        .................................#..
        .................................#..
        ....................................
        ........#.#...........##....#...#.#.
        ........#.#.........##.....#....#.#.
        ........#.#..#####.#......###...#.#.
        ..............#.#...##...#...#......
        ..............#.#.....##.#####......
        ..............#.#........#..........
        ..............#.#..#####..####......
        ....................................
    "#]]
    .assert_eq(&png.part((95, 40), (36, 16)));
}

#[test]
fn the_hp48_shows_what_disp_wrote_until_the_next_line() {
    let pixels = |input: &str| screenshot("rpl", input).pixels;
    let stack = pixels("1\n");
    assert_eq!(pixels("1 \"HI\" 2 DISP\nDUP DROP\n"), stack);
    assert_eq!(pixels("1 \"HI\" 2 DISP CLMF\n"), stack);
    assert_eq!(pixels("1 CLLCD\n"), [0; 131 * 64]);
    expect![[r#"
        ..............
        #...#..###....
        #...#...#.....
        #...#...#.....
        #####...#.....
        #...#...#.....
        #...#...#.....
        #...#..###....
        ..............
    "#]]
    .assert_eq(&screenshot("rpl", "\"HI\" 2 DISP\n").part((0, 7), (14, 9)));
}

#[test]
fn the_hp41_shows_segments_and_annunciators() {
    let png = screenshot("hp41", "RAD 1234.5 CHS\n");
    expect![[r#"
        ......................................................................................
        ...............................#######.......#######.....................#######......
        ........................#.............#.............#.....#.......#.....#.............
        ........................#.............#.............#.....#.......#.....#.............
        ........................#.............#.............#.....#.......#.....#.............
        ........................#.............#.............#.....#.......#.....#.............
        ........................#.............#.............#.....#.......#.....#.............
        ...#######..............#.....#########......########.....#########.....#####.........
        ........................#.....#.....................#.............#..........#........
        ........................#.....#.....................#.............#..........#........
        ........................#.....#.....................#.............#...........#.......
        ........................#.....#.....................#.............#...........#.......
        ........................#.##..#.....................#.............#.##.........#......
        ..........................##...#######.......#######................##...#######......
        ...........................#..........................................................
        ..........................#...........................................................
        ......................................................................................
        ......................................................................................
        ......................................####...###..####................................
        ......................................#...#.#...#.#...#...............................
        ......................................#...#.#...#.#...#...............................
        ......................................####..#####.#...#...............................
        ......................................#.#...#...#.#...#...............................
        ......................................#..#..#...#.#...#...............................
        ......................................#...#.#...#.####................................
        ......................................................................................
    "#]]
    .assert_eq(&png.part((0, 1), (86, 26)));
}

#[test]
fn the_hp41_keeps_a_place_for_a_sign_and_scrolls_a_long_message() {
    let pixels = |input: &str| screenshot("hp41", input).pixels;
    let message = |text: &str| pixels(&format!("\"{text}\" AVIEW\n"));
    assert_eq!(pixels("5\n"), message(" 5.0000"));
    assert_eq!(pixels("5 VIEW X\n"), message(" 5.0000"));
    assert_eq!(message("ABCDEFGHIJKL.MN"), message("CDEFGHIJKL.MN"));
    assert_ne!(message("CDEFGHIJKL.MN"), message("DEFGHIJKL.MN"));
}

#[test]
fn gw_basics_screenshot_has_the_pcs_cells_and_colours_but_no_closing_message() {
    let folder = Folder::with("p.bas", "10 COLOR 14,1:LOCATE 2,3:PRINT CHR$(223);:ERROR 5\n");
    assert_eq!(folder.run("p.bas --screenshot s.png", "").status, 1);
    let png = Png::decode(&std::fs::read(folder.path("s.png")).unwrap());
    let count = |colour: u8| png.pixels.iter().filter(|&&pixel| pixel == colour).count();
    assert_eq!((png.size, &png.palette[42..45]), ((640, 350), &[255, 255, 85][..]));
    assert_eq!((png.pixels[14 * 640 + 16], png.pixels[27 * 640 + 23]), (14, 1));
    assert_eq!((count(14) + count(1), count(0)), (8 * 14, 640 * 350 - 8 * 14));
}

#[test]
fn a_screenshot_that_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::with("p.bas", "10 PRINT \"RAN\"\n");
    for (options, reason) in [
        ("--screenshot s.png", "Vintage BASIC only prints, and has no screen"),
        ("--dialect gw --screenshot p.bas", "it exists, and is not a PNG file"),
        ("--dialect gw --screenshot none/s.png", "there is no such file or folder"),
        ("--dialect gw --screenshot s.png --record s.png", "name the same file"),
    ] {
        let run = folder.run(&format!("p.bas {options}"), "");
        assert_has(&run.err, reason);
        assert_eq!((run.status, run.out.as_str()), (2, ""));
    }
    assert!(!folder.path("s.png").exists());
    assert_eq!(folder.read("p.bas"), "10 PRINT \"RAN\"\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_screenshot_of_a_game_that_never_ends() {
    use crate::support::pty::{CTRL_C, Terminal};
    let folder = Folder::with("p.hex", "0200 D005 F10A 1202");
    let mut terminal = Terminal::start(&folder, "p.hex --screenshot s.png");
    assert_eq!(terminal.shows("WAITS FOR A KEY").press(CTRL_C).ends(), 130);
    let png = Png::decode(&std::fs::read(folder.path("s.png")).unwrap());
    assert_eq!((png.size, png.part((0, 0), (5, 2)).as_str()), ((64, 32), "####.\n#..#.\n"));
}
