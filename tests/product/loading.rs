//! Files as people really save them.

use crate::support::{Folder, assert_has, basic};

const CLEAN: &str = "10 READ A:PRINT \"É\";A-1\n20 DATA -4\n";
const PRINTED: &str = "É-5 \n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_run() {
    let forms: [Vec<u8>; 11] = [
        format!("\u{feff}{CLEAN}").into(),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        CLEAN.chars().map(|c| c as u8).collect(),
        b"10 READ A:PRINT \x93\xc9\x94;A\x961\n20 DATA -4".into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "\r\r\n").into(),
        [CLEAN.replace('\n', "\r\n").as_bytes(), b"\x1a\0\xe5rubbish"].concat(),
        format!("```basic\n{CLEAN}```").into(),
        "10\u{a0}READ\u{a0}A:PRINT “É”;A−1\n20 DATA\u{a0}–4".into(),
    ];
    for form in forms {
        let run = basic(&form);
        assert_eq!((run.out.as_str(), run.err.as_str()), (PRINTED, ""), "{form:?}");
    }
}

#[test]
fn strings_remarks_and_data_are_never_mended() {
    let run = basic("10 READ A$:PRINT \"“A–B”\";A$;“–”:REM “\n20 DATA “C–D”");
    assert_eq!(run.out, "“A–B”“C–D”–\n");
}

#[test]
fn a_listing_is_found_in_an_article_and_what_was_skipped_is_noted() {
    let run = basic(format!(
        "101 Ways To Subtract\nBy a reader\n\n1. Type this in.\n\n\
         {CLEAN}\nRUN\n 4  5  6\n\n20 for a subscription."
    ));
    assert_eq!((run.out.as_str(), run.status), (PRINTED, 0));
    assert_has(&run.err, "skipped rows 1 to 4, above the listing: \"101 Ways To Subtract\"");
    assert_has(&run.err, "skipped rows 9 to 12, below the listing: \"RUN\"");
}

#[test]
fn a_mistyped_first_or_last_line_is_not_taken_for_prose() {
    let run = basic(format!("A TITLE\n5 PRIMT 1\n{CLEAN}30 EMD"));
    assert_eq!(run.out, "!SYNTAX ERROR IN LINE 5\n");
    assert_has(&run.err, "line 30");
}

#[test]
fn an_unnumbered_line_within_the_listing_stops_the_run() {
    let run = basic("10 PRINT \"A LONG\nLINE\"\n20 PRINT (");
    assert_eq!((run.out.as_str(), run.status), ("!LINE NUMBERING ERROR IN RAW LINE 2\n", 1));
    assert_has(&run.err, "it may be a wrapped line: join it to line 10");
    assert_has(&run.err, "line 20, column 11");
}

#[test]
fn prose_between_two_parts_or_touching_the_end_gets_a_warning() {
    for listing in ["10 PRINT 1\n\nPart two\n\n20 END", "10 PRINT 1\n+2"] {
        let run = basic(listing);
        assert_eq!(run.out, " 1 \n");
        assert_has(&run.err, "warning");
        assert_has(&run.err, "it may be a wrapped line");
    }
}

#[test]
fn a_file_with_no_listing_is_refused_with_the_cause() {
    let cases: [(&[u8], &str); 4] = [
        (b" \n", "it is empty"),
        (b"Dear editor,\n12 readers wrote in.", "no listing was found"),
        (b"\x7fELF\x02\x01\0\0\x03", "binary file"),
        (b"{\\rtf1 10 PRINT}", "save the listing as plain text"),
    ];
    for (content, cause) in cases {
        let run = basic(content);
        assert_has(&run.err, cause);
        assert_eq!(run.status, 2);
    }
    assert_has(&Folder::new().run(".", "").err, "it is a folder");
}

#[test]
fn a_title_may_start_with_a_number() {
    for listing in [
        format!("23 MATCHES\n{CLEAN}"),
        format!("3D TIC TAC TOE\n{CLEAN}"),
        format!("{CLEAN}\n1978 Creative Computing"),
    ] {
        let run = basic(listing);
        assert_eq!(run.out, PRINTED);
        assert_has(&run.err, "note: skipped row");
    }
}

#[test]
fn what_could_silently_change_a_run_is_pointed_at() {
    for (listing, said) in [
        ("10 DATA 1,2,\n400\n20 END", "it may be a wrapped line"),
        ("l0 A=5\n20 PRINT A", "has a letter for a digit"),
        ("10 DATA 1, “YES”", "line 10, column 12: in DATA a curly quote is part of the item"),
    ] {
        assert_has(&basic(listing).err, said);
    }
}

#[test]
fn a_long_file_is_recognised_whether_it_starts_with_code_or_with_prose() {
    let listing: String = (1..=2_000).map(|number| format!("{number} A=A+1:B=A*2\n")).collect();
    let listing = listing + "9999 PRINT A\n";
    for file in
        [listing.clone(), "Here is a long story about a program.\n".repeat(600) + "\n" + &listing]
    {
        assert_eq!(Folder::with("page", file).run("page", "").out, " 2000 \n");
    }
}

#[test]
fn a_file_without_a_telling_name_is_judged_by_every_dialect() {
    let folder = Folder::with("page.txt", "10 CLS\n20 KEY OFF\n30 LOCATE 1,1\n40 PRINT -2^2\n");
    assert_has(&folder.run("page.txt", "").out, "-4");
}

#[test]
fn the_header_of_an_rpl_file_sets_its_fraction_mark_and_angles() {
    let folder = Folder::with("p.txt", "%%HP: T(3)A(D)F(,);\n\\<< 1,5 2 * \\>>\n");
    assert_eq!(folder.run("p.txt", "").out, "1: 3\n");
}

#[test]
fn the_name_of_a_chip8_file_chooses_its_platform() {
    let goes_hires_and_exits = b"\x00\xff\x00\xfd";
    for name in ["p.sc8", "p.xo8"] {
        let run = Folder::with(name, goes_hires_and_exits).run(&format!("{name} --frames 2"), "");
        assert_eq!((run.status, run.out.lines().count()), (0, 64), "{run:?}");
    }
}

#[test]
fn the_address_records_of_intel_hex_are_obeyed() {
    let folder = Folder::with(
        "p.hex",
        ":020000020020DC\n:0400000061081202 7F\n:00000001FF\n".replace(' ', ""),
    );
    assert_has(&folder.run("list p.hex", "").out, "0200 6108");
}

#[test]
fn a_dump_that_is_not_plain_hex_is_never_read_as_that() {
    let list = |dump: &str| Folder::with("p.hex", dump).run("list p.hex", "");
    let octal = list("0000000 141 010 242 010 320 025 022 006\n0000010\n");
    assert_eq!((octal.out.as_str(), octal.status), ("", 1));
    assert_has(&octal.err, "only hex loads");
    let little_endian = list("00000000: 08a20861 061215d0                    a.......\n");
    assert_eq!(little_endian.out, "0200 6108 A208 D015 1206\n");
}
