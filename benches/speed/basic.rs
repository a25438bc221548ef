//! The programs in `benches/basic/`, side by side with Yabasic.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Outcome, RUNS, TYPEIN, time_once};

/// How many times as fast as Yabasic a dialect should be.
struct Target {
    dialect: &'static str,
    mean: f64,
    least: f64,
}

const TARGETS: [Target; 2] = [
    Target { dialect: "vintage", mean: 12.0, least: 8.0 },
    Target { dialect: "gw", mean: 6.0, least: 4.0 },
];

/// Times both sets. Only the programs that typein was not tuned on can show a target to be met.
pub fn against_yabasic(scratch: &Path) -> Outcome<bool> {
    compare("tuned", scratch)?;
    compare("untuned", scratch)
}

fn compare(set: &str, scratch: &Path) -> Outcome<bool> {
    println!("{set:10}{:>10}{:>18}{:>18}", "Yabasic", "vintage", "gw");
    let mut ratios: [Vec<f64>; 2] = Default::default();
    for program in programs(set)? {
        let [theirs, ours @ ..] = best_times(&program, scratch)?;
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        print!("{name:10}{theirs:>9.3}s");
        for (seconds, ratios) in ours.iter().zip(&mut ratios) {
            print!("{seconds:>9.3}s{:>8.1}", theirs / seconds);
            ratios.push(theirs / seconds);
        }
        println!();
    }

    let mut is_met = true;
    for (Target { dialect, mean, least }, ratios) in TARGETS.iter().zip(&ratios) {
        let found = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("{dialect}: geometric mean {found:.1} (target: {mean}, and none under {least})");
        is_met &= found >= *mean && ratios.iter().all(|ratio| ratio >= least);
    }
    println!();
    Ok(is_met)
}

fn programs(set: &str) -> Outcome<Vec<PathBuf>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/basic").join(set);
    let mut programs: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "bas") {
            programs.push(path);
        }
    }
    programs.sort();
    Ok(programs)
}

/// The seconds that Yabasic takes, and then each dialect. They take turns, so that a busy spell of
/// the machine slows all alike.
fn best_times(program: &Path, scratch: &Path) -> Outcome<[f64; 3]> {
    let expected = fs::read_to_string(program.with_extension("out"))?;
    let is_right = |printed: &str| printed.split_whitespace().eq(expected.split_whitespace());
    let for_yabasic = scratch.join("program.yab");
    fs::write(&for_yabasic, fs::read_to_string(program)?.replace("THEN GOTO", "GOTO"))?;

    let mut yabasic = Command::new("yabasic");
    yabasic.arg(for_yabasic);
    let [vintage, gw] = TARGETS.map(|target| {
        let mut command = Command::new(TYPEIN);
        command.arg(program).args(["--dialect", target.dialect]);
        command
    });
    let mut commands = [yabasic, vintage, gw];
    let mut best = [f64::INFINITY; 3];
    for _ in 0..RUNS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            *best = best.min(time_once(command, "", is_right)?);
        }
    }
    Ok(best)
}
