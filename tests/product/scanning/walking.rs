//! Going through the doubts in a terminal.

use image::ImageFormat;

use super::UNCLEAR;
use super::press::{encoded, overprinted};
use crate::support::Folder;
use crate::support::pty::{CTRL_C, Terminal};

const CTRL_U: &str = "\x15";

fn walk(folder: &Folder, options: &str) -> Terminal {
    let page = encoded(&overprinted(UNCLEAR[0], UNCLEAR[1]), ImageFormat::Png);
    folder.write("page.png", page);
    let mut terminal =
        Terminal::start(folder, &format!("scan page.png --machine basic -o sum.bas {options}"));
    terminal
        .asks("1 place may be misread. Look at each now? (y/n)")
        .press("y\r")
        .shows("o take the other");
    terminal
}

#[test]
fn a_doubt_is_shown_under_its_picture_and_one_key_takes_the_other_reading() {
    let folder = Folder::new();
    let mut terminal = walk(&folder, "");
    terminal.shows("Doubt 1 of 1").shows("▀▀▀▀▀▀▀▀").shows("20 PRINT 7+1").shows("20 PRINT 7*1");
    let first = folder.read("sum.bas");
    terminal.press("o").shows("with no doubts");
    assert_eq!(terminal.ends(), 0);
    assert!(terminal.is_restored());
    let mut readings = [first, folder.read("sum.bas")];
    readings.sort();
    assert_eq!(readings, [UNCLEAR[1], UNCLEAR[0]]);
}

#[test]
fn a_line_can_be_typed_over_but_not_given_the_number_of_another() {
    let folder = Folder::new();
    let mut terminal = walk(&folder, "--graphics kitty");
    assert!(terminal.received().contains("\x1b_G"));
    terminal.press("e").shows("edit: 20 PRINT 7");
    terminal.press(CTRL_U).press("30 PRINT 9\r").shows("another line has that number: 30 PRINT 9");
    terminal.press(CTRL_U).press("25 PRINT 9\r");
    assert_eq!(terminal.ends(), 0);
    assert_eq!(folder.read("sum.bas"), UNCLEAR[0].replace("20 PRINT 7+1", "25 PRINT 9"));
}

#[test]
fn ctrl_c_leaves_the_listing_written_and_the_doubt_reported() {
    let folder = Folder::new();
    let mut terminal = walk(&folder, "--graphics braille");
    terminal.press(CTRL_C).shows("warning: line 20, column 11: this is not clear");
    assert_eq!(terminal.ends(), 1);
    assert!(UNCLEAR.contains(&folder.read("sum.bas").as_str()));
}
