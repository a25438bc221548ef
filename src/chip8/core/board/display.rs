//! A screen that is memory: eight bytes to a row, with the leftmost pixel in the highest bit.

use super::Board;
use super::timing::{Cost, Sprite};
use crate::chip8::core::fault::Fault;
use crate::chip8::core::instruction::VF;
use crate::chip8::core::interpreter::Interpreter;
use crate::chip8::core::screen::Bitmap;

const ROW_BYTES: u8 = 8;

impl Board {
    fn screen_address(&self, row: u8, byte: u8) -> u16 {
        self.screen.wrapping_add(u16::from(row) * u16::from(ROW_BYTES) + u16::from(byte))
    }

    pub fn bitmap(&self, memory: &[u8]) -> Bitmap {
        Bitmap::of_rows(self.design.rows.into(), |row| {
            let byte_at =
                |byte: usize| self.read(memory, self.screen_address(row as u8, byte as u8));
            u64::from_be_bytes(std::array::from_fn(byte_at))
        })
    }

    pub(super) fn clear(&self, memory: &mut [u8]) {
        for row in 0..self.design.rows {
            for byte in 0..ROW_BYTES {
                self.write(memory, self.screen_address(row, byte), 0);
            }
        }
    }

    /// DXYN, with the values of VX and VY.
    pub(super) fn draw(
        &self,
        interpreter: &mut Interpreter,
        (x, y): (u8, u8),
        rows: u8,
    ) -> Result<Cost, Fault> {
        let rows = if rows == 0 { self.design.habits.rows_of_dxy0 } else { rows };
        let height = self.design.rows;
        let column = x % (8 * ROW_BYTES);
        let top = y % height.next_power_of_two();
        let wraps = interpreter.quirks.wrap;

        // The sprite may be a part of the screen, so all of it is read before any is drawn.
        let mut pattern = [0u8; 16];
        for (byte, address) in pattern.iter_mut().zip(self.at_index(interpreter, rows)?) {
            *byte = self.read(&interpreter.memory, address);
        }
        let mut sprite = Sprite {
            column,
            rows: rows.into(),
            rows_on_screen: 0,
            collisions: 0,
            reaches_bottom: top + rows >= height,
        };
        for (row, byte) in (top..top + rows).zip(pattern) {
            if row < height || wraps {
                sprite.rows_on_screen += 1;
                sprite.collisions +=
                    self.flip(&mut interpreter.memory, (column, row % height), byte, wraps);
            }
        }

        // A screen of 48 rows has room below it, where the ETI-660 leaves its row count in VF.
        let flag = if top >= height && !wraps { rows } else { u8::from(sprite.collisions > 0) };
        self.write(&mut interpreter.memory, self.address_of(VF), flag);
        Ok(self.design.timing.of_sprite(&sprite))
    }

    /// Flips one row of a sprite. Returns how many bytes of the screen lost a pixel.
    fn flip(&self, memory: &mut [u8], (column, row): (u8, u8), pixels: u8, wraps: bool) -> u32 {
        let halves = (u16::from(pixels) << (8 - column % 8)).to_be_bytes();
        let mut collisions: u32 = 0;
        for (byte, half) in (column / 8..).zip(halves) {
            if byte < ROW_BYTES || wraps {
                let address = self.screen_address(row, byte % ROW_BYTES);
                let old = self.read(memory, address);
                collisions += u32::from(old & half != 0);
                self.write(memory, address, old ^ half);
            }
        }
        collisions
    }
}
