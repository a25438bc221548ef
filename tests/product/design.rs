//! The source keeps to `docs/architecture.md` and `docs/limits.md`, and to a width of 100.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::support::{PROJECT, project_file};

/// rustfmt leaves strings, comments, macros and grammars as they are, so a test must hold them.
const WIDTH: usize = 100;

/// The Rust and TypeScript files and the grammars in a folder of the project.
fn source_files(folder: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(format!("{PROJECT}/{folder}")).sort_by_file_name().into_iter();
    let files: Vec<PathBuf> = entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| {
            path.extension().is_some_and(|kind| kind == "rs" || kind == "ts" || kind == "lalrpop")
        })
        .collect();
    assert!(!files.is_empty(), "{folder} has no source files");
    files
}

/// Each top-level module, with its row in the architecture page's picture of the tree.
fn layers() -> HashMap<String, usize> {
    let page = project_file("docs/architecture.md");
    let mut layers: HashMap<String, usize> = HashMap::new();
    for (layer, row) in page.lines().filter_map(|row| row.strip_prefix("    src/")).enumerate() {
        let names = row.split("  ").next().unwrap();
        for name in names.split(' ') {
            layers.insert(name.replace('/', "").replace(".rs", ""), layer);
        }
    }
    layers
}

/// How far a file's module is below the crate's root: 1 for `a.rs` and `a/mod.rs`, 2 for `a/b.rs`.
fn module_depth(path: &Path) -> usize {
    path.iter().count() - usize::from(path.ends_with("mod.rs"))
}

/// The items of a group such as `{a, b::{c, d}}`, given the text after its opening brace.
fn group_items(text: &str) -> Vec<&str> {
    let mut items: Vec<&str> = Vec::new();
    let mut start = 0;
    let mut nesting = 0;
    for (at, character) in text.char_indices() {
        match character {
            '{' => nesting += 1,
            '}' if nesting > 0 => nesting -= 1,
            ',' | '}' if nesting == 0 => {
                items.push(text[start..at].trim());
                start = at + 1;
                if character == '}' {
                    break;
                }
            }
            _ => {}
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

/// The names at the crate's root that a path leads to, if it starts `depth` modules below the root.
fn root_names(path: &str, depth: usize) -> Vec<&str> {
    if let Some(group) = path.strip_prefix('{') {
        group_items(group).into_iter().flat_map(|item| root_names(item, depth)).collect()
    } else if depth == 0 {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '*';
        path.split(|c| !is_in_name(c)).take(1).collect()
    } else if let Some(rest) = path.strip_prefix("super::") {
        root_names(rest, depth - 1)
    } else {
        Vec::new()
    }
}

/// The top-level modules that a file names, through `crate::` or by climbing out with `super::`.
fn imports(text: &str, file_depth: usize) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code: String = lines.map(|line| format!("{line}\n")).collect();
    let mut names: Vec<&str> = Vec::new();
    // The indentation of each `mod name {` that is open. rustfmt closes it at the same one.
    let mut inline_modules: Vec<usize> = Vec::new();
    let mut line_start = 0;
    for line in code.lines() {
        let indentation = line.len() - line.trim_start().len();
        if line.ends_with('{') && line.split_whitespace().rev().nth(2) == Some("mod") {
            inline_modules.push(indentation);
        } else if line.trim() == "}" && inline_modules.last() == Some(&indentation) {
            inline_modules.pop();
        }
        // A group may go on over several lines, so each path is read from the whole text.
        for (at, prefix) in line.match_indices("crate::") {
            names.extend(root_names(&code[line_start + at + prefix.len()..], 0));
        }
        for (at, _) in line.match_indices("super::") {
            names.extend(root_names(&code[line_start + at..], file_depth + inline_modules.len()));
        }
        line_start += line.len() + 1;
    }
    names.into_iter().map(str::to_owned).collect()
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    for (file, text, expected) in [
        ("a/b.rs", "use crate::x::Y;", "x"),
        ("a/b.rs", "use crate::{\n    x::{Y, Z},\n    w,\n};", "x w"),
        ("a/b.rs", "use super::x;", ""),
        ("a/b.rs", "let y = super::super::x::y();", "x"),
        ("a/b.rs", "use super::super::{x, w::Y};", "x w"),
        ("a/b.rs", "use super::{Y, super::x};", "x"),
        ("a/b/c.rs", "use super::super::x;", ""),
        ("a/b/c.rs", "use super::super::super::x;", "x"),
        ("a/mod.rs", "use super::x;", "x"),
        ("a.rs", "use super::*;", "*"),
        ("a.rs", "mod tests {\n    use super::w;\n}\nuse super::x;", "x"),
        ("a.rs", "// use crate::x;", ""),
    ] {
        assert_eq!(imports(text, module_depth(Path::new(file))).join(" "), expected, "{text}");
    }
}

#[test]
fn imports_run_one_way_and_only_the_catalog_names_a_machine() {
    let layers = layers();
    let mut imports_checked = 0;
    for file in source_files("src") {
        let path = file.strip_prefix(format!("{PROJECT}/src")).unwrap();
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main"].contains(&module) {
            continue;
        }
        for other in imports(&fs::read_to_string(&file).unwrap(), module_depth(path)) {
            let import = format!("{} imports {other}", path.display());
            let Some(&layer) = layers.get(&other) else {
                panic!("{import}, which is not a module in docs/architecture.md")
            };
            let is_machine = layer == layers["basic"];
            let is_allowed = layer > layers[module] && (!is_machine || module == "catalog");
            assert!(other == module || is_allowed, "{import}");
            imports_checked += 1;
        }
    }
    assert!(imports_checked > 100);
}

#[test]
fn shared_basic_code_names_no_dialect() {
    let dialects = Path::new(PROJECT).join("src/basic/dialects");
    let folders = fs::read_dir(&dialects).unwrap().map(|entry| entry.unwrap().path());
    let names: Vec<String> = folders
        .filter(|path| path.is_dir())
        .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned())
        .collect();
    assert!(names.contains(&"gw".to_owned()));
    for file in ["src/basic", "grammar/basic"].into_iter().flat_map(source_files) {
        let text = fs::read_to_string(&file).unwrap().to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        let named = words.find(|word| names.iter().any(|name| name == word));
        assert!(named.is_none() || file.starts_with(&dialects), "{file:?} names {named:?}");
    }
}

