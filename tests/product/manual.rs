//! The manual's sessions, commands, pictures and links are those of today's program.
//! `UPDATE_EXPECT=1 cargo test` takes the pictures again.

use std::fs;
use std::path::Path;

use expect_test::expect_file;

use crate::scanning::press::png;
use crate::support::pty::{PROMPTS, Terminal};
use crate::support::{Folder, PROJECT, assert_has, project_file};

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
            for line in session.lines().filter_map(typed) {
                terminal.enter(line);
            }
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

#[test]
fn the_tutorial_can_be_followed() {
    let page = project_file("docs/tutorial.md");
    let blocks: Vec<&str> = page
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap().1)
        .collect();
    let [listing, typing, transcript, failure, correction, success] = blocks[..] else {
        panic!("the tutorial has other blocks: {blocks:#?}");
    };
    let folder = Folder::with("double.transcript", transcript);
    let test = || {
        let report = folder.run("test double.transcript", "").out;
        format!("$ typein test double.transcript\n{report}")
    };

    let lines: Vec<&str> = typing.lines().filter_map(typed).collect();
    folder.run("", &lines.join("\n"));
    assert_eq!(test(), failure);
    folder.run("repl double.bas", correction);
    assert_eq!(test(), success);
    assert_has(&folder.run("list double.bas --codes", "").out, listing);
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
    folder.write("article.txt", "1@ PRIHT \"HELLO\"\n2@ G0T0 3@\n3@ END\n");
    folder.write("page1.png", png("10 PRINT \"HELLO\"\n20 PRINT \"THERE\"\n30 PRINT \"READER\""));
    folder.write("page2.png", png("40 PRINT \"GOOD\"\n50 PRINT \"BYE\"\n60 END"));
    folder
}

/// The manual's commands that play CHIP-8, which needs a terminal unless `--frames` is passed.
const NEEDING_A_TERMINAL: [&str; 4] =
    ["drops", "gorge --speed period", "drops --graphics braille", "game.ch8 --platform schip"];
/// The manual's commands that start a game, and fail when no player presses a key.
const NEEDING_A_PLAYER: [(&str, &str); 2] = [("balloon", "Press a key"), ("dowser", "THE RULES?")];

#[test]
fn every_command_works() {
    let mut commands: Vec<String> = Vec::new();
    for page in pages() {
        let folder = samples();
        for row in project_file(&page).lines().filter_map(|row| row.strip_prefix("    typein ")) {
            let command = row.split(['#', '>']).next().unwrap().trim();
            let run = folder.run(command, "");
            let context = format!("{page}: typein {command}: {run:?}");
            if NEEDING_A_TERMINAL.contains(&command) {
                assert_eq!(run.status, 2, "{context}");
                assert!(
                    run.err.starts_with("error: a live screen needs a terminal\n"),
                    "{context}"
                );
                assert_eq!(folder.run(&format!("{command} --frames 2"), "").status, 0, "{context}");
            } else if let Some((_, asks)) = NEEDING_A_PLAYER.iter().find(|game| game.0 == command) {
                assert_eq!(run.status, 1, "{context}");
                assert_has(&run.out, asks);
                assert_has(&run.err, "the input ended while the program was waiting for it");
            } else {
                assert_eq!(run.status, 0, "{context}");
            }
            commands.push(command.to_owned());
        }
    }
    assert!(commands.len() > 20);
    for exception in NEEDING_A_TERMINAL.into_iter().chain(NEEDING_A_PLAYER.map(|(game, _)| game)) {
        assert!(commands.contains(&exception.to_owned()), "the manual has no `{exception}`");
    }
}

/// The targets of a page's links and pictures, except those on the web.
fn local_links(text: &str) -> Vec<&str> {
    let mut links: Vec<&str> = Vec::new();
    for opening in ["](", "src=\""] {
        for rest in text.split(opening).skip(1) {
            links.push(rest.split([')', '"']).next().unwrap());
        }
    }
    links.retain(|link| !link.starts_with("https://"));
    links
}

/// The names by which a link can point at the headings of a page.
fn anchors(text: &str) -> Vec<String> {
    let headings = text.lines().filter_map(|row| row.strip_prefix('#')?.split_once(' '));
    headings
        .map(|(_, title)| {
            title.to_lowercase().replace(' ', "-").replace(['`', '.', ',', '\'', ':'], "")
        })
        .collect()
}

#[test]
fn every_link_within_the_manual_leads_somewhere() {
    let mut links = 0;
    for page in pages() {
        for link in local_links(&project_file(&page)) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() {
                page.clone().into()
            } else {
                Path::new(&page).with_file_name(file)
            };
            let target = fs::read(Path::new(PROJECT).join(path)).expect(link);
            let target = String::from_utf8_lossy(&target);
            assert!(
                fragment.is_empty() || anchors(&target).contains(&fragment.to_owned()),
                "{page}: {link}"
            );
            links += 1;
        }
    }
    assert!(links > 50);
}

fn assert_picture(name: &str, svg: &str) {
    expect_file![format!("{PROJECT}/docs/images/{name}.svg")].assert_eq(svg);
}

#[test]
fn the_pictures_are_current() {
    const HEIGHT: u16 = 22;
    let folder = Folder::new();
    let session = |arguments: &str, lines: &[&str]| {
        let folder = Folder::new();
        let mut terminal = Terminal::start_sized(&folder, arguments, COLUMNS, HEIGHT);
        for line in lines {
            terminal.enter(line);
        }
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
    let mut lights = Terminal::start_sized(&folder, "lights --seed 1", COLUMNS, HEIGHT);
    assert_picture("chip8", &lights.shows("Esc").comes_to(&project_file("docs/images/chip8.svg")));
    assert_picture("skrmsh", &folder.run("convert skrmsh --to svg --page 1", "").out);
}

#[test]
fn the_drawing_is_current() {
    let session = "program: beacon\nscreen: none\npicture: beacon.png\n---\n";
    let folder = Folder::with("p.transcript", format!("typein transcript 2\n{session}"));
    folder.write("beacon.png", fs::read(format!("{PROJECT}/docs/images/beacon.png")).unwrap());
    assert_eq!(folder.run("test p.transcript", "").out, "1 passed, 0 failed\n");
}
