//! The characters that fill their cell: lines for boxes, blocks and shades.

use super::Font;

/// Each character for boxes, and then how many lines leave it upwards, right, downwards and left.
const BOXES: &str = "\
    │1010 ─0101 ┌0110 ┐0011 └1100 ┘1001 ├1110 ┤1011 ┬0111 ┴1101 ┼1111 \
    ║2020 ═0202 ╔0220 ╗0022 ╚2200 ╝2002 ╠2220 ╣2022 ╦0222 ╩2202 ╬2222 \
    ╒0210 ╕0012 ╘1200 ╛1002 ╞1210 ╡1012 ╤0212 ╧1202 ╪1212 \
    ╓0120 ╖0021 ╙2100 ╜2001 ╟2120 ╢2021 ╥0121 ╨2101 ╫2121";

/// The rows of a character's cell, if it is one of these.
pub fn rows(character: char, font: Font) -> Option<Vec<u8>> {
    let Font { width, height } = font;
    let draw = |is_ink: &dyn Fn(usize, usize) -> bool| {
        let row = |y| (0..width).fold(0, |row, x| row | u8::from(is_ink(x, y)) << (7 - x));
        Some((0..height).map(row).collect())
    };
    match character {
        '█' => draw(&|_, _| true),
        '▀' => draw(&|_, y| y < height / 2),
        '▄' => draw(&|_, y| y >= height / 2),
        '▌' => draw(&|x, _| x < width / 2),
        '▐' => draw(&|x, _| x >= width / 2),
        '░' => draw(&|x, y| (x + 2 * y) % 4 == 0),
        '▒' => draw(&|x, y| (x + y) % 2 == 0),
        '▓' => draw(&|x, y| (x + 2 * y) % 4 != 0),
        _ => {
            let arms = arms(character)?;
            let from_middle = |at: usize, size: usize| at as isize - (size as isize - 1) / 2;
            draw(&|x, y| is_on_line(arms, from_middle(x, width), from_middle(y, height)))
        }
    }
}

/// How many lines leave a character in each direction, clockwise from the top.
fn arms(character: char) -> Option<[u8; 4]> {
    let digits = BOXES.split(' ').find_map(|entry| entry.strip_prefix(character))?;
    Some(digits.as_bytes().first_chunk::<4>()?.map(|digit| digit - b'0'))
}

/// Whether the dot at `x` and `y` from the middle of the cell is ink. A double line is a band of
/// three dots with its middle left out, so that two of them meet in a proper corner.
fn is_on_line([up, right, down, left]: [u8; 4], x: isize, y: isize) -> bool {
    let mut is_in_band = false;
    let mut is_in_gap = false;
    for (lines, opposite, sides, along, across) in [
        (up, down, [left, right], -y, x),
        (right, left, [up, down], x, y),
        (down, up, [left, right], y, x),
        (left, right, [up, down], -x, y),
    ] {
        let meets_double = sides.contains(&2);
        if lines == 2 {
            is_in_band |= across.abs() <= 1 && along >= -isize::from(meets_double);
            is_in_gap |= across == 0 && along >= 0;
        } else if lines == 1 {
            // It ends at the nearer line of a double one that goes past, and at the farther line
            // of one that makes a corner with it.
            let end = match sides {
                _ if opposite > 0 || !meets_double => 0,
                [2, 2] => 1,
                _ => -1,
            };
            if across == 0 && along >= end {
                return true;
            }
        }
    }
    is_in_band && !is_in_gap
}
