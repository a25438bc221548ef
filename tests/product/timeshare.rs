//! The time-sharing BASICs, where a transcript cannot show it: time, seeds, and files.

use std::time::Duration;

use typein::{Host, Machine, Start, Stop};

use crate::support::{Folder, assert_has};

#[derive(Default)]
struct Teletype {
    printed: String,
}

impl Host for Teletype {
    fn print(&mut self, text: &str) {
        self.printed.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        0
    }
}

/// What has been printed at each wait, and how long that is, up to the first other stop.
fn waits(dialect: &str, speed: &str, listing: &str) -> (Vec<(String, u128)>, Stop) {
    let mut machine = Machine::named(dialect).unwrap();
    machine.set("speed", speed).unwrap();
    machine.load(listing.as_bytes(), "bas").unwrap();
    let mut host = Teletype::default();
    machine.start(Start::Run(None), &mut host).unwrap();
    let mut waits = Vec::new();
    loop {
        match machine.run(&mut host) {
            Stop::Wait(time) => waits.push((std::mem::take(&mut host.printed), time.as_millis())),
            stop => return (waits, stop),
        }
    }
}

#[test]
fn the_period_is_ten_characters_a_second_up_to_a_question_or_the_end() {
    let typed = |text: &str| text.chars().map(|c| (c.to_string(), 100)).collect::<Vec<_>>();
    assert_eq!(waits("dec", "period", "10 INPUT \"AGE\";A"), (typed("AGE? "), Stop::WantsLine));
    assert_eq!(waits("hp2000", "period", "10 PRINT \"HI\""), (typed("HI\n"), Stop::Finished));
    assert_eq!(waits("dec", "200", "10 PRINT \"ABC\"").0, [("AB".into(), 10), ("C\n".into(), 10)]);
    assert_eq!(waits("dec", "auto", "10 PRINT \"HI\""), (Vec::new(), Stop::Finished));
}

#[test]
fn sleep_waits_after_what_is_printed() {
    let (waits, _) = waits("dec", "full", "10 PRINT \"A\"\\SLEEP 2\\PRINT \"B\"");
    assert_eq!(waits, [("A\n".to_owned(), Duration::from_secs(2).as_millis())]);
}

#[test]
fn without_a_seed_only_dec_repeats_and_only_until_randomize() {
    let numbers = "20 PRINT RND(0);RND(0);RND(0)\n";
    let repeats = |listing: &str, options: &str| {
        let folder = Folder::with("p.bas", listing);
        let [first, second] = [(); 2].map(|()| folder.run(&format!("p.bas {options}"), "").out);
        first == second
    };
    let randomized = format!("10 RANDOMIZE\n{numbers}");
    assert!(repeats(numbers, "--dialect dec"));
    assert!(!repeats(&randomized, "--dialect dec"));
    assert!(repeats(&randomized, "--dialect dec --seed 5"));
    assert!(!repeats(numbers, "--dialect hp2000"));
    assert!(repeats(numbers, "--dialect hp2000 --seed 5"));
}

#[test]
fn fix_mends_slips_in_both() {
    for (dialect, typed, meant) in [
        ("dec", "10 INPUT A\\PRI A UNLES A=0\n", "10 INPUT A\\PRI A UNLESS A=0\n"),
        ("hp2000", "10 INPUT A\n20 IF A#1 THE 10\n", "10 INPUT A\n20 IF A#1 THEN 10\n"),
    ] {
        let folder = Folder::with("p.bas", typed);
        folder.run(&format!("check p.bas --fix --dialect {dialect}"), "");
        assert_eq!(folder.read("p.bas"), meant);
    }
}

#[test]
fn matrix_elements() {
    let run = |listing: &str| Folder::with("p.bas", listing).run("p.bas --dialect dec", "");
    assert_eq!(run("10 MAT A=CON(250,400)\\PRINT A(250,400)").out, " 1 \n");
    for too_large in [
        "10 MAT A=CON(100001)",
        "10 MAT A=ZER(1E30,1E30)",
        "10 DIM A(1000,1000)\\MAT B=INV(A)",
        "10 MAT A=CON(9000,1)\\MAT B=TRN(A)\\MAT C=A*B",
    ] {
        let refused = run(too_large);
        assert_eq!(refused.out, "?Maximum memory exceeded at line 10 \n");
        assert_has(&refused.err, "MAT takes an array of 100000 elements at most");
    }
}

#[test]
fn image_width() {
    let run = |format: &str| {
        Folder::with("p.bas", format!("10 PRINT USING \"{format}\""))
            .run("p.bas --dialect hp2000", "")
    };
    assert_eq!(run("10000X").out.matches(' ').count(), 10_000);
    for too_wide in ["10001X", "999(999(999(999X)))"] {
        assert_has(&run(too_wide).err, "a format can stand for 10000 characters at most");
    }
}
