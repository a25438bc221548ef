//! Mistakes and look-alikes on a page of HP-41 steps: no step is lost, and no prose is taken for
//! one.

use crate::support::{Folder, assert_has};

#[track_caller]
fn assert_loads(page: &str, steps: &str, said: &str) {
    let run = Folder::with("p.hp41", page).run("list p.hp41", "");
    let listed: Vec<&str> = run.out.lines().map(|line| &line[3..]).collect();
    assert_eq!(listed.join("|"), steps);
    assert_has(&run.err, said);
}

#[test]
fn a_mistyped_step_stays_a_step_in_every_layout() {
    let columns = "01 LBL \"AA\"   04 +\n02 1          05 SQRT\n03 2          06 AVEIW\n";
    assert_loads(columns, "LBL \"AA\"|1|2|+|SQRT|AVEIW", "did you mean AVIEW?");
    let packed = "01*LBL \"AA\"\nRCL 03  SQRTT  STO 04\nRCL 05  END\n";
    assert_loads(packed, "LBL \"AA\"|RCL 03|SQRTT|STO 04|RCL 05|END", "did you mean SQRT?");
    let one_line = "01 LBL \"AA\" 02 3 03 STP 04 04 5 05 RCL 06 06 7 07 END";
    assert_loads(one_line, "LBL \"AA\"|3|STP 04|5|RCL 06|7|END", "no function `STP`");
    assert_loads("LBL \"AA\" 3 STP 04 5 + END", "LBL \"AA\"|3|STP 04|5|+|END", "no function `STP`");
    assert_loads("LBK \"AA\"\n5\nSQRT\nAVEIW\n", "LBK \"AA\"|5|SQRT|AVEIW", "did you mean LBL?");
}

#[test]
fn a_row_with_only_a_rule_between_columns_is_no_step() {
    assert_loads("LBL \"AA\"\n|\nSQRT\nEND\n", "LBL \"AA\"|SQRT|END", "row 2");
}

#[test]
fn constants_and_step_numbers_are_told_apart() {
    assert_loads(
        "01*LBL \"AA\"\n3  SQRT  5  +\nSTO 01  END\n",
        "LBL \"AA\"|3|SQRT|5|+|STO 01|END",
        "bytes",
    );
    assert_loads("01. LBL \"AA\"\n02. 5\n03. SQRT\n04. END\n", "LBL \"AA\"|5|SQRT|END", "bytes");
    assert_loads("01 LBL \"AA\" 03 +\n02 1 04 END\n", "LBL \"AA\"|1|+|END", "bytes");
}

#[test]
fn the_keystrokes_of_an_example_are_prose() {
    let listing = "01 LBL \"AA\"\n02 SQRT\n03 END\n";
    let example = "Example:\n5 ENTER\n2 XEQ \"AA\"\n";
    assert_loads(&format!("{listing}\n{example}"), "LBL \"AA\"|SQRT|END", "below the listing");
    assert_loads(&format!("{example}\n{listing}"), "LBL \"AA\"|SQRT|END", "above the listing");
}

#[test]
fn steps_that_no_keyboard_makes_get_a_warning() {
    let run = Folder::new()
        .run("--machine hp41", "PRGM\n1 FIX 12\n2 SF 60\n3 LBL \"ABCDEFGH\"\n4 \"ABC\n5 CAT 1\n");
    for said in
        ["12 after FIX", "60 after SF", "7 characters", "no closing quote", "use LIST or HELP"]
    {
        assert_has(&run.err, said);
    }
}

#[test]
fn merge_adds_a_program_after_the_last() {
    let folder = Folder::with("bb.hp41", "01 LBL \"BB\"\n02 5\n03 END\n");
    let typed = "01 LBL \"AA\"\n02 XEQ \"BB\"\n03 X^2\n04 END\nMERGE bb.hp41\nRUN\n";
    assert_eq!(folder.run("--machine hp41", typed).out, "25.0000\n");
}
