//! A listing as the text of an editor. This also builds with `--no-default-features`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typein::{Draft, Model, Program};

fn model(name: &str) -> Model {
    Model::named(name).unwrap()
}

fn draft(machine: &str, text: &str) -> Draft {
    Draft::new(model(machine), text)
}

/// Each mark as its row with the span in brackets, its message, and its first correction.
fn marks(machine: &str, text: &str) -> Vec<String> {
    let rows: Vec<&str> = text.split('\n').collect();
    let mut described: Vec<String> = Vec::new();
    for mark in draft(machine, text).check() {
        let mut row = rows[mark.row].to_owned();
        row.insert(mark.span.end, ']');
        row.insert(mark.span.start, '[');
        described.push(match mark.corrections.first() {
            Some(correction) => format!("{row} | {}: {}", correction.label, correction.row),
            None => format!("{row} | {}", mark.finding.message),
        });
    }
    described
}

#[test]
fn a_mistake_is_marked_in_its_row_however_the_number_is_typed() {
    assert_eq!(
        marks("basic", "\n  010PRIMT \"É\"\n20 PRINT \"É\": GOTO 1O"),
        [
            "  010[PRIMT] \"É\" | Change to PRINT:   010PRINT \"É\"",
            "20 PRINT \"É\": GOTO 1[O] | Change to 10: 20 PRINT \"É\": GOTO 10",
        ]
    );
}

#[test]
fn a_line_that_tidying_changes_is_marked_whole() {
    assert_eq!(
        marks("basic", "10 PRINT “A”: PRIMT"),
        ["10 [PRINT “A”: PRIMT] | Change to PRINT: 10 PRINT \"A\": PRINT"]
    );
}

#[test]
fn a_row_that_the_listing_leaves_out_or_moves_is_marked() {
    assert_eq!(
        marks("basic", "20 PRINT\nPRINT\n10 PRINT\n20 END\n9999999999 END"),
        [
            "[PRINT] | this row has no number, so it is left out of the listing",
            "[10] PRINT | line 10 stands below line 20",
            "[20] END | there is another line 20, in row 1",
            "[9999999999 END] | line numbers go up to 999999999",
        ]
    );
}

#[test]
fn only_text_can_hold_a_row_without_a_number() {
    let unfinished = draft("hp41", "01 SIN\nCOS\n");
    assert_eq!(unfinished.export("text", "").unwrap(), b"01 SIN\nCOS\n");
    assert!(unfinished.export("raw", "").unwrap_err().message.contains("no number"));
    assert!(unfinished.pages("").is_err());
}

#[test]
fn rows_are_numbered_to_fit_between_their_neighbours() {
    for (machine, text, row, expected) in [
        ("basic", "A=1\nB=2", 1, "10 A=1\n20 B=2"),
        ("basic", "10 A=1\nB=2\nC=3\n20 END\nD=4", 1, "10 A=1\n13 B=2\n16 C=3\n20 END\nD=4"),
        (
            "hp41",
            "01 SIN\nCOS\n02 TAN\n\n03 LN\n09 END",
            1,
            "01 SIN\n02 COS\n03 TAN\n\n04 LN\n09 END",
        ),
        ("chip8", "0200 6001 6102\n; more\n", 1, "0200 6001 6102\n0204 ; more\n"),
    ] {
        assert_eq!(draft(machine, text).numbered(row).unwrap(), expected);
    }
    let error = draft("basic", "10 A=1\nB=2\n11 END").numbered(1).unwrap_err();
    assert_eq!(error.message, "there is no room above line 11");
}

#[test]
fn a_change_at_the_prompt_leaves_every_other_row_as_it_was_typed() {
    let editor = draft("basic", " 10 A=1\n\nhalf typed\n20 B=2\n30 C=3 : REM NEWER\n40 D=4\n");
    let before = draft("basic", "10 A=1\n20 B=2\n30 C=3\n40 D=4");
    let after = draft("basic", "10 A=1\n15 NEW=1\n20 B=9\n30 C=3\n50 END");
    assert_eq!(
        editor.merged(&before, &after),
        " 10 A=1\n\nhalf typed\n15 NEW=1\n20 B=9\n30 C=3 : REM NEWER\n50 END\n"
    );
}

#[test]
fn help_is_for_the_word_at_a_byte_and_not_for_text() {
    let form = |machine: &str, row: &str, at: usize| {
        let (span, help) = model(machine).help(row, at)?;
        Some(format!("{}: {}", &row[span], help.lines().next()?))
    };
    assert_eq!(form("basic", "10 A=SQR(2)", 6).unwrap(), "SQR: SQR(x)");
    assert_eq!(form("chip8", "0200 6108 D015", 11).unwrap(), "D015: DXYN");
    assert_eq!(form("basic", "10 PRINT \"A SQR B\"", 13), None);
}

#[test]
fn a_file_brings_the_settings_of_its_kind() {
    let reading = Draft::read("game.sc8", &[0x00, 0xFF, 0x12, 0x02], model("basic")).unwrap();
    assert_eq!(reading.draft.settings(), [("platform", "schip")]);
    assert!(reading.draft.check().is_empty());
    let error = draft("basic", "").set("platform", "schip").unwrap_err();
    assert_eq!(error.message, "Vintage BASIC has no setting platform");
}

#[test]
fn every_bundled_program_is_a_clean_draft_that_its_file_gives_back() {
    for Program { name, draft, .. } in Program::all() {
        assert!(draft.text().lines().count() > 10 && draft.check().is_empty(), "{name}");
        let back = Draft::read("x.txt", draft.to_file().as_bytes(), model("rpl")).unwrap().draft;
        assert_eq!((back.model(), back.text()), (draft.model(), draft.text()));
    }
}

const ROWS: &str = "((0?[0-9]{1,3} ?)?(PRINT|GOTO 1O|LBL \"A|«|6A02|“é”|;| ){0,3}\n){0,6}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn any_text_is_marked_within_its_rows_and_merges_to_the_lines_of_the_prompt(
        machine in 0..Model::all().len(), text in ROWS, other in ROWS
    ) {
        let model = Model::all()[machine];
        let (editor, prompt) = (Draft::new(model, &text), Draft::new(model, &other));
        let rows: Vec<&str> = text.split('\n').collect();
        for mark in editor.check() {
            prop_assert!(rows[mark.row].get(mark.span).is_some());
            _ = editor.numbered(mark.row);
        }
        let merged = Draft::new(model, &editor.merged(&editor, &prompt));
        prop_assert_eq!(merged.to_file(), prompt.to_file());
    }
}
