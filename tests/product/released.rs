//! What the release at 917e083 stored still opens, and its command lines still work. That release
//! wrote every file in `tests/released/`, so none of them is ever updated.

use std::fs;

use crate::support::{Folder, PROJECT, assert_has, project_file};

const SAVED: [(&str, &str); 5] = [
    ("vintage.bas", "10 PRINT \"É=\";6*7\n20 PRIMT \"A SLIP STAYS\"\n"),
    ("gw.bas", "10 WHILE X<2:X=X+1:WEND\n20 PRINT \"╔\";X\n"),
    ("square.hp41", "01 LBL \"SQ\"\n02 X^2\n03 \"AREA=\"\n04 ARCL X\n"),
    ("square.rpl", "01 << -> X\n02 << X SQ >> >>\n"),
    ("one.hex", "0200 6001 F029\n0204 D005 1206\n"),
];

/// A home with the release's saved listings, and its state folder.
fn home() -> Folder {
    let folder = Folder::new();
    for (kept_in, place) in [("saved", "."), ("state", "typein")] {
        for file in fs::read_dir(format!("{PROJECT}/tests/released/{kept_in}")).unwrap() {
            let file = file.unwrap();
            let name = format!("{place}/{}", file.file_name().display());
            folder.write(&name, fs::read(file.path()).unwrap());
        }
    }
    folder
}

/// Those named `breaks` stop a program after so many slices, and so hold the size of a slice.
#[test]
fn its_transcripts_pass() {
    let mut command = Folder::new().command("test tests/released/transcripts");
    let output = command.current_dir(PROJECT).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "13 passed, 0 failed\n");
}

#[test]
fn its_listings_open_whole_and_have_the_same_check_codes() {
    let folder = home();
    for (name, lines) in SAVED {
        assert_eq!(folder.run(&format!("list {name}"), "").out, lines);
        let codes = project_file(&format!("tests/released/saved/{name}.codes"));
        assert_eq!(folder.run(&format!("list {name} --codes"), "").out, codes);
    }
}

#[cfg(unix)]
#[test]
fn its_unsaved_work_comes_back() {
    let folder = home();
    let mut terminal = crate::support::pty::Terminal::start(&folder, "");
    terminal.asks("(y/n)").press("y\r").enter("LIST").asks("LIST\n10 PRINT \"KEPT\"\n>");
}

#[test]
fn its_practice_goes_on_from_the_same_line() {
    assert_eq!(home().run("practice gw.bas", "BYE\n").out, "20 PRINT \"╔\";X\n");
}

#[test]
fn every_subcommand_and_flag_that_it_had_still_works() {
    let folder = home();
    for (arguments, input, printed, status) in [
        ("gw.bas --dialect gw --speed full --seed -3 --mute", "", "╔ 2", 0),
        ("run vintage.bas", "", "LINE 20", 1),
        ("run gw.bas --record gw.transcript --wav gw.wav", "", "╔ 2", 0),
        ("test gw.transcript --update", "", "1 passed", 0),
        ("repl square.hp41 --machine hp41", "3\nXEQ \"SQ\"\n", "9.0000", 0),
        ("--machine rpl", "2 3 +\n", "1: 5", 0),
        ("one.hex --platform schip --ipf 20 --quirk wrap=on --frames 2", "", "..#..", 0),
        ("one.hex --frames 2 --keys 1:A+,2:A- --random 03,FF", "", "..#..", 0),
        ("check gw.bas one.hex", "", "no mistakes", 0),
        ("check vintage.bas --json", "", "\"line\"", 1),
        ("list one.hex --explain", "", "0206  1206", 0),
        ("list gw.bas --codes=typein --machine basic", "", "8B| 10", 0),
        ("practice gw.bas --restart", "BYE\n", "10 WHILE", 0),
        ("convert gw.bas --to svg --title BOX --page 1", "", "BOX", 0),
        ("convert square.hp41 --to raw -o square.raw", "", "", 0),
        ("convert square.raw --to text", "", "02 X^2", 0),
        ("convert one.hex --to ch8 --output one.ch8", "", "", 0),
        ("convert one.ch8 --to hex", "", "6001 F029", 0),
        ("programs", "", "skrmsh", 0),
        ("completions bash", "", "_typein", 0),
        ("man", "", ".TH typein", 0),
        ("--version", "", "typein 0.", 0),
    ] {
        let run = folder.run(arguments, input);
        assert_eq!(run.status, status, "{arguments}: {run:?}");
        assert_has(&run.out, printed);
    }
}
