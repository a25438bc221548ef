//! Prints pages to scan, in the letters of our own screens. The network has not learnt those.

use std::collections::HashMap;
use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, Luma};

use crate::support::project_file;

/// The dots across and down a cell, with its gaps.
const CELL: (usize, usize) = (6, 11);
/// The blank cells around the text.
const MARGIN: usize = 2;

/// The rows of dots of each character.
fn letters() -> HashMap<char, Vec<Vec<bool>>> {
    let mut letters = HashMap::new();
    for block in project_file("src/screen/font/letters.txt").split("\n\n") {
        let mut rows = block.lines().filter(|row| !row.is_empty());
        let Some(names) = rows.next() else { continue };
        let rows: Vec<&str> = rows.collect();
        for (place, name) in names.chars().skip(2).step_by(CELL.0).enumerate() {
            let dots = |row: &&str| {
                row.bytes().skip(place * CELL.0).take(5).map(|dot| dot == b'#').collect()
            };
            letters.insert(name, rows.iter().map(dots).collect());
        }
    }
    letters
}

/// Black on white, with each dot two pixels wide.
pub fn print(text: &str) -> GrayImage {
    let letters = letters();
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap();
    let width = 2 * CELL.0 * (columns + 2 * MARGIN);
    let height = 2 * CELL.1 * (rows.len() + 2 * MARGIN);
    let is_inked = |x: usize, y: usize| {
        let row = rows.get((y / CELL.1).checked_sub(MARGIN)?)?;
        let letter = letters.get(row.get((x / CELL.0).checked_sub(MARGIN)?)?)?;
        letter.get(y % CELL.1)?.get(x % CELL.0).copied()
    };
    GrayImage::from_fn(width as u32, height as u32, |x, y| {
        Luma([if is_inked(x as usize / 2, y as usize / 2) == Some(true) { 0 } else { 255 }])
    })
}

/// The page as a camera sees it: askew, blurred, and darker towards one side.
pub fn photographed(page: &GrayImage) -> GrayImage {
    let (width, height) = page.dimensions();
    let (sine, cosine) = 0.04_f32.sin_cos();
    let soft = image::imageops::blur(page, 0.7);
    GrayImage::from_fn(width, height, |x, y| {
        let across = x as f32 - width as f32 / 2.0;
        let down = y as f32 - height as f32 / 2.0;
        let from_x = width as f32 / 2.0 + across * cosine - down * sine;
        let from_y = height as f32 / 2.0 + across * sine + down * cosine;
        let grey = image::imageops::interpolate_bilinear(&soft, from_x, from_y)
            .map_or(255, |pixel| pixel[0]);
        let light = 0.95 - 0.5 * x as f32 / width as f32;
        Luma([((50.0 + 0.8 * f32::from(grey)) * light) as u8])
    })
}

/// Prints one text over another, as a worn ribbon or a fold makes a character unclear.
pub fn overprinted(first: &str, second: &str) -> GrayImage {
    let mut page = print(first);
    for (pixel, other) in page.pixels_mut().zip(print(second).pixels()) {
        pixel[0] = pixel[0].midpoint(other[0]);
    }
    page
}

pub fn encoded(page: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    DynamicImage::from(page.clone()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(text: &str) -> Vec<u8> {
    encoded(&print(text), ImageFormat::Png)
}
