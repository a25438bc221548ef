//! The manual's sessions, commands, pictures and links are those of today's program.
//! `UPDATE_EXPECT=1 cargo test` takes the pictures again.

use std::fs;
use std::path::Path;

use expect_test::expect_file;

use crate::support::pty::{PROMPTS, Terminal};
use crate::support::{Folder, PROJECT, project_file};

const COLUMNS: u16 = 80;
const ROWS: u16 = 40;

fn pages() -> Vec<String> {
    let names =
        fs::read_dir(format!("{PROJECT}/docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let docs =
        names.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    docs.chain(["README.md".to_owned()]).collect()
}

/// What follows the prompt in a row, without the check code at the right edge.
fn typed(row: &str) -> Option<&str> {
    let line = PROMPTS.iter().find_map(|prompt| row.strip_prefix(prompt)?.strip_prefix(' '))?;
    line.split("   ").next()
}

/// A `console` block is a command line, and then the screen below the banner.
#[test]
fn every_session_is_what_a_terminal_shows() {
    let mut sessions = 0;
    for text in pages().iter().map(|page| project_file(page)) {
        for block in text.split("```console\n$ typein").skip(1) {
            let (arguments, session) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let folder = Folder::new();
            let mut terminal = Terminal::start_sized(&folder, arguments, COLUMNS, ROWS);
            session.lines().filter_map(typed).for_each(|line| _ = terminal.enter(line));
            let screen = terminal.text();
            assert_eq!(
                screen.split_once("BYE leaves.\n").unwrap().1.trim_end_matches(|c| c != '\n'),
                session
            );
            sessions += 1;
        }
    }
    assert!(sessions > 5);
}

/// A folder with the files that the manual's commands name.
fn samples() -> Folder {
    let folder = Folder::with("game.bas", "10 PRINT 1\n");
    folder.write("GAME.BAS", b"\xff\x01\x01\x0a\x00\x91\x00\x00\x00");
    folder.write("game.hp41", "01 LBL \"GAME\"\n02 END\n");
    folder.write("game.raw", b"\x40\xc0\x00\x0d");
    folder.write("game.rpl", "« 1 »");
    folder.write("game.hex", "0200 1200\n");
    folder.write("game.ch8", b"\x12\x00");
    folder
}

#[test]
fn every_command_works() {
    let mut commands = 0;
    for page in pages() {
        let folder = samples();
        for row in project_file(&page).lines().filter_map(|row| row.strip_prefix("    typein ")) {
            let run = folder.run(row.split(['#', '>']).next().unwrap(), "");
            let wants_a_person =
                run.err.contains("--frames") || run.err.contains("the input ended");
            assert!(run.status == 0 || wants_a_person, "{page}: typein {row}: {run:?}");
            commands += 1;
        }
    }
    assert!(commands > 20);
}

#[test]
fn every_link_within_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(['`', '.', ',', '\'', ':'], "")
    };
    for page in pages() {
        let text = project_file(&page);
        let after = |opening: &'static str| {
            text.split(opening).skip(1).map(|rest| rest.split([')', '"']).next().unwrap())
        };
        for link in after("](").chain(after("src=\"")).filter(|link| !link.starts_with("https://"))
        {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() {
                page.clone().into()
            } else {
                Path::new(&page).with_file_name(file)
            };
            let target = project_file(path.to_str().unwrap());
            let mut headings =
                target.lines().filter_map(|row| row.strip_prefix('#')?.split_once(' '));
            assert!(
                fragment.is_empty() || headings.any(|(_, title)| anchor(title) == fragment),
                "{page}: {link}"
            );
        }
    }
}

fn assert_picture(name: &str, svg: &str) {
    expect_file![format!("{PROJECT}/docs/images/{name}.svg")].assert_eq(svg);
}

#[test]
fn the_pictures_are_current() {
    const HIGH: u16 = 22;
    let folder = Folder::new();
    let session = |arguments: &str, lines: &[&str]| {
        let folder = Folder::new();
        let mut terminal = Terminal::start_sized(&folder, arguments, COLUMNS, HIGH);
        lines.iter().for_each(|line| _ = terminal.enter(line));
        terminal.snapshot()
    };
    let guess = [
        "10 N=INT(RND(1)*100)",
        "20 INPUT \"YOUR GUESS\";G",
        "30 IF G=N THEN 6O",
        "40 PRINT \"NO\":GOTO 02",
    ];
    assert_picture(
        "basic",
        &session("", &[&guess[..], &["60 PRINT \"RIGHT\"", "30 IF G=N THEN 60", "CHECK"]].concat()),
    );
    let area = [
        "01 LBL \"AREA\"",
        "02 \"RADIUS?\"",
        "03 PROMPT",
        "04 X^2",
        "05 PI",
        "06 *",
        "07 END",
        "LIST",
        "RUN",
        "2.5 R/S",
    ];
    assert_picture("hp41", &session("--machine hp41", &area));
    let roots = [
        "<< -> n << n 2 ^ n + 2 / >> >> 'TRI' STO",
        "{ 1 2 3 4 } 1 << TRI >> DOLIST",
        "-4 √ '2*X+1'",
        "DUP 3 'X' STO EVAL",
    ];
    assert_picture("rpl", &session("--machine rpl", &roots));
    let mut lights = Terminal::start_sized(&folder, "lights --seed 1", COLUMNS, HIGH);
    assert_picture("chip8", &lights.shows("Esc").comes_to(&project_file("docs/images/chip8.svg")));
    assert_picture("skrmsh", &folder.run("convert skrmsh --to svg --page 1", "").out);
}