#[test]
fn the_table_of_limits_has_every_limit_and_no_other() {
    let page = project_file("docs/limits.md");
    let files = ["src", "web/engine", "web/src"].into_iter().flat_map(source_files);
    let source: String = files.map(|file| fs::read_to_string(file).unwrap()).collect();
    let constants: Vec<&str> =
        source.split("const ").filter_map(|rest| rest.split([':', ' ']).next()).collect();
    let rows = page.lines().filter_map(|row| row.split(" | ").nth(2));
    let listed: Vec<&str> = rows.flat_map(|names| names.split('`').skip(1).step_by(2)).collect();
    assert!(listed.len() > 50);
    for name in &listed {
        assert!(constants.contains(name), "there is no {name}");
    }
    for name in constants.iter().filter(|name| name.starts_with("MAX_")) {
        assert!(listed.contains(name), "docs/limits.md lacks {name}");
    }
}

#[test]
fn no_line_is_over_100_characters() {
    let mut too_wide: Vec<String> = Vec::new();
    for file in ["src", "tests", "benches", "grammar", "web/engine", "web/src"]
        .into_iter()
        .flat_map(source_files)
    {
        let name = file.strip_prefix(PROJECT).unwrap().display();
        for (number, line) in (1..).zip(fs::read_to_string(&file).unwrap().lines()) {
            if line.chars().count() > WIDTH {
                too_wide.push(format!("{name}:{number}"));
            }
        }
    }
    assert!(too_wide.is_empty(), "these lines are too wide:\n{}", too_wide.join("\n"));
}
