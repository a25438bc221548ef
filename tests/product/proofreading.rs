//! `typein check`, codes in files, the printed page and practice.

use serde_json::Value;

use crate::support::{Folder, assert_has, basic};

const BUNDLED: &str = "skrmsh cipher loan lander factors drops lights";

#[test]
fn the_bundled_programs_check_clean() {
    let names: Vec<String> = Folder::new()
        .run("programs", "")
        .out
        .lines()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect();
    let run = Folder::new().run(&format!("check {}", names.join(" ")), "");
    assert_eq!(
        (run.status, run.out.matches("no mistakes found").count()),
        (0, names.len()),
        "{}",
        run.out
    );
}

#[test]
fn check_gives_json_and_tells_by_its_status() {
    let folder = Folder::with("a.bas", "10 PRINT \"<\u{9b}\x1b\";O\n20 GOTO 01\n");
    folder.write("b.bas", "10 PRINT\n");
    folder.write("c.bas", "\u{9b}title\n10 PRINT\n");
    let run = folder.run("check --json a.bas b.bas c.bas", "");
    assert!(run.out.is_ascii(), "{}", run.out);
    let found: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fields = |at: usize| {
        ["file", "line", "column", "severity", "hint"]
            .map(|name| found[at][name].to_string())
            .join(" ")
    };
    assert_eq!(fields(0), r#""a.bas" 10 16 "warning" "did you mean the number 0?""#);
    assert_eq!(fields(1), r#""a.bas" 20 9 "error" "did you mean 10? Or that line was left out""#);
    assert_eq!(fields(2), r#""c.bas" null null "note" null"#);
    assert_eq!((run.status, found.len()), (1, 3));
    assert_eq!(folder.run("check b.bas c.bas", "").status, 0);
    let run = folder.run("check absent.bas b.bas", "");
    assert_eq!((run.status, run.out.as_str()), (2, "b.bas: no mistakes found in 1 line\n"));
}

#[test]
fn a_line_out_of_order_is_named() {
    let check = |listing: &str| Folder::with("p.bas", listing).run("check p.bas", "").out;
    assert_has(
        &check("10 PRINT\n200 PRINT\n30 PRINT\n40 PRINT\n"),
        "line 200, column 5: this line is out of order",
    );
    assert_has(
        &check("10 PRINT\n20 PRINT\n3 PRINT\n40 PRINT\n"),
        "line 3, column 3: this line is out of order",
    );
    assert_has(&check("10 PRINT\n20 PRINT\n10 PRINT\n"), "p.bas: 1 finding");
}

#[test]
fn an_error_is_shown_with_the_findings_that_bear_on_it_and_no_others() {
    let run = basic("10 X1=4:PRINT Q\n20 PRINT 8/XI\n");
    assert_eq!(run.out, " 0 \n!DIVISION BY ZERO IN LINE 20\n");
    for said in [
        "this may be the cause",
        "XI is never given a value",
        "X1 is given a value that is never used",
    ] {
        assert_has(&run.err, said);
    }
    assert!(!run.err.contains("Q is never"), "{}", run.err);
    assert_has(&basic("10 GOTO 210\n120 END\n").err, "did you mean 120?");
    let run = Folder::with("p.rpl", "<< 3 -> size\n<< sise 1 GET >> >>\n").run("p.rpl", "");
    assert_has(&run.err, "did you mean size?");
}

#[test]
fn a_long_line_gets_ten_findings() {
    let check = |count: usize| {
        Folder::with("p.bas", format!("10 {}END", "GOSUB 5:".repeat(count)))
            .run("check p.bas", "")
            .out
    };
    for count in [10, 11] {
        assert_has(&check(count), "10 findings");
    }
}

/// Printed codes must stay valid for ever. These were also worked out from the rule in the manual.
#[test]
fn the_codes_never_change() {
    for (name, listing, codes) in [
        ("p.bas", "10 PRINT \"Hi there\"\n20 data a b , c\n", "XD V4 GN"),
        ("p.hp41", "01 LBL a\n02 SIGMA+\n03 \"|-A B\"\n", "EG 3W H0 S2"),
        ("p.rpl", "<< -> n 'n + 1' \\GS+ >>\n", "AT AU"),
        ("p.hex", "0200 6108 d005\n", "3L 3M"),
    ] {
        let listed = Folder::with(name, listing).run(&format!("list {name} --codes"), "").out;
        assert_eq!(
            listed.lines().map(|line| &line[..2]).collect::<Vec<_>>().join(" "),
            codes,
            "{name}"
        );
    }
}

#[test]
fn a_listing_that_carries_codes_loads_and_is_verified() {
    for name in BUNDLED.split(' ') {
        let folder = Folder::new();
        let plain = folder.run(&format!("list {name}"), "").out;
        let coded = folder.run(&format!("list {name} --codes"), "").out;
        let utf16: Vec<u8> =
            format!("\u{feff}{coded}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [coded.clone().into_bytes(), coded.replace('\n', "\r\n").into_bytes(), utf16] {
            folder.write("p.txt", saved);
            let run = folder.run("list p.txt", "");
            assert_eq!(run.out, plain);
            assert_has(&run.err, "its check codes are right");
        }
    }
    let coded = Folder::new().run("list skrmsh --codes", "").out;
    let check = |text: String| Folder::with("p.bas", text).run("check p.bas", "").out;
    assert_has(
        &check(coded.replace("IS A DRAW", "IS A DRAV")),
        "line 620, column 5: its check code is",
    );
    assert_has(
        &check(coded.lines().skip(1).map(|line| format!("{line}\n")).collect()),
        "one is missing or extra",
    );
    let pasted = Folder::new().run("", &coded.replace("IS A DRAW", "IS A DRAV")).err;
    assert_eq!(pasted.matches("and should be").count(), 2, "{pasted}");
}

#[test]
fn the_magazines_codes_are_those_of_their_own_programs() {
    let schemes = ["compute1983", "compute1986", "apple", "ahoy1", "ahoy2", "ahoy3"];
    for (line, codes) in [
        ("10 END", "56 FX EC AA IC IK"),
        ("10 PRINT \"HI THERE\"", "59 GR 59 HA AO AF"),
        ("20 FOR I=1 TO 9:NEXT I", "158 CE 9D HE JP LD"),
        ("20 FORI=1TO9:NEXTI", "158 CE 9D HE JP LD"),
        ("300 IF A<>B THEN 20", "176 EE 86 MA HM KN"),
    ] {
        let folder = Folder::with("p.txt", line);
        let code = |scheme| {
            folder
                .run(&format!("list p.txt --codes={scheme}"), "")
                .out
                .split_whitespace()
                .next()
                .unwrap()
                .to_owned()
        };
        assert_eq!(schemes.map(code).join(" "), codes, "{line}");
    }
    let listed = Folder::with(
        "p.txt",
        "10 POKE 53280,0\n20 SYS 49152\n30 PRINT\"{2 DOWN}\"\n40 PRINT\"{F1}\"\n",
    )
    .run("list p.txt --codes=compute1983", "")
    .out;
    assert_eq!(
        listed,
        concat!(
            "238  10 POKE 53280,0\n",
            "102  20 SYS 49152\n",
            " 86  30 PRINT\"{2 DOWN}\"\n",
            " ??  40 PRINT\"{F1}\"\n",
        )
    );
}

fn page_text(svg: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let known = ["svg", "title", "style", "g", "rect", "path", "text", "tspan"];
    assert!(
        document
            .descendants()
            .filter(|node| node.is_element())
            .all(|node| known.contains(&node.tag_name().name()))
    );
    document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect()
}

#[test]
fn markup_in_a_listing_stays_text_on_the_page() {
    let line = "10 PRINT \"</text><script>a&b]]>\"";
    let folder = Folder::with("<b>&.bas", format!("{line}\n20 REM \x07\u{ffff}\n"));
    let text = page_text(&folder.run("convert <b>&.bas --to svg", "").out);
    for part in [line, "<B>&", "REM ␇�"] {
        assert_has(&text, part);
    }
}

#[test]
fn every_character_of_a_long_listing_is_on_some_page() {
    let listing: String = (1..=300)
        .map(|number| {
            format!("{number} PRINT \"{}\"\n", "AB".repeat(number % 40 + number / 300 * 5000))
        })
        .collect();
    let folder = Folder::with("p.bas", &listing);
    let text = page_text(&folder.run("convert p.bas --to svg", "").out);
    let rows: String = text
        .lines()
        .filter(|row| row.contains(['"', 'B']) && !row.contains("BASIC") && !row.contains('{'))
        .collect();
    assert!(rows.matches('B').count() >= listing.matches('B').count() && text.contains("4 of "));
    let second_page = page_text(&folder.run("convert p.bas --to svg --page 2", "").out);
    assert_has(&second_page, "2 of ");
    assert!(!second_page.contains("1 of "));
    assert_eq!(folder.run("convert p.bas --to svg --page 99", "").status, 2);
}

#[test]
fn practice_points_at_the_first_wrong_character_and_keeps_the_place() {
    let folder = Folder::with("p.bas", "10 A=10\n20 PRINT \"A b\";A\n30 END\n");
    let run = folder.run("practice p.bas", "10 A=1O\n11 A=10\n10 a = 10\n20 PRINT \"Ab\";A\n");
    for part in [
        "expected the digit 0, but found the letter O",
        "expected the digit 0, but found the digit 1",
        "expected a space, but found `b`",
        "2 of 3",
        "stopped before line 20",
    ] {
        assert_has(&run.err, part);
    }
    assert_eq!(folder.run("practice p.bas", "BYE\n").out, "20 PRINT \"A b\";A\n");
    assert_has(
        &folder.run("practice p.bas", "20 print “A b”;a\nskip\n").err,
        "Finished: 3 lines, 1 skipped, 2 slips.",
    );
    assert_eq!(folder.run("practice p.bas", "10 A=10\n").out.lines().count(), 2);
    assert_eq!(folder.run("practice p.bas --restart", "").out, "10 A=10\n");
}

#[cfg(unix)]
#[test]
fn practice_in_a_terminal_lets_a_slip_be_mended_and_offers_to_run() {
    let folder = Folder::with("p.bas", "10 PRINT 6*7\n");
    let mut terminal = crate::support::pty::Terminal::start(&folder, "practice p.bas");
    terminal
        .asks("10 PRINT 6*7")
        .press("10 PRINT 6*1\r")
        .shows("expected `7`")
        .asks("10 PRINT 6*1");
    terminal.press("\x7f7\r").shows("✓").asks("RUN it? (y/n)").press("y\r").shows(" 42");
    assert_eq!(terminal.ends(), 0);
}
