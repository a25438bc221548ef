//! The source keeps to `docs/architecture.md` and `docs/limits.md`.

use std::collections::HashMap;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::support::{PROJECT, project_file};

fn source_files() -> impl Iterator<Item = PathBuf> {
    WalkDir::new(format!("{PROJECT}/src"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
}

/// Each module, with its row in the page's picture of the tree.
fn layers() -> HashMap<String, usize> {
    let page = project_file("docs/architecture.md");
    let rows = page.lines().filter_map(|row| row.strip_prefix("    src/")).enumerate();
    let modules = |row: &str| -> Vec<String> {
        row.split("  ")
            .next()
            .unwrap()
            .split(' ')
            .map(|name| name.replace('/', "").replace(".rs", ""))
            .collect()
    };
    rows.flat_map(|(layer, row)| modules(row).into_iter().map(move |module| (module, layer)))
        .collect()
}

#[test]
fn imports_run_one_way_and_only_the_catalog_names_a_machine() {
    let layers = layers();
    for file in source_files() {
        let path = file.strip_prefix(format!("{PROJECT}/src")).unwrap();
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for import in code.flat_map(|line| line.split("crate::").skip(1)) {
            let other = import.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let is_allowed = layers[other] > layers[module]
                && (layers[other] != layers["basic"] || module == "catalog");
            assert!(other == module || is_allowed, "{} imports {other}", path.display());
        }
    }
}

#[test]
fn the_table_of_limits_has_every_limit_and_no_other() {
    let page = project_file("docs/limits.md");
    let source: String =
        source_files().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let constants: Vec<&str> =
        source.split("const ").filter_map(|rest| Some(rest.split_once(':')?.0)).collect();
    let rows = page.lines().filter_map(|row| row.split(" | ").nth(2));
    let listed: Vec<&str> = rows.flat_map(|names| names.split('`').skip(1).step_by(2)).collect();
    listed.iter().for_each(|name| assert!(constants.contains(name), "there is no {name}"));
    constants
        .iter()
        .filter(|name| name.starts_with("MAX_"))
        .for_each(|name| assert!(listed.contains(name), "{name}"));
}
