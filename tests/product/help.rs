//! Every example in `docs/reference/` works, and is the one that HELP shows.

use crate::support::{Folder, Run, assert_has, project_file};

/// Each word of a reference page, with its example.
fn examples(page: &str) -> Vec<(String, String)> {
    let plain = |cell: &str| cell.replace("`<br>`", "\n").replace("\\|", "|");
    let row = |row: &str| {
        let row = row.strip_prefix("| `")?.strip_suffix("` |")?;
        Some((plain(row.split_once("` | ")?.0), plain(row.rsplit_once(" | `")?.1)))
    };
    let found: Vec<_> =
        project_file(&format!("docs/reference/{page}.md")).lines().filter_map(row).collect();
    assert!(found.len() > 20, "{page}");
    found
}

/// Asks for help on a word, and then types its example and whatever that needs.
fn try_out(arguments: &str, word: &str, example: &str, then: &str) -> Run {
    let run = Folder::new().run(arguments, &format!("HELP {word}\n{example}\n{then}\n"));
    assert_has(&run.err, &format!("Example: {}", example.lines().next().unwrap()));
    run
}

#[test]
fn every_command_is_in_the_overview_and_has_an_example() {
    let overview = Folder::new().run("", "HELP\n").err;
    for (command, example) in examples("repl") {
        assert_has(&overview, &format!("\n  {command}"));
        assert!(example.starts_with(&command));
        let machine = if command == "EXPLAIN" { "--machine chip8" } else { "" };
        assert!(
            !try_out(machine, &command, &example, "").err.contains("the command is written"),
            "{example}"
        );
    }
}

#[test]
fn every_basic_word_has_an_example_that_uses_it_and_runs() {
    for (dialect, sign_of_error) in [("vintage", "!"), ("gw", "rror")] {
        for (word, example) in examples(dialect) {
            assert_has(&example, &word);
            let then = if example.starts_with("10 ") { "RUN\nNEW" } else { "21" };
            let run =
                try_out(&format!("--dialect {dialect}"), &word.to_lowercase(), &example, then);
            assert!(!run.out.is_empty() && !run.out.contains(sign_of_error), "{word}: {run:?}");
        }
    }
}

#[test]
fn every_hp41_function_has_an_example_that_uses_it_and_runs() {
    for (word, example) in examples("hp41") {
        assert_has(&example, &word);
        let run = try_out(
            "--machine hp41",
            &word,
            &example,
            if example.starts_with("01 ") { "RUN" } else { "" },
        );
        assert!(!run.out.is_empty() && !run.err.contains("error:"), "{word}: {run:?}");
    }
}

#[test]
fn every_rpl_word_has_an_example_that_uses_it_and_runs() {
    for (word, example) in examples("rpl") {
        assert_has(&example, &word);
        let run = try_out("--machine rpl", &word, &example, "1");
        assert!(!run.out.contains("Error:") && !run.out.contains("Invalid"), "{word}: {run:?}");
    }
}

#[test]
fn every_chip8_instruction_has_an_example_that_uses_it_and_runs() {
    for (pattern, example) in examples("chip8") {
        let fits = |word: &str| {
            word.chars().zip(pattern.chars()).all(|(its, due)| its == due || "XYN".contains(due))
        };
        assert!(example.split(' ').skip(1).any(fits), "{pattern}");
        let run = try_out("--machine chip8 --platform xo --frames 2", &pattern, &example, "RUN");
        assert_eq!(run.err.contains("error:"), pattern == "0NNN", "{pattern}: {run:?}");
    }
}
