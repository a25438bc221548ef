//! A listing in the wrappings in which it was published gives the same lines as a clean one.

use crate::support::{Folder, assert_has};

/// A listing for each machine, with the name of its file. Each has a `<`, if its language has one.
const LISTINGS: [(&str, &str); 4] = [
    ("p.bas", "10 INPUT A\n20 IF A<5 THEN 10\n30 PRINT \"A & B\"\n40 END\n"),
    ("p.hp41", "01 LBL \"TWO\"\n02 X<>Y\n03 STO 01\n04 END\n"),
    ("p.rpl", "01 << DUP 5 <\n02 IF THEN \"LOW\"\n03 END SWAP\n04 DROP >>\n"),
    ("p.hex", "0200 6108\n0202 A208\n0204 D015\n0206 1206\n"),
];

fn each_row(text: &str, wrap: impl Fn(&str) -> String) -> String {
    text.lines().map(wrap).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The listing with something between its second row and its third.
fn parted(text: &str, between: &str) -> String {
    let (at, _) = text.match_indices('\n').nth(1).unwrap();
    format!("{}\n{between}{}", &text[..at], &text[at + 1..])
}

#[track_caller]
fn assert_comes_off(wrap: impl Fn(&str) -> String) {
    for (name, clean) in LISTINGS {
        for name in [name, "page.txt"] {
            let run = Folder::with(name, wrap(clean)).run(&format!("list {name}"), "");
            assert_eq!(run.out, clean, "{name}:\n{}\n{}", wrap(clean), run.err);
        }
    }
}

fn list(name: &str, text: impl AsRef<[u8]>) -> String {
    let run = Folder::with(name, text).run(&format!("list {name}"), "");
    run.out + &run.err
}

#[test]
fn a_saved_web_page() {
    let page = |body: String| {
        format!("<!DOCTYPE html><html><head><title>1 Game</title></head><body>{body}</body></html>")
    };
    assert_comes_off(|text| page(format!("<p>Type this in.</p><pre>{}</pre>", escaped(text))));
    assert_comes_off(|text| {
        page(each_row(text, |row| escaped(row).replace(' ', "&nbsp;") + "<br>\n"))
    });
    let cells =
        |row: &str| format!("<tr><td>{}</td></tr>", escaped(row).replacen(' ', "</td><td>", 1));
    assert_comes_off(|text| page(format!("<table>{}</table>", each_row(text, cells))));
}

#[test]
fn a_mail() {
    assert_comes_off(|text| each_row(text, |row| format!("> {row}\n")));
    assert_comes_off(|text| {
        format!("Someone wrote:\n{}", each_row(text, |row| format!("> > {row}\n")))
    });
    assert_comes_off(|text| format!("From: a reader\nSubject: my game\n\n{text}\n-- \nA reader\n"));
    assert_has(&list("p.eml", "Content-Transfer-Encoding: quoted-printable\n\n10 A=3D2\n"), "mail");
}

#[test]
fn a_forum_post_or_markdown() {
    assert_comes_off(|text| format!("Try this:\n[code]{}[/code]\n", text.trim_end()));
    let cells = |row: &str| format!("| {} | does a thing |\n", row.replacen(' ', " | ", 1));
    assert_comes_off(|text| {
        format!("| Line | Code | Comment |\n|---|---|---|\n{}", each_row(text, cells))
    });
}

#[test]
fn colours_invisible_spaces_and_a_word_processors_line_ends() {
    assert_comes_off(|text| {
        each_row(text, |row| format!("\x1b[33m{}\n", row.replacen(' ', "\x1b[0m ", 1)))
    });
    assert_comes_off(|text| {
        each_row(text, |row| format!("\u{200b}{}\n", row.replacen(' ', "\u{2060} ", 1)))
    });
    for end in ["\x0b", "\u{85}", "\u{2028}", "\u{2029}"] {
        assert_comes_off(|text| text.replace('\n', end));
    }
}

#[test]
fn a_page_break_with_its_number_and_footer() {
    assert_comes_off(|text| parted(text, "\n57\n\x0c"));
    assert_comes_off(|text| parted(text, "\nPage 57\n\x0cHome Computing, March 1981\n\n"));
}

#[test]
fn what_a_program_prints_is_no_wrapping() {
    let listing = "10 PRINT \"<b>&lt;[code]\x1b[1m\"\n20 REM <pre>\n";
    assert_eq!(Folder::with("p.bas", listing).run("list p.bas", "").out, listing);
    let joined = "01 << \"👩\u{200d}🔧\" >> @ 👩\u{200d}🔧\n";
    assert_eq!(list("p.rpl", joined), joined);
}

#[test]
fn the_longest_signature() {
    let mail = |rows: usize| list("p.bas", format!("10 END\n-- \n{}", "A reader\n".repeat(rows)));
    assert_eq!([12, 13].map(|rows| mail(rows).contains("signature")), [true, false]);
}

#[test]
fn basic_in_two_columns_is_named() {
    let run = Folder::with("p.bas", "10 PRINT 1      30 PRINT 3\n20 PRINT 2      40 END\n")
        .run("check p.bas", "");
    assert_has(&run.out, "two columns");
}

#[test]
fn hex_is_read_in_up_to_eight_columns() {
    let in_columns = |columns: usize| {
        let cell = |row: usize, column: usize| {
            format!("{:04X} 60{column}{row}    ", 0x200 + 8 * column + 2 * row)
        };
        let page: String = (0..4)
            .map(|row| (0..columns).map(|column| cell(row, column)).collect::<String>() + "\n")
            .collect();
        let clean: String =
            (0..4 * columns).map(|at| cell(at % 4, at / 4).trim_end().to_owned() + "\n").collect();
        list("p.hex", page).starts_with(&clean)
    };
    assert_eq!([2, 8, 9].map(in_columns), [true, true, false]);
}
