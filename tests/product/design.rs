//! The source keeps to `docs/architecture.md`.

use std::collections::HashMap;

use walkdir::WalkDir;

use crate::support::{PROJECT, project_file};

/// Each module, with its row in the page's picture of the tree.
fn layers() -> HashMap<String, usize> {
    let page = project_file("docs/architecture.md");
    let rows = page.lines().filter_map(|row| row.strip_prefix("    src/")).enumerate();
    let modules = |row: &str| -> Vec<String> {
        row.split("  ").next().unwrap().split(' ').map(|name| name.replace('/', "").replace(".rs", "")).collect()
    };
    rows.flat_map(|(layer, row)| modules(row).into_iter().map(move |module| (module, layer))).collect()
}

#[test]
fn imports_run_one_way_and_only_the_catalog_names_a_machine() {
    let layers = layers();
    let files = WalkDir::new(format!("{PROJECT}/src")).into_iter().map(Result::unwrap);
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(format!("{PROJECT}/src")).unwrap();
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for import in code.flat_map(|line| line.split("crate::").skip(1)) {
            let other = import.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let is_allowed =
                layers[other] > layers[module] && (layers[other] != layers["basic"] || module == "catalog");
            assert!(other == module || is_allowed, "{} imports {other}", path.display());
        }
    }
}
