//! The promise of the check code, for the rule of every machine.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::Folder;

const SYMBOLS: &str = "«»→≠≤≥Σ⊢√∫π∂α←↓↑δθλσΔΠΩ∞°µ×÷∡";

fn alphabet() -> Vec<char> {
    (' '..='~').chain(SYMBOLS.chars()).collect()
}

/// The code that the REPL shows for each text, typed as one and the same line.
fn codes(machine: &str, texts: &[String]) -> Vec<String> {
    let typed: String = texts.iter().map(|text| format!("AUTO 200\n{text}\n\n")).collect();
    let shown = Folder::new().run(&format!("--machine {machine}"), &typed).err;
    let codes: Vec<String> = shown
        .lines()
        .filter_map(|line| Some(line.split_once("200: code ")?.1.to_owned()))
        .collect();
    assert_eq!(codes.len(), texts.len());
    codes
}

/// Every wrong character and every swap of neighbours.
fn slips(line: &[char]) -> Vec<String> {
    let mut slips: Vec<String> = Vec::new();
    for at in 0..line.len() {
        for wrong in alphabet() {
            let mut mistyped = line.to_vec();
            mistyped[at] = wrong;
            slips.push(mistyped.into_iter().collect());
        }
    }
    for at in 1..line.len() {
        let mut swapped = line.to_vec();
        swapped.swap(at - 1, at);
        slips.push(swapped.into_iter().collect());
    }
    slips
}

fn bare(text: &str) -> String {
    text.replace(' ', "").to_ascii_uppercase()
}

fn line() -> impl Strategy<Value = Vec<char>> {
    // RPL's `\` and `<<` spell one symbol with several characters, and the promise is about
    // symbols.
    let common = "\"\"  aAbB01:,'".chars().collect::<Vec<_>>();
    let plain: Vec<char> =
        alphabet().into_iter().filter(|c| !"\\<>=-|!≠≤≥↑×÷".contains(*c)).collect();
    prop::collection::vec(
        prop_oneof![prop::sample::select(common), prop::sample::select(plain)],
        1..14,
    )
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 5,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    }
}

/// The mistyped texts that have the same code as the original.
fn unnoticed(machine: &str, original: &str, mistyped: &[String]) -> Vec<String> {
    assert!(!mistyped.is_empty(), "{original:?} has no slips to try");
    let mut codes = codes(machine, &[mistyped, &[original.to_owned()]].concat());
    let right = codes.pop().unwrap();
    let same = mistyped.iter().zip(codes).filter(|(_, code)| *code == right);
    same.map(|(text, _)| text.clone()).collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_wrong_character_or_swap_changes_the_code(
        line in line(),
        opening in prop::sample::select(vec!["X", "DATA", "LBL"]),
    ) {
        let line: Vec<char> = opening.chars().chain(line).collect();
        let original: String = line.iter().collect();
        // At the prompt, these characters are read as the signs that they stand for.
        let machines = [("basic", "≠≤≥↑×÷"), ("hp41", ""), ("rpl", "\\"), ("chip8", "")];
        for (machine, respelt) in machines {
            let mut texts = slips(&line);
            texts.retain(|text| bare(text) != bare(&original));
            texts.retain(|text| !text.contains(|c| respelt.contains(c)));
            let missed = unnoticed(machine, &original, &texts);
            prop_assert!(missed.is_empty(), "{machine} {original:?}: {missed:?}");
        }
    }

    #[test]
    fn between_quotes_case_and_spaces_count_too(inside in "[ aAbB,]{1,8}") {
        let line: Vec<char> = format!("X\"{inside}\"X").chars().collect();
        let original: String = line.iter().collect();
        let mut texts = slips(&line);
        texts.retain(|text| *text != original && bare(text) == bare(&original));
        texts.retain(|text| !text.contains('x'));
        for machine in ["basic", "hp41", "rpl"] {
            let missed = unnoticed(machine, &original, &texts);
            prop_assert!(missed.is_empty(), "{machine} {original:?}: {missed:?}");
        }
    }
}

#[test]
fn case_and_spacing_count_only_where_they_have_a_meaning() {
    for (machine, first, same, other) in [
        (
            "basic",
            "FOR I=1 TO 9:PRINT \"A\"",
            "fori = 1to9 : print\"A\" ",
            "FOR I=1 TO 9:PRINT \"a\"",
        ),
        ("basic", "DATA NEW YORK,1", "data  NEW YORK , 1", "DATA NEWYORK,1"),
        ("hp41", "GTO a", "gto  a", "GTO A"),
        ("hp41", "Σ+", "sigma +", "Σ-"),
        ("rpl", "« 1 2 → a 'a+1' »", "<<1  2 \\-> a'a + 1'>>", "« 12 → a 'a+1' »"),
        ("rpl", "A", " A ", "a"),
        ("chip8", "6108 D005", "61 08 d0 05", "6108 D050"),
    ] {
        let codes = codes(machine, &[first, same, other].map(str::to_owned));
        assert!(codes[0] == codes[1] && codes[0] != codes[2], "{first}: {codes:?}");
    }
}

#[test]
fn codes_survive_a_web_pages_no_break_spaces() {
    let coded = Folder::with("p.bas", "10 PRINT 1\n20 END\n").run("list p.bas --codes", "").out;
    let run = Folder::with("p.bas", coded.replace(' ', "\u{a0}")).run("p.bas", "");
    assert_eq!(
        (run.out.as_str(), run.err.as_str()),
        (" 1 \n", "note: its check codes are right\n")
    );
}
