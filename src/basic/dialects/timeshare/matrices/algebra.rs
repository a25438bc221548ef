//! The arithmetic of matrices.

use super::Shape;

/// A pivot that has shrunk to this share of its row's first size is taken for a rounded 0.
const NEGLIGIBLE: f64 = 1e-14;

pub struct Matrix {
    pub shape: Shape,
    /// Row after row.
    pub numbers: Vec<f64>,
}

/// A row of a matrix that is being inverted, with that of the result beside it.
struct AugmentedRow {
    numbers: Vec<f64>,
    /// The size of the largest number that it began with.
    scale: f64,
}

impl Matrix {
    fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.numbers.chunks(self.shape.width().max(1))
    }

    fn column(&self, index: usize) -> impl Iterator<Item = f64> {
        self.rows().filter_map(move |row| row.get(index).copied())
    }

    pub fn times(&self, factor: f64) -> Self {
        Self { shape: self.shape, numbers: self.numbers.iter().map(|x| x * factor).collect() }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let numbers = self.numbers.iter().zip(&other.numbers).map(|(x, y)| x + y).collect();
        Self { shape: self.shape, numbers }
    }

    pub fn transposed(&self) -> Self {
        let shape = Shape { rows: self.shape.width(), columns: Some(self.shape.rows) };
        Self { shape, numbers: (0..shape.rows).flat_map(|index| self.column(index)).collect() }
    }

    /// The numbers of the product, row after row.
    pub fn product(&self, other: &Self) -> Vec<f64> {
        let mut numbers: Vec<f64> = Vec::new();
        for row in self.rows() {
            let mut sums = vec![0.0; other.shape.width()];
            for (&factor, other_row) in row.iter().zip(other.rows()) {
                add_multiple(&mut sums, factor, other_row);
            }
            numbers.append(&mut sums);
        }
        numbers
    }

    /// The inverse of a square matrix and its determinant, by Gauss-Jordan elimination.
    pub fn inverse(&self) -> Option<(Self, f64)> {
        let size = self.shape.rows;
        let mut rows: Vec<AugmentedRow> = Vec::with_capacity(size);
        for (index, row) in self.rows().enumerate() {
            let identity = (0..size).map(|column| f64::from(u8::from(column == index)));
            let scale = row.iter().fold(0.0, |largest: f64, x| largest.max(x.abs()));
            rows.push(AugmentedRow {
                numbers: row.iter().copied().chain(identity).collect(),
                scale,
            });
        }
        let mut determinant = 1.0;
        for column in 0..size {
            let entry = |row: &AugmentedRow| row.numbers.get(column).copied().unwrap_or(0.0);
            let candidates = rows.iter().enumerate().skip(column);
            let (best, _) =
                candidates.max_by(|(_, a), (_, b)| entry(a).abs().total_cmp(&entry(b).abs()))?;
            rows.swap(column, best);
            let mut pivot_row = rows.remove(column);
            let pivot = entry(&pivot_row);
            if pivot.abs() <= pivot_row.scale * NEGLIGIBLE {
                return None;
            }
            determinant *= if best == column { pivot } else { -pivot };
            for x in &mut pivot_row.numbers {
                *x /= pivot;
            }
            for row in &mut rows {
                let factor = -entry(row);
                add_multiple(&mut row.numbers, factor, &pivot_row.numbers);
            }
            rows.insert(column, pivot_row);
        }
        let numbers = rows.iter().flat_map(|row| row.numbers.iter().skip(size)).copied().collect();
        Some((Self { shape: self.shape, numbers }, determinant))
    }
}

fn add_multiple(sums: &mut [f64], factor: f64, row: &[f64]) {
    for (sum, x) in sums.iter_mut().zip(row) {
        *sum += factor * x;
    }
}
