//! Times whole runs of the `typein` binary, checks what they print, and sets them beside Yabasic.
//! It fails if a result is wrong or a target is missed. `docs/speed.md` has the figures.

mod basic;
mod growth;

use std::error::Error;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

type Outcome<T> = Result<T, Box<dyn Error>>;

const TYPEIN: &str = env!("CARGO_BIN_EXE_typein");
/// Each time is the best of this many runs.
const RUNS: usize = 5;

fn main() -> Outcome<()> {
    let scratch = tempfile::tempdir()?;
    let met = [
        basic::against_yabasic(scratch.path())?,
        start_up(scratch.path())?,
        paint(scratch.path())?,
        hp41(scratch.path())?,
        rpl()?,
        chip8()?,
        growth::in_proportion(scratch.path())?,
    ];
    if met.contains(&false) { Err("a target was missed".into()) } else { Ok(()) }
}

/// The best time of a command, in seconds, provided that `is_right` holds for its output.
fn time(command: &mut Command, input: &str, is_right: impl Fn(&str) -> bool) -> Outcome<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..RUNS {
        best = best.min(time_once(command, input, &is_right)?);
    }
    Ok(best)
}

fn time_once(command: &mut Command, input: &str, is_right: impl Fn(&str) -> bool) -> Outcome<f64> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    std::io::Seek::rewind(&mut file)?;
    let began = Instant::now();
    let output = command.stdin(file).output().map_err(|error| format!("{command:?}: {error}"))?;
    let seconds = began.elapsed().as_secs_f64();
    let printed = String::from_utf8(output.stdout)?;
    if !is_right(&printed) {
        return Err(format!("{command:?} printed the wrong result: {printed}").into());
    }
    Ok(seconds)
}

/// A game of over 500 lines, which is SKRMSH with four more copies of its lines after it.
fn start_up(scratch: &Path) -> Outcome<bool> {
    let skrmsh = include_str!("../../programs/basic/skrmsh.bas");
    let copy = |prefix: u32| {
        skrmsh.lines().map(move |line| {
            format!("{prefix}{:0>pad$}{line}\n", "", pad = 4 - line.find(' ').unwrap_or(4))
        })
    };
    let text: String = (0..5).flat_map(copy).collect();
    let game = scratch.join("game.bas");
    fs::write(&game, &text)?;

    let moves = "N\n1\nADA\n1\n2\n1\n2\n1\nN\n";
    let seconds =
        time(Command::new(TYPEIN).arg(&game), moves, |printed| printed.contains("FINAL SCORE"))?;
    println!(
        "a whole game of {} lines: {:.1} ms (target: 10)",
        text.lines().count(),
        seconds * 1e3
    );
    let megabytes = peak_memory(&game)?;
    println!(
        "its peak memory: {} MB (target: 10)\n",
        megabytes.map_or("unknown".to_owned(), |size| format!("{size:.1}"))
    );
    Ok(seconds < 0.010 && megabytes.is_none_or(|size| size < 10.0))
}

/// PAINT of a whole SCREEN 9, in a colour and with a tile.
fn paint(scratch: &Path) -> Outcome<bool> {
    const TIMES: u32 = 100;
    let program = scratch.join("paint.bas");
    let mut is_met = true;
    for (what, paint) in [("a colour", "2"), ("a tile", "\"SLATESIS\"")] {
        let paints = format!("FOR I=1 TO {TIMES}:CLS:PAINT(320,175),{paint},1:NEXT");
        fs::write(&program, format!("10 SCREEN 9:{paints}:PRINT POINT(639,349)>0\n"))?;
        let seconds = time(Command::new(TYPEIN).arg(&program), "", |printed| printed == "-1 \n")?;
        let each = seconds / f64::from(TIMES);
        println!("PAINT of a whole SCREEN 9 with {what}: {:.1} ms (target: 20)", each * 1e3);
        is_met &= each < 0.020;
    }
    println!();
    Ok(is_met)
}

/// The peak memory of a game that waits at its first question. Only Linux reports it.
fn peak_memory(game: &Path) -> Outcome<Option<f64>> {
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    let mut child =
        Command::new(TYPEIN).arg(game).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdout.as_mut().ok_or("no output")?.read_exact(&mut [0])?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
    child.kill()?;
    child.wait()?;
    let peak = status?.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    let kilobytes = peak.ok_or("the process's status gives no peak memory")?;
    Ok(Some(kilobytes / 1024.0))
}

/// A loop of arithmetic, RCL, STO and ISG, run a thousand times within another.
fn hp41(scratch: &Path) -> Outcome<bool> {
    const ROUNDS: u32 = 3_000;
    let outer = format!("{ROUNDS}  STO 03  LBL 00  .999  STO 00");
    let inner = "LBL 01  RCL 00  INT  7  *  4  /  RCL 01  +  STO 01  ISG 00  GTO 01";
    let program = scratch.join("loop.hp41");
    fs::write(
        &program,
        format!("{outer}\n{inner}\nRCL 01  ST+ 02  CLX  STO 01  DSE 03  GTO 00  RCL 02  END\n"),
    )?;
    // Each round adds 7/4 of 0 to 999.
    let seconds =
        time(Command::new(TYPEIN).arg(&program), "", |printed| printed == "2,622,375,000.\n")?;
    let millions = f64::from(ROUNDS) * 1_000.0 * inner.split("  ").count() as f64 / seconds / 1e6;
    println!("HP-41: {millions:.0} million steps a second (target: 20)\n");
    Ok(millions >= 20.0)
}

/// A bare loop, and DUP of objects that differ in size.
fn rpl() -> Outcome<bool> {
    let run = |line: &str, result: &str| {
        time(Command::new(TYPEIN).args(["--machine", "rpl"]), line, |printed| {
            printed == format!("1: {result}\n")
        })
    };
    // Each round evaluates `i`, `+` and NEXT.
    let millions = 3.0 / run("0 1 1E6 FOR i i + NEXT", "500000500000")?;
    println!("RPL: {millions:.0} million objects a second (target: 20)");
    let copying = |object: &str| run(&format!("{object} 1 3E6 START DUP DROP NEXT DROP 1"), "1");
    let doubled = |seed: &str| copying(&format!("{seed} 1 16 START DUP + NEXT"));
    let [number, text, list] =
        [copying("5")?, doubled("\"A\"")?, doubled("{ 1 }")?].map(|seconds| seconds / 3e6 * 1e9);
    println!(
        "DUP DROP NEXT on a number {number:.0} ns; on 65,536 characters {text:.0} ns; \
         on as many items {list:.0} ns"
    );
    Ok(millions >= 20.0 && text.max(list) < 1.5 * number)
}

/// A hundred million instructions of 1dcell, a cellular automaton from John Earnest's chip8Archive.
fn chip8() -> Outcome<bool> {
    let corpus = match std::env::var_os("TYPEIN_CORPUS") {
        Some(folder) => PathBuf::from(folder),
        None => std::env::home_dir().ok_or("there is no home folder")?.join(".cache/typein-corpus"),
    };
    let rom = corpus.join("chip8Archive/roms/1dcell.ch8");
    fs::metadata(&rom).map_err(|error| format!("{}: {error}", rom.display()))?;
    let mut command = Command::new(TYPEIN);
    command.arg(rom).args(["--platform", "xo", "--ipf", "100000", "--frames", "1000"]);
    let millions = 100.0 / time(&mut command, "", |screen| screen.matches('#').count() == 362)?;
    println!("\nCHIP-8: {millions:.0} million instructions a second (target: 160)");
    Ok(millions >= 160.0)
}
