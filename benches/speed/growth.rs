//! Loading, checking, renumbering and typing a listing of ten times the size should take about ten
//! times as long.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Outcome, TYPEIN, time};

const WORST_RATIO: f64 = 15.0;
/// The longest that checking the longer listing may take.
const MOST_SECONDS: f64 = 1.0;

struct Case {
    options: [&'static str; 2],
    /// The name has an extension, because the fixed cost of recognising the machine would flatter
    /// the ratio.
    file: &'static str,
    lines: usize,
    /// Gives the nth block of the listing, from 0: four lines without a mistake.
    block: fn(usize) -> String,
    /// Gives the last line of a listing that has this many blocks.
    end: fn(usize) -> String,
    renumber: &'static str,
}

const VINTAGE: Case = Case {
    options: ["--dialect", "vintage"],
    file: "long.bas",
    lines: 20_000,
    block: basic,
    end: |blocks| format!("{} END\n", 10 * blocks + 1),
    renumber: "RENUM 100",
};

const CASES: [Case; 5] = [
    VINTAGE,
    Case { options: ["--dialect", "gw"], ..VINTAGE },
    Case {
        options: ["--machine", "hp41"],
        file: "long.hp41",
        lines: 9_000,
        block: hp41,
        end: |blocks| format!("{} END\n", 4 * blocks + 1),
        ..VINTAGE
    },
    Case {
        options: ["--machine", "rpl"],
        file: "long.rpl",
        block: rpl,
        end: |blocks| format!("{} 0\n", 4 * blocks + 1),
        ..VINTAGE
    },
    Case {
        options: ["--machine", "chip8"],
        file: "long.hex",
        lines: 1_600,
        block: chip8,
        end: |blocks| format!("{:04X} 1200\n", 0x200 + 8 * blocks),
        renumber: "RENUM 300",
    },
];

/// Loops, jumps, subroutines and many names.
fn basic(at: usize) -> String {
    let first = 10 * at + 1;
    let name = format!("{}{}", char::from(b'A' + (at % 8) as u8), at / 8 % 10);
    let [second, third, fourth, next] = [1, 2, 3, 10].map(|offset| first + offset);
    format!(
        "{first} FOR I=1 TO 3:{name}={name}+I:IF {name}>9 THEN PRINT \"BIG\";{name}\n\
         {second} NEXT I:GOSUB {fourth}\n\
         {third} GOTO {next}\n\
         {fourth} X(I)=X(I)+SQR({name}):RETURN\n"
    )
}

fn numbered(at: usize, lines: [String; 4]) -> String {
    lines.iter().zip(4 * at + 1..).map(|(text, number)| format!("{number:02} {text}\n")).collect()
}

fn hp41(at: usize) -> String {
    numbered(
        at,
        [format!("LBL \"P{at}\""), "RCL 01".into(), "X>0?".into(), format!("XEQ \"P{}\"", at / 2)],
    )
}

fn rpl(at: usize) -> String {
    numbered(
        at,
        [
            "<< -> n".into(),
            format!("<< IF n THEN P{} END >>", at / 2),
            ">>".into(),
            format!("'P{at}' STO"),
        ],
    )
}

fn chip8(at: usize) -> String {
    let words = [
        "7101".to_owned(),
        "8214".to_owned(),
        "3200".to_owned(),
        format!("1{:03X}", 0x208 + 8 * at),
    ];
    words
        .iter()
        .zip((0x200 + 8 * at..).step_by(2))
        .map(|(word, address)| format!("{address:04X} {word}\n"))
        .collect()
}

/// The times to load, check, renumber and type so many lines.
fn times(case: &Case, lines: usize, scratch: &Path) -> Outcome<[f64; 4]> {
    let text = (0..lines / 4).map(case.block).collect::<String>() + &(case.end)(lines / 4);
    fs::write(scratch.join(case.file), &text)?;
    let typein = |arguments: &[&str], input: &str, is_right: &dyn Fn(&str) -> bool| {
        time(
            Command::new(TYPEIN).current_dir(scratch).args(arguments).args(case.options),
            input,
            is_right,
        )
    };
    let is_renumbered =
        |listed: &str| listed.lines().count() == lines + 1 && listed.get(..4) != text.get(..4);
    Ok([
        typein(&["list", case.file], "", &|listed| listed == text)?,
        typein(&["check", case.file], "", &|verdict| verdict.contains("no mistakes found"))?,
        typein(&["repl", case.file], &format!("{}\nLIST\n", case.renumber), &is_renumbered)?,
        typein(&["repl"], &format!("{text}LIST\n"), &|listed| listed == text)?,
    ])
}

pub fn in_proportion(scratch: &Path) -> Outcome<bool> {
    println!("\nms, and times as long as a tenth of the lines (target: under {WORST_RATIO})");
    println!("{:16}{:>14}{:>14}{:>14}{:>14}", "", "load", "check", "RENUM", "type");
    let mut is_met = true;
    for case in &CASES {
        let short = times(case, case.lines / 10, scratch)?;
        let long = times(case, case.lines, scratch)?;
        let mut cells = String::new();
        for (short_seconds, long_seconds) in short.into_iter().zip(long) {
            let ratio = long_seconds / short_seconds;
            cells += &format!("{:>8.0}{ratio:>6.1}", long_seconds * 1e3);
            is_met &= ratio < WORST_RATIO;
        }
        let [_, check_seconds, _, _] = long;
        is_met &= check_seconds < MOST_SECONDS;
        println!("{:8}{:>8}{cells}", case.options[1], case.lines);
    }
    Ok(is_met)
}
