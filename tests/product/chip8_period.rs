//! CHIP-8 on the computers of the period: their errors, their speed and their sound.

use crate::support::{Folder, Run, assert_has};

fn run(listing: &str, options: &str) -> Run {
    Folder::with("p.hex", listing).run(&format!("p.hex {options}"), "")
}

/// A register after a run of the listing.
fn register(name: &str, listing: &str, options: &str) -> u32 {
    let run = Folder::with("p.hex", listing).run(&format!("repl p.hex {options}"), "RUN\nVARS\n");
    let line = run.err.lines().find(|line| line.starts_with(&format!("{name} "))).unwrap();
    u32::from_str_radix(line.rsplit(' ').next().unwrap(), 16).unwrap()
}

fn samples(listing: &str, options: &str) -> Vec<i8> {
    let folder = Folder::with("p.hex", listing);
    folder.run(&format!("p.hex --wav p.wav {options}"), "");
    hound::WavReader::open(folder.path("p.wav")).unwrap().samples().map(Result::unwrap).collect()
}

fn rising_edges(samples: &[i8]) -> usize {
    samples.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count()
}

#[test]
fn what_cannot_run_is_named_with_any_platform_to_try() {
    for (listing, platform, message) in [
        ("0200 0123", "vip", "0123 at 0200 leads to 0123, in the computer's own interpreter"),
        ("0200 0202 C0 00 42", "vip", "C00042 at 0202 leads to 0042, in the computer's own"),
        ("0200 0202 C0 81 00", "vip", "leads to 8100, in the computer's own interpreter or ROM"),
        ("0600 0318", "eti660", "leads to 0318, in the computer's own"),
        ("0200 0202 68", "vip", "68 at 0202 is no instruction of the 1802"),
        ("0200 0202 93 B1 D4", "vip", "a video routine of its own"),
        ("0200 0202 93 B1 30 04", "vip", "a video routine of its own"),
        ("0200 0202 F8 01", "vip", "F801 at 0202 leads to machine code at 0204, where memory is"),
        ("0200 0202 39", "dream", "for the Motorola 6800"),
        ("0200 0202 D4", "schip", "--platform vip"),
        ("0200 0000 1202", "vip", "--platform dream"),
        ("0200 F100 1202", "vip", "--platform eti660"),
        ("0200 0230 1202", "vip", "--platform hires"),
        ("0200 00FF 1202", "vip", "--platform schip"),
        ("0200 F201 1202", "vip", "--platform xo"),
        ("0200 1200", "eti660", "RENUM 600"),
    ] {
        let run = run(listing, &format!("--frames 5 --platform {platform}"));
        assert_has(&run.err, message);
        assert_eq!(run.status, 1, "{listing}");
    }
}

#[test]
fn the_eti_660_and_the_dream_can_return_to_their_monitors() {
    for (listing, platform) in [("0600 0000", "eti660"), ("0200 F000", "dream")] {
        let run = run(listing, &format!("--frames 5 --platform {platform}"));
        assert_has(&run.err, "it returns to the monitor");
        assert_eq!(run.status, 0);
    }
}

#[test]
fn a_file_of_bytes_loads_where_its_platform_has_it() {
    let eti = [0xA6, 0x06, 0xD0, 0x01, 0x16, 0x04, 0xF0];
    let folder = Folder::with("p.ch8", eti);
    let run = folder.run("p.ch8 --frames 2", "");
    assert_has(&run.err, "taken to be for the ETI-660");
    assert!(run.out.starts_with("####....") && run.out.lines().count() == 48);
    assert_eq!(folder.run("list p.ch8", "").out, "0600 A606 D001 1604 F0\n");
    assert_eq!(folder.run("list p.ch8 --platform vip", "").out, "0200 A606 D001 1604 F0\n");
    folder.run("convert p.ch8 --to hex -o p.hex", "");
    folder.run("convert p.hex --to ch8 -o again.ch8", "");
    assert_eq!(std::fs::read(folder.path("again.ch8")).unwrap(), eti);

    folder.write("q.ch8", [0xF0, 0x0A]);
    assert_eq!(folder.run("list q.ch8 --platform eti660", "").out, "0600 F00A\n");
}

#[test]
fn an_extension_that_names_a_platform_is_noted() {
    for (name, note) in [("p.sc8", "for SUPER-CHIP, because"), ("p.c8x", "for CHIP-8X")] {
        let folder = Folder::with(name, [0x12, 0x00]);
        assert_has(&folder.run(&format!("{name} --machine chip8 --frames 1"), "").err, note);
    }
    let chosen = Folder::with("p.sc8", [0x12, 0x00]).run("p.sc8 --frames 1 --platform vip", "");
    assert!(!chosen.err.contains("SUPER-CHIP"), "{}", chosen.err);
}

#[test]
fn a_program_that_fills_the_vip_keeps_its_top_and_its_screen() {
    let sprite_in_top_page = "0200 AF00 D001 1204\n0F00 F0\n";
    assert!(run(sprite_in_top_page, "--frames 2").out.starts_with("####...."));
}

