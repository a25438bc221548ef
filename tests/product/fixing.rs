//! `typein check --fix`, the fixes that findings carry, and FIX in a pipe and in a terminal.

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

/// A file after `check --fix`.
fn fixed_file(name: &str, content: &[u8]) -> Vec<u8> {
    let folder = Folder::with(name, content);
    let run = folder.run(&format!("check --fix {name}"), "");
    assert!(run.status <= 1, "{run:?}");
    std::fs::read(folder.path(name)).unwrap()
}

fn fixed(listing: &str) -> String {
    String::from_utf8(fixed_file("p.bas", listing.as_bytes())).unwrap()
}

fn objects(json_lines: &str) -> Vec<Value> {
    json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn findings(listing: &str) -> Vec<Value> {
    objects(&Folder::with("p.bas", listing).run("check --json p.bas", "").out)
}

#[test]
fn sure_fixes_are_made_and_shown_and_the_other_findings_follow() {
    let listing = "10 PRIMT \"HI\"\n\n20 FOR I=1 TO 1O\n30 PRINT (I+2*I\n40 NEXT I\n";
    let folder = Folder::with("p.bas", listing);
    let run = folder.run("check --fix p.bas", "");
    expect![[r#"
        --- p.bas
        +++ p.bas
        @@ -1 +1 @@
        -10 PRIMT "HI"
        +10 PRINT "HI"
        @@ -3 +3 @@
        -20 FOR I=1 TO 1O
        +20 FOR I=1 TO 10
        p.bas: 2 mistakes put right
        error: line 30, column 16: expected `)`, but the statement ends here
         |
         | 30 PRINT (I+2*I
         |                ^
         |
         = help: a bracket is still open
        p.bas: 1 finding in 4 lines
    "#]]
    .assert_eq(&run.out);
    assert_eq!(run.status, 1);
    assert_eq!(folder.read("p.bas"), listing.replace("PRIMT", "PRINT").replace("1O", "10"));

    folder.write("p.bas", "10 PRIMT 1\n");
    assert_eq!(folder.run("check --fix p.bas", "").status, 0);
    assert_eq!(folder.run("check --fix p.bas", "").out, "p.bas: no mistakes found in 1 line\n");
}

#[test]
fn each_kind_of_slip_is_put_right() {
    let right = "10 INPUT A$,N\n20 IF N=3 THEN 120\n30 PRINT LEFT$(A$,N);INT(N)\n40 GOSUB 130\n\
        120 END\n130 N=N+10:RETURN\n";
    for (meant, typed) in [
        ("INPUT", "INPTU"),
        ("INPUT", "1NPUT"),
        ("THEN", "THEM"),
        ("THEN 120", "THEN 12O"),
        ("LEFT$", "LEFT"),
        ("INT(N)", "INT(N"),
        ("GOSUB", "GOSSUB"),
        ("GOSUB 130", "G0SU8 130"),
        ("GOSUB 130", "GOSUB 103"),
        ("+10", "+l0"),
        (":RETURN", ";RETURN"),
        ("RETURN", "RETUN"),
    ] {
        assert_eq!(fixed(&right.replace(meant, typed)), right, "{typed}");
    }
}

#[test]
fn every_machine_has_fixes() {
    for (name, typed, meant) in [
        ("p.bas", "10 LOCATE 1,1\n20 C0LOR 7\n", "10 LOCATE 1,1\n20 COLOR 7\n"),
        ("p.bas", "10 PRINT CHR(65)\n", "10 PRINT CHR$(65)\n"),
        ("p.bas", "10 PRINT 2\n20 GOTO 1O\n", "10 PRINT 2\n20 GOTO 10\n"),
        ("p.hp41", "01 LBL \"AB\"\n02 ST0 O1\n", "01 LBL \"AB\"\n02 STO 01\n"),
        ("p.rpl", "« 1 1O FOR i\n  i DR0P NEXT »\n", "« 1 10 FOR i\n  i DROP NEXT »\n"),
        ("p.hex", "0200 6O07 F029 Dl15 1206 ; 6O07\n", "0200 6007 F029 D115 1206 ; 6O07\n"),
    ] {
        assert_eq!(String::from_utf8(fixed_file(name, typed.as_bytes())).unwrap(), meant);
    }
}

#[test]
fn a_guess_is_never_made() {
    for listing in [
        "10 PRINT \"PRIMT 1O\":REM G0T0 1O\n20 DATA PRIMT\n",
        // The bracket could close in two places, and any name could have been lost.
        "10 V=5+INT(35*RND(1)\n20 PRINT V\n",
        "10 A=1:B=2:PRINT A;B\n20 IF =1 THEN 10\n",
        // The line may have been left out, and the slip may be in the line's own number.
        "10 GOTO 30\n20 END\n40 END\n",
        "1O PRINT 1\n",
        // This is right in DEC's BASIC.
        "10 &\"A\" UNLESS X\n20 MAT A=ZER(3,3)\n25 CHANGE A$ TO A\n30 PRINT LEFT(A$,1)\n",
    ] {
        assert_eq!(fixed(listing), listing);
    }
}

#[test]
fn all_else_in_the_file_stays_byte_for_byte() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form<'_>; 8] = [
        &|word| format!("20 END\r\n\r\n  10   {word} \"é\"\t ").into(),
        &|word| format!("\u{feff}10 {word} 1\r20 END\r").into(),
        &|word| [b"10 REM \xe9\n20 ", word.as_bytes(), b" 1\n\x1a"].concat(),
        &|word| utf16(&format!("\u{feff}10 {word} \"é\"\r\n")),
        &|word| format!("Why does PRIMT 1 fail?\n\n> 10 {word} 1\n> 20 END\n").into(),
        &|word| format!("<html><pre>10 IF 1&lt;2 THEN {word} &quot;A&quot;\n</pre></html>").into(),
        &|word| format!("10 {word} “A”\n20 PRINT \"10 PRIMT “A”\"\n").into(),
        &|word| format!("10 {} 1\n", word.to_lowercase()).into(),
    ];
    for form in forms {
        let after = fixed_file("p.bas", &form("PRIMT"));
        assert!(after == form("PRINT"), "{}", String::from_utf8_lossy(&after));
    }
}

#[test]
fn a_file_that_cannot_take_its_fixes_is_left_and_the_reason_is_given() {
    let folder = Folder::with("locked.bas", "10 PRIMT 1\n");
    let mut permissions = std::fs::metadata(folder.path("locked.bas")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("locked.bas"), permissions).unwrap();
    // The code says that the line was printed like this.
    folder.write("coded.bas", folder.run("list locked.bas --codes", "").out);
    folder.write("tokens.bas", b"\xff\x01\x01\x0a\x00PRIMT \x12\x00\x00\x00");
    for (name, reason) in [
        ("locked.bas", "it is read-only"),
        ("coded.bas", "the rest of it speaks against the fix of line 10"),
        ("tokens.bas", "it is not a text file"),
    ] {
        let before = std::fs::read(folder.path(name)).unwrap();
        let run = folder.run(&format!("check --fix {name}"), "");
        assert_has(&run.err, &format!("{name} is left as it is: {reason}"));
        assert_has(&run.out, "did you mean PRINT?");
        assert_eq!((run.status, std::fs::read(folder.path(name)).unwrap()), (1, before));
    }
}

#[test]
fn json_carries_each_fix_in_columns_of_characters() {
    let listing = "10 PRINT \"é\":A=1O:PRINT A\n20 PRINT (1+2\n";
    let folder = Folder::with("p.bas", listing);
    let found = objects(&folder.run("check --json p.bas", "").out);
    let sure = json!({
        "column": 16, "end_column": 18, "replacement": "10", "sure": true,
        "text": "10 PRINT \"é\":A=10:PRINT A",
    });
    assert_eq!((&found[0]["fix"], &found[0]["fixed"]), (&sure, &json!(false)));
    assert_eq!(found[1]["fix"]["text"], "20 PRINT (1+2)");
    assert_eq!(found[1]["fix"]["sure"], false);
    assert_eq!(folder.read("p.bas"), listing);

    let found = objects(&folder.run("check --json --fix p.bas", "").out);
    assert_eq!((&found[0]["fix"], &found[0]["fixed"]), (&sure, &json!(true)));
    assert_eq!((&found[1]["line"], &found[1]["fixed"]), (&json!(20), &json!(false)));
    assert_eq!(findings("10 RETURN\n")[0]["fix"], Value::Null);
}

#[test]
fn in_a_pipe_fix_makes_no_guess_and_takes_no_line_for_an_answer() {
    let run = Folder::new().run("", "10 PRIMT 1\n20 PRINT (1+2\nFIX\nLIST\n");
    assert_eq!(run.out, "10 PRINT 1\n20 PRINT (1+2\n");
    assert_has(&run.err, "that is a guess, and is not made without a yes");
}

#[test]
fn the_limit_on_a_lines_length() {
    let is_fixed = |bytes: usize| {
        let text = "A".repeat(bytes - "PRIMT \"\"".len());
        fixed(&format!("10 PRIMT \"{text}\"\n")).contains("PRINT")
    };
    assert_eq!([300, 301].map(is_fixed), [true, false]);
}

#[test]
fn the_limit_on_slips_in_a_line() {
    let is_fixed =
        |slips: usize| !fixed(&format!("10 {}\n", "PR1NT 7:".repeat(slips))).contains("R1");
    assert_eq!([5, 6].map(is_fixed), [true, false]);
}

#[test]
fn the_limit_on_fixes_in_a_line() {
    let left = |count: u32| {
        let lines: Vec<u32> = (0..count).map(|index| 1010 + 100 * index).collect();
        let swapped: Vec<String> = lines.iter().map(|line| (line - 9).to_string()).collect();
        let mut listing = format!("10 INPUT X\n20 ON X GOTO {}\n30 END\n", swapped.join(","));
        listing.extend(lines.iter().map(|line| format!("{line} END\n")));
        let after = fixed(&listing);
        swapped.iter().filter(|target| after.contains(*target)).count()
    };
    assert_eq!([16, 17].map(left), [0, 1]);
}

#[test]
fn the_limit_on_fixes_offered() {
    let offered = |names: &str| {
        let settings: String =
            names.chars().map(|name| format!("{name}=1:PRINT {name}:")).collect();
        let found = findings(&format!("10 {settings}END\n5 =1\n"));
        let error = found.iter().find(|finding| finding["severity"] == "error").unwrap();
        1 + error["other_fixes"].as_array().unwrap().len()
    };
    assert_eq!(["ABCD", "ABCDE"].map(offered), [4, 4]);
}

#[test]
fn the_limits_on_mistakes_and_on_the_search() {
    let listing = |count: usize, text: &str| -> String {
        (1..=count).map(|number| format!("{number} {text}\n")).collect()
    };
    let sure = |listing: &str| {
        findings(listing).iter().filter(|finding| finding["fix"]["sure"] == true).count()
    };
    assert_eq!([500, 501].map(|count| sure(&listing(count, "PR1NT"))), [500, 0]);
    let run = Folder::with("p.bas", listing(501, "PR1NT")).run("check --fix p.bas", "");
    assert_has(&run.err, "p.bas is left as it is: it has more than 500 findings");

    let long_line = format!("PR1NT \"{}\"", "A".repeat(290));
    assert_eq!(sure(&listing(30, &long_line)), 30);
    assert!((30..100).contains(&sure(&listing(100, &long_line))));
}

#[cfg(unix)]
mod terminal {
    use super::*;
    use crate::support::pty::{CTRL_C, Terminal};

    const LISTING: &str = "10 PRIMT 1\n20 PRINT (1+2\n30 PRINT (3+4\n40 PRINT (5+6\n";

    fn start(folder: &Folder, options: &str) -> Terminal {
        let mut terminal = Terminal::start(folder, &format!("repl p.bas {options}"));
        terminal.asks(">").press("FIX\r").asks("Change line 20? (y/n/q)");
        terminal
    }

    #[test]
    fn one_key_answers_each_question_and_the_recording_replays() {
        let folder = Folder::with("p.bas", LISTING);
        let mut terminal = start(&folder, "--record t");
        // The Enter that follows by habit answers nothing.
        terminal.press("y\r").asks("Change line 30? (y/n/q)").shows("line 20? (y/n/q) y\n");
        terminal.press("Y").asks("Change line 40? (y/n/q)").press("q").shows("changed 3 lines");
        terminal.enter("SAVE").press("BYE\r").ends();
        assert_eq!(
            folder.read("p.bas"),
            "10 PRINT 1\n20 PRINT (1+2)\n30 PRINT (3+4)\n40 PRINT (5+6\n"
        );
        assert_has(&folder.read("t"), "{YES}");
        assert_eq!(folder.run("test t", "").out, "1 passed, 0 failed\n");
    }

    #[test]
    fn ctrl_c_or_a_command_ends_the_questions_and_keeps_the_fixes_so_far() {
        let folder = Folder::with("p.bas", LISTING);
        start(&folder, "").press(CTRL_C).shows("changed 1 line;");
        start(&Folder::with("p.bas", LISTING), "")
            .press("yPRINT 6*7\r")
            .shows("changed 2 lines;")
            .shows(" 42");
    }
}
