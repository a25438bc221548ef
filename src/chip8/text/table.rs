//! The table view: `200-201 0512-0513 ▀▀ ▄ ▀ 6108 24840`, anywhere in a text. Each number is there
//! in hex and in decimal, which tells a row from the prose around it.

use super::overlay::Overlay;
use crate::diagnostic::{Finding, counted};
use crate::listing::rows;

/// Each word of a text with its row. Block art only parts them.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let is_gap = |c: char| c.is_whitespace() || ('▀'..='▟').contains(&c);
    let words = rows(text).flat_map(|(row, line)| line.split(is_gap).map(move |word| (row, word)));
    words.filter(|(_, word)| !word.is_empty()).collect()
}

fn number(digits: &str, radix: u32) -> Option<usize> {
    usize::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The address and the number of bytes that a pair of columns agree on.
fn extent(hex: &str, decimal: &str) -> Option<(usize, usize)> {
    let agreed = |hex: &str, decimal: &str| {
        number(hex, 16).filter(|&it| hex.len() >= 3 && number(decimal, 10) == Some(it))
    };
    const DASHES: [char; 2] = ['-', '–'];
    match (hex.split_once(DASHES), decimal.split_once(DASHES)) {
        (None, None) => Some((agreed(hex, decimal)?, 1)),
        (Some((first, last)), Some((first_again, last_again))) => {
            let first = agreed(first, first_again)?;
            (agreed(last, last_again)?.checked_sub(first) == Some(1)).then_some((first, 2))
        }
        _ => None,
    }
}

pub fn is_table(text: &str) -> bool {
    tokens(text)
        .windows(2)
        .any(|pair| matches!(pair, [(_, hex), (_, decimal)] if matches!(extent(hex, decimal), Some((_, 2)))))
}

pub fn read(text: &str, memory: &mut Overlay) {
    let mut count: usize = 0;
    // The last two columns also agree in hex and decimal, and must not be taken for the first two.
    let mut unread: usize = 0;
    for (at, columns) in tokens(text).windows(4).enumerate() {
        let &[(row, hex), (_, decimal), (_, value), (_, value_again)] = columns else { continue };
        let Some((address, length)) = extent(hex, decimal).filter(|_| at >= unread) else {
            continue;
        };
        unread = at + columns.len();
        match (number(value, 16).filter(|_| value.len() == 2 * length), number(value_again, 10)) {
            (Some(value), Some(again)) if value == again => {
                count += 1;
                let bytes = (value as u16).to_be_bytes();
                memory.lay(row, address, bytes.get(2 - length..).unwrap_or_default(), "");
            }
            (None, None) => {}
            (_, again) => {
                let meant = again.map(|again| {
                    format!("the decimal column makes it {again:0digits$X}", digits = 2 * length)
                });
                let warning =
                    format!("the row for {address:04X} is skipped: its hex and its decimal differ");
                memory.report(Finding::warning(warning).maybe_hint(meant));
            }
        }
    }
    memory.report(Finding::note(format!(
        "took the hex from {} of a table, and skipped the rest",
        counted(count, "row")
    )));
}
