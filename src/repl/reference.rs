//! Keeps `docs/reference/` the same as the tables that HELP reads. `UPDATE_EXPECT=1 cargo test`
//! rewrites it.

use std::path::Path;

use expect_test::expect_file;

use super::command::COMMANDS;
use crate::catalog::Model;
use crate::machine::Topic;

/// A text as code in a cell of a Markdown table.
fn code(text: &str) -> String {
    let lines: Vec<String> =
        text.lines().map(|line| format!("`{}`", line.replace('|', "\\|"))).collect();
    lines.join("<br>")
}

/// A text with Markdown's special characters escaped.
fn prose(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\|*<_`[".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn assert_current(name: &str, title: &str, topics: &[Topic]) {
    let mut page =
        format!("# {title}\n\nThis page is made from the tables that `HELP word` reads.\n");
    for group in topics.chunk_by(|a, b| a.group == b.group) {
        page += &format!(
            "\n## {}\n\n| Word | Written | Effect | Example |\n|---|---|---|---|\n",
            group[0].group
        );
        for Topic { name, form, summary, example, .. } in group {
            page += &format!(
                "| {} | {} | {} | {} |\n",
                code(name),
                code(form),
                prose(summary),
                code(example)
            );
        }
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs/reference")
        .join(name)
        .with_extension("md");
    expect_file![file].assert_eq(&page);
}

#[test]
fn the_page_of_commands_is_current() {
    assert_current(
        "repl",
        "The REPL: every command",
        &COMMANDS.each_ref().map(|command| command.topic),
    );
}

#[test]
fn the_page_of_each_machine_is_current() {
    for model in Model::with_dialects() {
        let title = format!("{}: every word", model.title);
        assert_current(model.own_name(), &title, &model.language.topics());
    }
}
