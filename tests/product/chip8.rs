//! CHIP-8 through pipes: layouts, errors, options and conversions.

use crate::support::{Folder, Run, assert_has};

/// Draws a bar of four pixels, and stops.
const BAR: [u8; 8] = [0xA2, 0x06, 0xD0, 0x01, 0x12, 0x04, 0xF0, 0x00];

fn run(listing: &str, options: &str) -> Run {
    Folder::with("p.hex", listing).run(&format!("p.hex --frames 40 {options}"), "")
}

fn bytes(listing: &str) -> Vec<u8> {
    let folder = Folder::with("p.hex", listing);
    let run = folder.run("convert p.hex --to ch8 -o p.ch8", "");
    assert_eq!(run.status, 0, "{listing}\n{}", run.err);
    std::fs::read(folder.path("p.ch8")).unwrap()
}

#[test]
fn every_layout_gives_the_same_bytes() {
    for listing in [
        "BAR\n0200 A2 06 D0 01\n0204 12 04 F0 00\n",
        "ADDR LABEL WORD\n200 START A206 Point\n202 D001 FADE it in\n204 STOP 1204\n\n  F000\n",
        "0200 A206 I206\n0202 LOOP1 D001\n0204 D1E 1204\n0206 F000 I0\n",
        "0: A206 D001\n4: 1204 F000\n",
        "00000000: a206 d001  abcd\n00000004: 1204 f000  1234\n",
        "0x200:\ta206 // point\r\n0x204:\t1204 f000\r\n0x202:\td001\r\n",
        "[0xA2, 0x06, 0xD0, 0x01, 0x12, 0x04, 0xF0, 0x00]",
        "A206 ; 1200\nD001 Draw\n1204F000\n",
        "00000000: a206 d001 1204 f000  ........\n",
        "0000000 06a2 01d0 0412 00f0\n0000008\n",
        ":08020000A206D0011204F00077\n:00000001FF\n",
        "0200 A206 DF01 1204 F000\nA correction:\n0202 D0\n",
        "So: 200-201 0512-0513 ▀ █ A206 41478 I 202-203 0514-0515 D001 53249\n\
         204-205 0516-0517 1204 04612 206 0518 ████ F0 240 207 0519 00 000 and that is all.",
        "1978 12 issues came out.\nA bad day.\n0200 A206\n0202 D001\n0204 1204 F000\n\
         Add 20 to it, as in\n1979 10 times.\n",
    ] {
        assert_eq!(bytes(listing), BAR, "{listing}");
    }
    assert_eq!(
        bytes("00000000  12 00  |..|\n*\n00000006  ff  |.|\n00000007\n"),
        [0x12, 0, 0x12, 0, 0x12, 0, 0xFF]
    );
}

#[test]
fn a_ch8_file_survives_the_way_through_hex() {
    let folder = Folder::with("p.ch8", [BAR.as_slice(), &[0; 12], &[7]].concat());
    let hex = folder.run("convert p.ch8 --to hex", "").out;
    assert_eq!(hex, "0200 A206 D001 1204 F000\n0208 0000 0000 0000 0000\n0210 0000 0000 07\n");
    assert_eq!(bytes(&hex), std::fs::read(folder.path("p.ch8")).unwrap());
    assert_has(&folder.run("repl p.ch8", "SAVE\n").err, "not saved: SAVE writes text");
    assert_has(
        &Folder::with("p.hex", "0300 1300").run("convert p.hex --to ch8", "").err,
        "RENUM 200",
    );
}

#[test]
fn rows_at_any_address_are_saved_and_loaded_as_they_are() {
    for rows in [
        "0000 FF\n0200 1200\n",
        "00E0 FF\n0200 1200\n",
        "1000 6108 ; far\n",
        "0200 61O8 2258\n0204 225 6112\n",
    ] {
        let run = Folder::new()
            .run("--machine chip8", &format!("{rows}SAVE p.hex\nNEW\nLOAD p.hex\nLIST\n"));
        assert_eq!(run.out, rows, "{}", run.err);
    }
}

#[test]
fn hex_is_told_from_the_other_machines_by_its_content() {
    let folder = Folder::with("page.txt", "The bar\n\n0200 A206 D001\n0204 1204 F000\n");
    assert!(folder.run("page.txt --frames 2", "").out.starts_with("####...."));
    folder.write("page.txt", "6000 PRINT 1\n6010 PRINT 2\n6020 PRINT 3\n");
    assert_eq!(folder.run("page.txt", "").out, " 1 \n 2 \n 3 \n");
}