/// Each loop counts its rounds in I, by way of V1 = 1.
#[test]
fn period_speed_charges_each_instruction_its_cycles() {
    let frames = 200;
    for (platform, body, cycles_a_frame, cycles) in [
        ("vip", "6000", 1836, 74),
        ("vip", "8004", 1836, 112),
        ("vip", "3000 0000", 1836, 82),
        ("vip", "00E0", 1836, 3118),
        ("vip", "0300", 1836, 40 + 3 + 2),
        ("eti660", "E09E", 1640, 310),
        ("eti660", "D003", 1640, 176 + 3 * (45 + 61)),
        ("dream", "E09E", 45, 15),
    ] {
        let page = if platform == "eti660" { 6 } else { 2 };
        let listing = format!("0{page}00 6101 {body} F11E 1{page}02\n0300 C4 D4\n");
        let counting = if platform == "dream" { 2 } else { 84 + 80 };
        let options = format!("--speed period --frames {frames} --platform {platform}");
        let expected = frames * cycles_a_frame / (cycles + counting);
        let rounds = register("I", &listing, &options);
        assert!(rounds.abs_diff(expected) <= 1, "{body}: {rounds}, not {expected}");
    }
}

#[test]
fn a_sprite_waits_for_the_next_frame_and_a_large_one_for_two() {
    let rounds = |column: u8, rows: u8| {
        let listing = format!("0200 6101 60{column:02X} D02{rows:X} F11E 1204");
        register("I", &listing, "--speed period --frames 101")
    };
    assert_eq!([rounds(0, 1), rounds(7, 8)], [100, 50]);
}

#[test]
fn a_number_for_the_speed_is_instructions_a_second() {
    assert_eq!(register("I", "0200 6101 F11E 1202", "--speed 1200 --frames 10"), 100);
    assert_has(&run("0200 1200", "--speed period --platform xo --frames 1").err, "no period speed");
}

#[test]
fn a_waveform_is_recorded_bit_for_bit_across_frames() {
    let pulse = "F000 ".repeat(8);
    let listing = format!("0200 A20A F002 603C F018 F00A {pulse}");
    let second = samples(&listing, "--platform xo --frames 60");
    let high = second.iter().filter(|&&sample| sample > 0).count();
    // A quarter of the bits are set, and 4,000 of them are played in a second.
    assert!((second.len() / 4).abs_diff(high) < 50 && !second.contains(&0), "{high}");
    assert!(rising_edges(&second).abs_diff(250) <= 1);
}

#[test]
fn a_change_of_pitch_is_heard_while_the_tone_lasts() {
    let listing = "0600 6032 F018 611A F100 6219 F215 F207 3200 160C 6135 F100 F00A";
    let second = samples(listing, "--frames 50");
    let (first_half, second_half) = second.split_at(second.len() / 2);
    assert!(rising_edges(first_half).abs_diff(513) <= 5, "{}", rising_edges(first_half));
    assert!(rising_edges(second_half).abs_diff(257) <= 15, "{}", rising_edges(second_half));
}

#[test]
fn machine_code_sounds_the_speaker_with_q() {
    let ten_frames = samples("0200 0204 F00A F8 0A AE 7B 00 2E 8E 3A 07 7A D4", "--frames 20");
    let frames_heard = ten_frames.iter().filter(|&&sample| sample != 0).count() / 368;
    assert_eq!(frames_heard, 10);
}

#[test]
fn the_eti_660_forgets_the_oldest_of_too_many_calls() {
    // It calls itself until V0 reaches the depth, and then returns all the way.
    let nested = |depth: u8| {
        let listing = format!("0600 2604 1602 7001 30{depth:02X} 2604 00EE");
        run(&listing, "--platform eti660 --frames 30")
    };
    assert_has(&nested(28).err, "jumps to itself at 0602");
    assert_has(&nested(29).err, "returns, but no call is waiting");
    assert_eq!(run("0600 2600", "--platform eti660 --frames 300").status, 0);
}

#[test]
fn sixteen_zeros_are_empty_memory_and_fifteen_a_pause() {
    let pause = |zeros: usize| {
        run(&format!("0200 0204 1202 C4 {}D4", "00 ".repeat(zeros)), "--frames 30").status
    };
    assert_eq!([pause(15), pause(16)], [0, 1]);
}

#[test]
fn machine_code_is_followed_for_so_many_steps() {
    // Each call walks the 999 instructions of the routine anew, since it takes an argument.
    let is_last_call_understood = |calls: usize| {
        let routine = format!("{}15 45 D4", "E2 ".repeat(996));
        let listing = format!("0200 {}1200\n0800 {routine}", "0800 6000 ".repeat(calls));
        let explained = Folder::with("p.hex", listing).run("list p.hex --explain", "").out;
        explained.matches("  for native_800").count() == calls
    };
    assert_eq!([is_last_call_understood(99), is_last_call_understood(100)], [true, false]);
}
