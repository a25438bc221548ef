//! Generates the parsers from `grammar/`.
//!
//! LALRPOP cannot share rules between grammars, so a line `#include PATH` is first replaced by that
//! file of `grammar/`. LALRPOP's errors name the expanded grammar, which is kept in `OUT_DIR`.

use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

const GRAMMARS: &str = "grammar";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMARS}");
    let expanded = Path::new(&env::var("OUT_DIR")?).join(GRAMMARS);
    if expanded.exists() {
        fs::remove_dir_all(&expanded)?;
    }
    fs::create_dir(&expanded)?;
    for entry in fs::read_dir(GRAMMARS)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "lalrpop") {
            fs::write(expanded.join(entry.file_name()), expand(&entry.path())?)?;
        }
    }
    lalrpop::Configuration::new().set_in_dir(expanded).process()
}

/// A grammar, with the files that it includes.
fn expand(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    for line in fs::read_to_string(path)?.lines() {
        match line.trim().strip_prefix("#include ") {
            Some(included) => text += &expand(&Path::new(GRAMMARS).join(included))?,
            None => text += &format!("{line}\n"),
        }
    }
    Ok(text)
}
