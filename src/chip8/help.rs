//! The HELP for each instruction.

use crate::machine::Topic;

/// An instruction's form is also its name.
const fn topic(group: &'static str, [form, summary, example]: [&'static str; 3]) -> Topic {
    Topic { name: form, group, form, summary, example }
}

const BASE: &str = "instructions";
const PERIOD: &str = "those of one early computer";
const SUPER: &str = "those of SUPER-CHIP";
const XO: &str = "those of XO-CHIP";

/// A name is also a pattern, in which X, Y and N stand for any digit. The first to fit counts.
#[rustfmt::skip]
pub static TOPICS: [Topic; 55] = [
    topic(BASE, ["00E0", "Clears the screen.", "0200 00E0 1202"]),
    topic(BASE, ["00EE", "Returns from a subroutine.", "0200 2204 1202 00EE"]),
    topic(BASE, ["1NNN", "Jumps to NNN. A jump to itself ends the program.", "0200 1200"]),
    topic(BASE, ["2NNN", "Calls the subroutine at NNN.", "0200 2204 1202 00EE"]),
    topic(BASE, ["3XNN", "Skips the next instruction if VX is NN.", "0200 3000 D005 1204"]),
    topic(BASE, ["4XNN", "Skips the next instruction unless VX is NN.", "0200 4000 D005 1204"]),
    topic(BASE, ["5XY0", "Skips the next instruction if VX equals VY.", "0200 5010 D005 1204"]),
    topic(BASE, ["6XNN", "Sets VX to NN.", "0200 6010 D005 1204"]),
    topic(BASE, ["7XNN", "Adds NN to VX, and leaves VF alone.", "0200 7010 D005 1204"]),
    topic(BASE, ["8XY0", "Copies VY to VX.", "0200 6108 8010 D005 1206"]),
    topic(BASE, ["8XY1", "Sets VX to VX or VY. With the quirk logic, VF becomes 0.",
        "0200 6108 8011 D005 1206"]),
    topic(BASE, ["8XY2", "Sets VX to VX and VY. With the quirk logic, VF becomes 0.",
        "0200 6108 8012 D005 1206"]),
    topic(BASE, ["8XY3", "Sets VX to VX xor VY. With the quirk logic, VF becomes 0.",
        "0200 6108 8013 D005 1206"]),
    topic(BASE, ["8XY4", "Adds VY to VX. VF is 1 after a carry.", "0200 6108 8014 D005 1206"]),
    topic(BASE, ["8XY5", "Takes VY from VX. VF is 0 after a borrow.", "0200 6108 8015 D005 1206"]),
    topic(BASE, ["8XY6",
        "Sets VX to VY shifted right, or with the quirk shift to VX. VF is the lost bit.",
        "0200 6108 8016 D005 1206"]),
    topic(BASE, ["8XY7", "Sets VX to VY less VX. VF is 0 after a borrow.",
        "0200 6108 8017 D005 1206"]),
    topic(BASE, ["8XYE",
        "Sets VX to VY shifted left, or with the quirk shift to VX. VF is the lost bit.",
        "0200 6108 801E D005 1206"]),
    topic(BASE, ["9XY0", "Skips the next instruction unless VX equals VY.", "0200 9010 D005 1204"]),
    topic(BASE, ["ANNN", "Points I at NNN.", "0200 A206 D002 1204 FF81"]),
    topic(BASE, ["BNNN",
        "Jumps to NNN plus V0, or with the quirk jump plus the register of its first digit.",
        "0200 B202 1202"]),
    topic(BASE, ["CXNN", "Sets VX to a random byte, and NN.", "0200 C01F D005 1204"]),
    topic(BASE, ["DXYN",
        "Flips the pixels of the N rows at I, at VX across and VY down. VF is 1 if one went off. \
         From SUPER-CHIP on, N of 0 draws 16 by 16.", "0200 D005 1202"]),
    topic(BASE, ["EX9E", "Skips the next instruction if key VX is down.", "0200 E09E D005 1204"]),
    topic(BASE, ["EXA1", "Skips the next instruction if key VX is up.", "0200 E0A1 D005 1204"]),
    topic(BASE, ["FX07", "Copies the delay timer to VX.", "0200 F007 D005 1204"]),
    topic(BASE, ["FX0A", "Waits for a key to be released, and puts it in VX.",
        "0200 F10A F129 D005 1206"]),
    topic(BASE, ["FX15", "Sets the delay timer, which counts down 60 times a second, to VX.",
        "0200 603C F015 1204"]),
    topic(BASE, ["FX18", "Sounds a tone for VX sixtieths of a second.", "0200 6010 F018 1204"]),
    topic(BASE, ["FX1E", "Adds VX to I.", "0200 6105 F11E D005 1206"]),
    topic(BASE, ["FX29", "Points I at the sprite of VX's last digit, which has five rows.",
        "0200 6107 F129 D005 1206"]),
    topic(BASE, ["FX33", "Stores the three decimal digits of VX at I.",
        "0200 607B A300 F033 1206"]),
    topic(BASE, ["FX55",
        "Stores V0 to VX at I, and moves I past them unless a quirk says otherwise.",
        "0200 A300 F355 1204"]),
    topic(BASE, ["FX65",
        "Loads V0 to VX from I, and moves I past them unless a quirk says otherwise.",
        "0200 A200 F365 1204"]),
    topic(SUPER, ["00CN", "Scrolls down N pixels.", "0200 D005 00C4 1204"]),
    topic(SUPER, ["00FB", "Scrolls right 4 pixels.", "0200 D005 00FB 1204"]),
    topic(SUPER, ["00FC", "Scrolls left 4 pixels. On the ETI-660 it blanks the picture.",
        "0200 D005 00FC 1204"]),
    topic(SUPER, ["00FD", "Ends the program.", "0200 D005 00FD"]),
    topic(SUPER, ["00FE", "Clears the screen, and makes it 64 by 32 pixels.",
        "0200 00FE D005 1204"]),
    topic(SUPER, ["00FF",
        "Clears the screen, and makes it 128 by 64 pixels. On the ETI-660 it does nothing.",
        "0200 00FF D005 1204"]),
    topic(SUPER, ["FX30", "Points I at the big sprite of VX's last digit, which has ten rows.",
        "0200 F030 D00A 1204"]),
    topic(SUPER, ["FX75", "Stores V0 to VX in the flags, which last for one run.",
        "0200 F375 1202"]),
    topic(SUPER, ["FX85", "Loads V0 to VX from the flags.", "0200 F385 1202"]),
    topic(XO, ["00DN", "Scrolls up N pixels.", "0200 D005 00D2 1204"]),
    topic(XO, ["5XY2", "Stores VX to VY at I.", "0200 F101 A300 5132 1206"]),
    topic(XO, ["5XY3", "Loads VX to VY from I.", "0200 F101 A200 5133 1206"]),
    topic(XO, ["F000", "Points I at the address in the next word. On the DREAM it stops.",
        "0200 F000 0005 D005 1206"]),
    topic(XO, ["FN01", "Selects the planes to draw on, clear and scroll: 1, 2, or 3 for both.",
        "0200 F201 D005 1204"]),
    topic(XO, ["F002", "Takes the 16 bytes at I as the waveform of the sound.", "0200 F002 1202"]),
    topic(XO, ["FX3A", "Sets the pitch of the waveform to VX.", "0200 6070 F03A 1204"]),
    topic(PERIOD, ["004B", "On the VIP, turns the display on.", "0200 004B D005 1204"]),
    topic(PERIOD, ["0230", "On the two-page VIP, clears the screen.", "0260 0230 D005 1264"]),
    topic(PERIOD, ["00F8", "On the ETI-660, shows the picture again after 00FC.",
        "0600 00FC D005 00F8 1606"]),
    topic(PERIOD, ["FX00", "On the ETI-660, sets the pitch of the tone. A larger VX is lower.",
        "0600 6140 F100 F118 1606"]),
    topic("machine code", ["0NNN",
        "Runs the RCA 1802's machine code at NNN, until that returns with D4. EXPLAIN shows it in \
         words.", "0200 0204 1202 F8FF 5BD4"]),
];

/// The name of the topic for a word in hex.
pub fn pattern_of(word: &str) -> Option<&'static str> {
    if word.len() != 4 || !word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    TOPICS.iter().map(|topic| topic.name).find(|pattern| matches_pattern(word, pattern))
}

fn matches_pattern(word: &str, pattern: &str) -> bool {
    let mut pairs = word.chars().zip(pattern.chars());
    pairs.all(|(digit, wanted)| "XYN".contains(wanted) || wanted.eq_ignore_ascii_case(&digit))
}
