//! What `mend` makes of OCR text.

use super::GAME;
use crate::support::{Folder, Run, assert_has, project_file};

fn mend(text: &str) -> Run {
    Folder::with("page.txt", text).run("mend page.txt --machine basic", "")
}

#[test]
fn a_correct_listing_comes_out_unchanged() {
    for name in ["basic/skrmsh.bas", "basic/bookworm.bas", "hp41/loan.hp41", "chip8/drops.hex"] {
        let (_, file) = name.split_once('/').unwrap();
        let folder = Folder::with(file, project_file(&format!("programs/{name}")));
        let listed = folder.run(&format!("list {file}"), "").out;
        folder.write("page.txt", &listed);
        let run = folder.run("mend page.txt", "");
        assert_eq!((run.out, run.err.as_str(), run.status), (listed, "", 0), "{name}");
    }
}

#[test]
fn odd_lines_that_parse_are_left_alone() {
    let odd = "1 O0=1:I1=O0\n7 DATA -1,8,-0,S5\n\
               4000 PRINT \"HELL0  W0RLD\";I1\n4001 REM QZX    12 PRINT\n";
    assert_eq!(mend(odd).out, odd);
}

#[test]
fn look_alikes_are_put_right() {
    let run = mend(
        "1@ REM GUESS THE NUMBER\n\
         2O N=INTCRND(1)*100)+1\n\
         30 PRIHT “WHAT IS YOUR GUESS\";\n\
         \n\
         4@ INPUT G\n\
         S0 IF G<N THEN PRINT \"TOO LOW\":G0T0 3@\n\
         60 IF G>N THEN PRINT \"TOO HIGH\":GOTO 30\n\
         70 PRINT \"RIGHT!  PLAY AGAIN\";\n\
         80 INPUT A$\n\
         90 IF AS=\"YES\" THEN 2@\n\
         l00 END\n",
    );
    assert_eq!(run.out, GAME);
}

#[test]
fn torn_numbers_go_back_to_their_statements() {
    let (numbers, statements): (Vec<&str>, Vec<&str>) =
        GAME.lines().map(|line| line.split_once(' ').unwrap()).unzip();
    let numbers = numbers.join("\n");
    let statements = statements.join("\n\n");
    for text in [format!("{numbers}\n\n{statements}\n"), format!("{statements}\n\n{numbers}\n")] {
        let run = mend(&text);
        assert_eq!((run.out.as_str(), run.err.contains("stood apart")), (GAME, false));
    }

    let run = mend(&format!("{numbers}\n\n{}\n", statements.replace("INPUT G", "")));
    assert_eq!(run.status, 1);
    assert_has(&run.err, "this number stood apart from its line");
}

#[test]
fn columns_wrapped_rows_and_prose_are_sorted_out() {
    let run = mend(
        r#"The game is easy to type in, and takes a few minutes.

10 REM GUESS THE NUMBER       60 IF G>N THEN PRINT "TOO H
20 N=INT(RND(1)*100)+1         IGH":GOTO 30
30 PRINT "WHAT IS YOUR GUES    70 PRINT "RIGHT!  PLAY AGAI
S";                            N";
40 INPUT G                  80 INPUT A$
50 IF G<N THEN PRINT "TOO L    90 IF A$="YES" THEN 20
OW":GOTO 30                100 END
"#,
    );
    assert_eq!(run.out, GAME);
}

#[test]
fn statements_whose_numbers_are_lost_get_none_and_are_reported() {
    let run = mend(&format!("PRINT \"WELCOME TO THE GAME\"\nPRINT \"GOOD LUCK TO YOU\"\n{GAME}"));
    assert_eq!((run.out.as_str(), run.status), (GAME, 1));
    assert_has(&run.err, "no number was found for 2 rows of code, from PRINT \"WELCOME");
}

#[test]
fn a_missing_step_is_a_doubt() {
    let folder = Folder::with("page.txt", "@1 LBL \"A\"\n@2 RCL @0\n@3 SQRT\n@5 ST0 @1\n@6 END\n");
    let run = folder.run("mend page.txt --machine hp41", "");
    assert_eq!(run.out, "01 LBL \"A\"\n02 RCL 00\n03 SQRT\n05 STO 01\n06 END\n");
    assert_has(&run.err, "step 04 should come here");
}

#[test]
fn an_archives_web_page_is_mended_as_its_text_is() {
    let text = GAME.replace('<', "&lt;").replace('"', "&quot;").replace("PRINT", "PRIHT");
    assert_eq!(mend(&format!("<html><body><pre>{text}</pre></body></html>")).out, GAME);
}

#[test]
fn a_text_that_has_lost_every_number_says_so() {
    let run = mend("PRINT \"WELCOME TO THE GAME\"\nPRINT \"GOOD LUCK TO YOU\"\n");
    assert_eq!((run.out.as_str(), run.status), ("", 1));
    assert_has(&run.err, "no number was found for 2 rows of code");
}
