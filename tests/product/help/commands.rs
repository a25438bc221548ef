//! The examples of the REPL's commands, each in a session where it has something to do.

use super::{Session, Topic, assert_results, replay, topics};
use crate::support::{Folder, assert_has};

const BASIC: &str = "program: count.bas";
const CHIP8: &str = "program: bar.hex";
const HP41: &str = "machine: hp41";

const FILES: [(&str, &str); 3] = [
    ("count.bas", "10 X=1\n20 X=X+1\n100 PRINT X\n200 IF X<3 THEN 20\n300 END\n"),
    ("part2", "250 PRINT \"MERGED\"\n"),
    ("bar.hex", "0200 A206 D001 1204 F000\n"),
];

/// The session around a command's example.
struct Scene {
    command: &'static str,
    header: &'static str,
    before: &'static str,
    after: &'static str,
    /// Output that shows that the command has worked. The REPL has no exit status for a command,
    /// and this keeps `UPDATE_EXPECT` from accepting a refusal.
    effect: &'static str,
}

const fn scene(
    command: &'static str,
    header: &'static str,
    before: &'static str,
    after: &'static str,
    effect: &'static str,
) -> Scene {
    Scene { command, header, before, after, effect }
}

#[rustfmt::skip]
const SCENES: &[Scene] = &[
    scene("LIST", BASIC, "", "", "100-200\n100 PRINT X\n200 IF X<3 THEN 20\n"),
    scene("EXPLAIN", CHIP8, "", "", "draw 8×1"),
    scene("EDIT", BASIC, "", "", "\n20 X=X+1\n"),
    scene("DELETE", BASIC, "", ">> LIST\n", "20 X=X+1\n300 END"),
    scene("AUTO", BASIC, ">> NEW\n", ">> A=1\n>> B=2\n>> \n>> LIST\n", "100 A=1\n105 B=2"),
    scene("INSERT", BASIC, "", ">> LIST\n", "20 STOP\n21 X=X+1"),
    scene("RENUM", BASIC, "", ">> LIST\n", "330 IF X<3 THEN 310"),
    scene("FIND", BASIC, "", "", "10 X=1\n20 X=X+1\n"),
    scene("REPLACE", BASIC, "", "{YES}\n>> LIST\n", "\n10 X=2\n20 X=X+2\n"),
    scene("XREF", BASIC, "", "", "10* 20* 100 200"),
    scene("NEW", BASIC, "", ">> 400 REM\n>> LIST\n", "LIST\n400 REM\n"),
    scene("UNDO", BASIC, ">> NEW\n", ">> LIST\n", "LIST\n10 X=1\n"),
    scene("REDO", BASIC, ">> 10 X=7\n>> UNDO\n", ">> LIST 10\n", "LIST 10\n10 X=7\n"),
    scene("CHECK", BASIC, ">> 200 IF X<3 THEN 02\n", "", "did you mean 20?"),
    scene("FIX", BASIC, ">> 100 PRIMT X\n", ">> LIST 100\n", "LIST 100\n100 PRINT X"),
    scene("REPAIR", HP41, ">> 01 LBL \"AB\"\n>> 02 ST0 01\n", ">> LIST 2\n", "LIST 2\n02 STO 01"),
    scene("CODES", BASIC, "", ">> 10 END\n", "IC"),
    scene("PRGM", HP41, "", ">> 1 SIN\n>> LIST\n", "01 SIN"),
    scene("RUN", BASIC, "", "{BREAK}\n", "DO YOU WANT INSTRUCTIONS"),
    scene("CONT", BASIC, ">> 15 STOP\n>> RUN\n", "", "CONT\n 2 {}\n 3 {}\n"),
    scene("STEP", BASIC, ">> 15 STOP\n>> RUN\n", ">> VARS\n", "X = 2"),
    scene("BREAK", BASIC, "", ">> RUN\n>> VARS\n", "X = 1"),
    scene("WATCH", BASIC, "", ">> RUN\n>> VARS\n", "X = 1"),
    scene("UNREACHED", BASIC, ">> 310 PRINT 0\n>> RUN\n", "", "\n310 PRINT 0"),
    scene("TRON", BASIC, "", ">> RUN\n", "[200]"),
    scene("TROFF", BASIC, ">> TRON\n", ">> RUN\n", "RUN\n 2 {}\n 3 {}\n"),
    scene("VARS", BASIC, ">> RUN\n", "", "X = 3"),
    scene("LOAD", BASIC, "", "", "loaded 124 lines"),
    scene("SAVE", BASIC, "", ">> NEW\n>> LOAD my game\n", "loaded 5 lines"),
    scene("MERGE", BASIC, "", ">> LIST\n", "THEN 20\n250 PRINT \"MERGED\"\n300 END"),
    scene("MACHINE", HP41, "", ">> PRINT 6*7\n", " 42 {}"),
    scene("DIALECT", BASIC, "", ">> PRINT -2^2\n>> LIST 10\n", "-4 {}\n>> LIST 10\n10 X=1"),
    scene("SET", CHIP8, "", "", "ipf      30"),
    scene("HELP", BASIC, "", "", "Example: RENUM 300"),
    scene("BYE", BASIC, ">> 5 REM\n", "", "leaving with"),
];

fn scene_of(topic: &Topic) -> &'static Scene {
    let found = SCENES.iter().find(|scene| scene.command == topic.word);
    found.unwrap_or_else(|| panic!("add a scene for {}", topic.word))
}

fn session(topic: &Topic) -> Session {
    let Scene { header, before, after, .. } = scene_of(topic);
    Session {
        header: (*header).to_owned(),
        help_word: topic.word.clone(),
        input: format!("{before}{}{after}", topic.typed()),
    }
}

#[test]
fn every_command_is_in_the_overview() {
    let overview = Folder::new().run("", "HELP\n").err;
    for topic in topics("repl") {
        assert_has(&overview, &format!("\n  {}", topic.word));
    }
}

#[test]
fn every_command_has_an_example_that_does_its_work() {
    let folder = Folder::new();
    let mut introduction = String::from("The sessions use these files.\n");
    for (name, text) in FILES {
        folder.write(name, text);
        introduction += &format!("\n{name}:\n{text}");
    }
    let topics = topics("repl");
    let sessions: Vec<Session> = topics.iter().map(session).collect();
    let mut results = replay(&folder, &topics, &sessions);
    for (topic, result) in topics.iter().zip(&mut results) {
        result.insert_str(0, &format!("({})\n", scene_of(topic).header));
    }
    assert_results("repl", &introduction, &topics, &results);
    for (topic, result) in topics.iter().zip(&results) {
        assert!(topic.example.starts_with(&topic.word), "{}", topic.word);
        assert_has(result, scene_of(topic).effect);
    }
}
