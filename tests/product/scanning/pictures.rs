//! What `scan` makes of pages.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, imageops};
use serde_json::Value;

use super::press::{encoded, overprinted, photographed, png, print};
use super::{GAME, UNCLEAR};
use crate::support::{Folder, assert_has};

fn scanned(file: Vec<u8>, options: &str) -> String {
    let run = Folder::with("page", file).run(&format!("scan page {options}"), "");
    assert!(run.status < 2, "{run:?}");
    run.out
}

#[test]
fn a_photograph_that_lies_on_its_side_is_turned_as_its_file_says() {
    let page = imageops::rotate270(&photographed(&print(GAME)));
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 80);
    let turn_clockwise = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    encoder.encode_image(&page).unwrap();
    assert_eq!(scanned(file, ""), GAME);
}

#[test]
fn a_page_that_is_upside_down_and_does_not_say_so_is_read() {
    let page = imageops::rotate180(&print(UNCLEAR[0]));
    assert_eq!(scanned(encoded(&page, ImageFormat::Png), "--machine basic"), UNCLEAR[0]);
}

#[test]
fn an_editors_title_menus_and_row_numbers_are_left_out() {
    let rows: String =
        (1..).zip(GAME.lines()).map(|(row, line)| format!("{row:3}  {line}\n")).collect();
    let mut page = print(&format!("2 games - Editor\nFile  Edit  View\n{rows}\nLn 1, Col 1"));
    imageops::invert(&mut page);
    assert_eq!(scanned(encoded(&page, ImageFormat::Png), "--machine basic"), GAME);
}

#[test]
fn columns_are_unfolded_and_wrapped_rows_are_joined() {
    let page = r#"
The game is easy to type in, and takes a few minutes.

10 REM GUESS THE NUMBER      60 IF G>N THEN PRINT "TOO
20 N=INT(RND(1)*100)+1           HIGH":GOTO 30
30 PRINT "WHAT IS YOUR GU    70 PRINT "RIGHT!  PLAY AG
   ESS";                        AIN";
40 INPUT G                   80 INPUT A$
50 IF G<N THEN PRINT "TOO    90 IF A$="YES" THEN 20
    LOW":GOTO 30             100 END"#;
    assert_eq!(scanned(png(page), "--machine basic"), GAME);
}

#[test]
fn pictures_that_overlap_or_are_out_of_order_make_one_listing() {
    let rows: Vec<&str> = GAME.lines().collect();
    let folder = Folder::with("1.png", png(&rows[..6].join("\n")));
    folder.write("2.png", png(&rows[4..].join("\n")));
    folder.run("scan 2.png 1.png --machine basic -o game.bas", "");
    assert_eq!(folder.read("game.bas"), GAME);
}

#[test]
fn each_machine_is_known_by_its_print() {
    let steps = r#"
01 LBL "AREA"   05 *
02 RCL 00       06 STO 01
03 X^2          07 AVIEW
04 PI           08 END"#;
    let expected = "01 LBL \"AREA\"\n02 RCL 00\n03 X^2\n04 PI\n05 *\n06 STO 01\n07 AVIEW\n08 END\n";
    assert_eq!(scanned(png(steps), ""), expected);

    let hex = "0200 6108 2258 A2F0 D125\n0208 F00A 7101 3140 1202\n0210 00E0 8B14 6C03 00EE\n";
    assert_eq!(scanned(png(hex), ""), hex);

    let rpl = "<< DUP 2 MOD\n  IF THEN 3 * 1 +\n  ELSE 2 / END\n  DUP 'LAST' STO\n  SWAP DROP\n>>";
    let expected: String = (1..).zip(rpl.lines()).map(|(n, row)| format!("0{n} {row}\n")).collect();
    assert_eq!(scanned(png(rpl), ""), expected);
}

#[test]
fn a_doubt_is_a_finding_with_the_other_reading_as_its_fix() {
    let page = encoded(&overprinted(UNCLEAR[0], UNCLEAR[1]), ImageFormat::Png);
    let folder = Folder::with("page.png", page);
    let run = folder.run("scan page.png --machine basic --json -o sum.bas", "");
    assert_eq!((run.status, run.err.as_str()), (1, ""));
    let finding: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!([&finding["line"], &finding["row"], &finding["column"]], [20, 2, 11]);
    let written = folder.read("sum.bas");
    let mut readings = [written.lines().nth(1).unwrap(), finding["fix"]["text"].as_str().unwrap()];
    readings.sort();
    assert_eq!(readings, ["20 PRINT 7*1", "20 PRINT 7+1"]);
}

#[test]
fn a_check_code_settles_a_doubt_either_way() {
    for (scheme, meant) in [("typein", 0), ("typein", 1), ("compute1986", 1)] {
        let folder = Folder::with("meant.bas", UNCLEAR[meant]);
        let coded = folder.run(&format!("list meant.bas --codes={scheme}"), "").out;
        let page = overprinted(&coded.replace("7*", "7+"), &coded.replace("7+", "7*"));
        folder.write("page.png", encoded(&page, ImageFormat::Png));
        let run = folder.run(&format!("scan page.png --machine basic --codes={scheme}"), "");
        assert_eq!((run.out.as_str(), run.status), (UNCLEAR[meant], 0), "{run:?}");
    }
}

#[test]
fn run_load_and_practice_take_a_picture_and_save_does_not_replace_it() {
    let picture = png(UNCLEAR[0]);
    let folder = Folder::with("page.png", &picture);
    assert_eq!(folder.run("run page.png --machine basic", "").out, "THE TOTAL IS 8 \nGOOD BYE\n");

    let run = folder.run("", "LOAD page.png\nLIST\nSAVE\n");
    assert_eq!(run.out, UNCLEAR[0]);
    assert_eq!(std::fs::read(folder.path("page.png")).unwrap(), picture);

    let run = folder.run("practice page.png --machine basic", UNCLEAR[0]);
    assert_has(&run.err, "3 lines");
}

#[test]
fn a_books_other_lines_for_other_computers_are_left_out_with_a_note() {
    let page = format!("{GAME}\nOn other computers:\n\n20 N=INT(RND(0)*100)+1\n100 STOP");
    let run = Folder::with("page", png(&page)).run("scan page --machine basic", "");
    assert_eq!(run.out, GAME);
    assert_has(&run.err, "the numbers start again near 20 N=INT(RND(0)*100)+1");
}
