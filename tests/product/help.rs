//! HELP covers every word, and its examples work.

use typein::Model;

use crate::support::{Folder, assert_has};

#[test]
fn every_basic_keyword_has_an_example_that_uses_it_and_runs() {
    for topic in Model::named("basic").unwrap().switch_on(&Default::default()).language().topics() {
        assert_has(topic.example, topic.name);
        let then = if topic.example.starts_with("10 ") { "RUN\nNEW" } else { "21" };
        let run = Folder::new().run("", &format!("HELP {}\n{}\n{then}\n", topic.name.to_lowercase(), topic.example));
        assert_has(&run.err, &format!("Example: {}", topic.example.lines().next().unwrap()));
        assert!(!run.out.is_empty() && !run.out.contains('!'), "{}: {run:?}", topic.name);
    }
}

#[test]
fn every_command_has_an_example() {
    let commands = "LIST DELETE RUN CONT STEP EDIT AUTO INSERT RENUM LOAD SAVE MERGE NEW UNDO CHECK VARS TRON TROFF BREAK MACHINE PRGM HELP BYE EXPLAIN SET CODES DIALECT";
    let overview = Folder::new().run("", "HELP\n").err;
    for command in commands.split(' ') {
        assert_has(&overview, &format!("\n  {command}"));
        assert_has(&Folder::new().run("", &format!("HELP {command}\n")).err, &format!("Example: {command}"));
    }
}

#[test]
fn every_hp41_function_has_an_example_that_uses_it_and_runs() {
    for topic in Model::named("hp41").unwrap().switch_on(&Default::default()).language().topics() {
        assert_has(topic.example, topic.name);
        let then = if topic.example.starts_with("01 ") { "RUN" } else { "" };
        let run = Folder::new().run("--machine hp41", &format!("HELP {}\n{}\n{then}\n", topic.name, topic.example));
        assert_has(&run.err, &format!("Example: {}", topic.example.lines().next().unwrap()));
        assert!(!run.out.is_empty() && !run.err.contains("error:"), "{}: {run:?}", topic.name);
    }
}

#[test]
fn every_rpl_word_has_an_example_that_uses_it_and_runs() {
    for topic in Model::named("rpl").unwrap().switch_on(&Default::default()).language().topics() {
        assert_has(topic.example, topic.name);
        let run = Folder::new().run("--machine rpl", &format!("HELP {}\n{}\n1\n", topic.name, topic.example));
        assert_has(&run.err, &format!("Example: {}", topic.example));
        assert!(!run.out.contains("Error:") && !run.out.contains("Invalid"), "{}: {run:?}", topic.name);
    }
}

#[test]
fn every_chip8_instruction_has_an_example_that_uses_it_and_runs() {
    let language = Model::named("chip8").unwrap().switch_on(&Default::default()).language();
    for topic in language.topics() {
        assert!(topic.example.split(' ').skip(1).any(|word| language.standard_name(word) == Some(topic.name)));
        let typed = format!("HELP {}\n{}\nRUN\n", topic.name, topic.example);
        let run = Folder::new().run("--machine chip8 --platform xo --frames 2", &typed);
        assert_has(&run.err, &format!("Example: {}", topic.example));
        assert_eq!(run.err.contains("error:"), topic.name == "0NNN", "{}: {run:?}", topic.name);
    }
}

#[test]
fn every_gw_word_has_an_example_that_uses_it_and_runs() {
    for topic in Model::of_dialect("gw").unwrap().switch_on(&Default::default()).language().topics() {
        assert_has(topic.example, topic.name);
        let then = if topic.example.starts_with("10 ") { "RUN\nNEW" } else { "21" };
        let run = Folder::new().run("--dialect gw", &format!("HELP {}\n{}\n{then}\n", topic.name, topic.example));
        assert_has(&run.err, &format!("Example: {}", topic.example.lines().next().unwrap()));
        assert!(!run.out.is_empty() && !run.out.contains("rror"), "{}: {run:?}", topic.name);
    }
}
