//! A basis of bit strings in reduced row echelon form, kept by Gauss–Jordan elimination.

use base::{Bits, vectorize};

/// Independent rows, each with a pivot: its first one, where every other row has a zero.
#[derive(Clone, Debug, Default)]
pub struct Basis {
    /// In rising order of pivot.
    rows: Vec<(usize, Bits)>,
}

impl Basis {
    /// Adds rows to `vector` until it is zero at every pivot. A vector in the span becomes zero.
    pub fn reduce(&self, mut vector: Bits) -> Bits {
        vectorize!(_ => for (pivot, row) in &self.rows {
            if vector.get(*pivot) {
                vector ^= row;
            }
        });
        vector
    }

    /// Adds `vector` to the basis, unless it is in the span already.
    pub fn insert(&mut self, vector: Bits) {
        let vector = self.reduce(vector);
        let Some(pivot) = vector.first_one() else { return };
        vectorize!(_ => for (_, row) in &mut self.rows {
            if row.get(pivot) {
                *row ^= &vector;
            }
        });
        let place = self.rows.partition_point(|(earlier, _)| *earlier < pivot);
        self.rows.insert(place, (pivot, vector));
    }

    /// The rows, in rising order of pivot.
    pub fn into_rows(self) -> Vec<Bits> {
        self.rows.into_iter().map(|(_, row)| row).collect()
    }
}

impl FromIterator<Bits> for Basis {
    fn from_iter<I: IntoIterator<Item = Bits>>(vectors: I) -> Self {
        let mut basis = Self::default();
        for vector in vectors {
            basis.insert(vector);
        }
        basis
    }
}