#[test]
fn a_fault_names_the_address_the_word_and_the_cause() {
    for (listing, message) in [
        ("0200 6000 0345", "0345 at 0202 leads to machine code at 0345, where memory is empty"),
        ("0200 8AB9", "8AB9 at 0200 is no instruction"),
        ("0200 00EE", "00EE at 0200 returns, but no call is waiting"),
        ("0200 AFFF D002", "D002 at 0202 reaches outside memory, with I at 0FFF"),
        ("0200 1300", "0000 at 0300 is empty memory"),
        ("0200 1FFF", "0FFF is outside memory"),
        ("0200 61O8", "did you mean 6108?"),
        ("0200 6108\nO202 1202", "this address has a letter for a digit"),
    ] {
        let run = run(listing, "");
        assert_has(&run.err, message);
        assert_eq!(run.status, 1, "{listing}");
    }
}

#[test]
fn a_slip_in_a_file_is_pointed_at() {
    for (listing, message) in [
        ("0200 6000 6100 6200\n0204 1204\n", "row 2 of the file replaces 2 bytes at 0204"),
        ("0200 6000\n0202\n", "it is also the next address"),
        (":020200001200EB\n", "checksum is wrong"),
        (
            "200-201 0512-0513 1200 04608 202-203 0514-0515 1203 04610",
            "the decimal column makes it 1202",
        ),
    ] {
        assert_has(&run(listing, "").err, message);
    }
}

#[test]
fn a_wrong_call_says_what_to_pass() {
    for (arguments, message) in [
        ("drops", "--frames 600"),
        ("drops --platform super", "one of vip, hires, eti660, dream, modern, schip, xo"),
        ("drops --quirk wrap", "wrap=on or wrap=off"),
        ("drops --keys 30:G+", "as in 30:A+"),
        ("drops --random 100", "a byte in hex"),
        ("skrmsh --frames 3", "--frames does not apply to Vintage BASIC"),
        ("skrmsh --speed period", "it is for: CHIP-8, GW-BASIC, DEC BASIC-PLUS, HP 2000 BASIC"),
        ("loan --printer on", "write --printer=on"),
        ("list skrmsh --explain", "--explain is for hex"),
    ] {
        let run = Folder::new().run(arguments, "");
        assert_has(&run.err, message);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments}");
    }
}

/// Stored transcripts depend on these bytes.
#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let registers = |seed| {
        Folder::new()
            .run(
                &format!("--machine chip8 --frames 1 --seed {seed}"),
                "0200 C0FF C1FF C2FF 1206\nRUN\nVARS\n",
            )
            .err
    };
    assert_has(&registers(1), "V0-V7 = CF BF 19 00");
    assert_ne!(registers(1), registers(2));
}

#[test]
fn the_sound_timer_is_recorded_for_as_long_as_it_runs() {
    let folder = Folder::with("p.hex", "0200 601E F018 F00A");
    folder.run("p.hex --frames 60 --wav p.wav", "");
    let samples: Vec<i8> = hound::WavReader::open(folder.path("p.wav"))
        .unwrap()
        .samples()
        .map(Result::unwrap)
        .collect();
    let tenths = |count: usize| (count as f64 / 2205.0).round();
    assert_eq!(
        (tenths(samples.len()), tenths(samples.iter().filter(|&&sample| sample != 0).count())),
        (10.0, 5.0)
    );
}

#[test]
fn limits() {
    let calls = |depth: usize| {
        (1..=depth).map(|call| format!("{:04X} ", 0x2200 + 2 * call)).collect::<String>() + "F00A"
    };
    assert_eq!(run(&calls(16), "").status, 0);
    assert_has(&run(&calls(17), "").err, "while 16 calls are waiting");

    let rom = |size: usize, options: &str| {
        Folder::with("p.ch8", [vec![0x12], vec![0; size - 1]].concat())
            .run(&format!("p.ch8 --frames 1 {options}"), "")
    };
    assert_eq!(rom(0xE00, "").status, 0);
    assert_has(&rom(0xE01, "--platform vip").err, "--platform xo");
    assert_has(&rom(0xE01, "").err, "taken to be for XO-CHIP");
    assert_eq!(rom(0xFE00, "--platform xo").status, 0);
    assert_has(&rom(0xFE01, "--platform xo").err, "no platform has memory for more");
    assert_has(&run("0200 1200\nFFFF 0000", "").err, "runs past the last address");

    assert_eq!(run("0200 1200", "--ipf 100000000").status, 0);
    assert_eq!(run("0200 1200", "--ipf 100000001").status, 2);

    let overlaps = |count: usize| {
        (0..=count).map(|word| format!("0200 1200 {word:04X}\n")).collect::<String>()
    };
    let warnings = |count| run(&overlaps(count), "").err.matches("warning:").count();
    assert_eq!([warnings(200), warnings(201)], [200, 200]);

    let wrong_jumps = |count| {
        Folder::new()
            .run("--machine chip8", &format!("0200 {}1200\nCHECK\n", "3000 1F00 ".repeat(count)))
            .err
    };
    for count in [20, 21] {
        assert_has(&wrong_jumps(count), "20 findings");
    }
}
