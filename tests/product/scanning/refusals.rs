//! What `scan` and `mend` say of files that give no listing, and their limits.

use image::{GrayImage, ImageFormat, Luma, imageops};

use super::GAME;
use super::press::{encoded, png, print};
use crate::support::{Folder, assert_has};

/// The error for a file, which must leave no output.
fn refusal(command: &str, file: impl AsRef<[u8]>) -> String {
    let folder = Folder::with("page", file);
    let run = folder.run(&format!("{command} page --machine basic -o out.bas"), "");
    assert_eq!((run.status, folder.path("out.bas").exists()), (2, false), "{run:?}");
    run.err
}

#[test]
fn a_file_of_the_wrong_kind_says_what_to_do() {
    assert_has(&refusal("scan", "%PDF-1.4\n"), "pdftoppm -r 300 -png");
    assert_has(&refusal("scan", GAME), "for OCR text, use mend");
    assert_has(&refusal("scan", ""), "it is not a PNG or JPEG picture");
    assert_has(&refusal("scan", &png(GAME)[..200]), "the picture is damaged");
    assert_has(&refusal("mend", png(GAME)), "use scan");
    assert_has(&refusal("mend", "Nothing here but a few words.\n"), "no listing was found");
}

#[test]
fn a_picture_without_a_listing_says_so() {
    let noise = |x: u32, y: u32| Luma([((x * 7919 + y * y * 104_729) % 251) as u8]);
    let prose = print("Dear reader, there is\nno program on this page.");
    for page in
        [GrayImage::new(1, 1), GrayImage::new(300, 2), GrayImage::from_fn(90, 90, noise), prose]
    {
        assert_has(&refusal("scan", encoded(&page, ImageFormat::Png)), "no listing was found");
    }
}

#[test]
fn prose_is_not_taken_for_a_calculators_names() {
    let page =
        png("Dear reader, there is\nno program on this page,\nbut there is one on the next.");
    assert_has(&Folder::with("page", page).run("scan page", "").err, "no listing was found");
}

#[test]
fn proportional_print_is_sent_to_mend() {
    let mut page = GrayImage::from_pixel(620, 270, Luma([255]));
    for (row, line) in (0..).zip(GAME.lines()) {
        let mut x = 20;
        for character in line.chars() {
            let width = 6 + u32::from(character) * 5 % 11;
            let cell =
                imageops::crop_imm(&print(&character.to_string()), 24, 44, 11, 22).to_image();
            let glyph = imageops::resize(&cell, width, 22, imageops::Triangle);
            imageops::overlay(&mut page, &glyph, x, 20 + 24 * row);
            x += i64::from(width);
        }
    }
    let error = refusal("scan", encoded(&page, ImageFormat::Png));
    assert_has(&error, "its print is proportional");
    assert_has(&error, "--psm 6");
}

#[test]
fn the_listing_replaces_no_picture_and_json_needs_a_file() {
    let folder = Folder::with("page.png", png(GAME));
    folder.write("other.png", png(GAME));
    assert_has(&folder.run("scan page.png -o page.png", "").err, "cannot write page.png");
    assert_has(&folder.run("scan page.png -o other.png", "").err, "a file of another kind");
    assert_has(&folder.run("scan page.png --json", "").err, "name one with -o");
}

/// A PNG file that says how large it is, and is cut off before its pixels.
fn header_of(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, width, height).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    file
}

#[test]
fn a_picture_over_the_limit_of_pixels_is_refused_before_it_is_decoded() {
    assert_has(&refusal("scan", header_of(8000, 8000)), "the picture is damaged");
    assert_has(&refusal("scan", header_of(8000, 8001)), "it has over 64 million pixels");
}

#[test]
fn a_pictures_file_may_have_100_megabytes() {
    let mut file = encoded(&GrayImage::new(1, 1), ImageFormat::Png);
    file.resize(100 << 20, 0);
    assert_has(&refusal("scan", &file), "no listing was found");
    file.push(0);
    assert_has(&refusal("scan", &file), "it is larger than 100 MB");
}

#[test]
fn a_listing_may_have_100_pictures() {
    let folder = Folder::with("p", encoded(&GrayImage::new(1, 1), ImageFormat::Png));
    let error =
        |count: usize| folder.run(&format!("scan --machine hp41 {}", "p ".repeat(count)), "").err;
    assert_has(&error(100), "no listing was found");
    assert_has(&error(101), "a listing has 100 pictures at most");
}

#[test]
fn ocr_text_may_have_500_kilobytes_and_rows_of_2000_characters() {
    let mend = |text: String| Folder::with("page", text).run("mend page --machine basic", "");
    let padded = |bytes: usize| {
        GAME.to_owned() + &format!("{:1999}\n", "").repeat(300)[..bytes - GAME.len()]
    };
    assert_eq!(mend(padded(500 << 10)).out, GAME);
    assert_has(&mend(padded((500 << 10) + 1)).err, "it is larger than 500 KB");

    let remark = |length: usize| format!("10 REM {}\n", "A".repeat(length - 7));
    assert_eq!(mend(remark(2000)).out, remark(2000));
    assert_has(&mend(remark(2001)).err, "row 1 has more than 2000 characters");
}
