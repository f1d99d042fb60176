//! Linear and affine maps over GF(2), by table lookup.

/// A linear map on 64-bit strings, with a table of 256 images for each byte of the input. This is
/// the method of Four Russians (Arlazarov, Dinic, Kronrod and Faradžev, 1970).
pub(super) struct LinearMap(Vec<[u64; 256]>);

impl LinearMap {
    /// The map that takes bit k to `images[k]`.
    pub(super) fn new(images: &[u64]) -> Self {
        let table = |images: &[u64]| {
            let mut table = [0; 256];
            for byte in 1..1usize << images.len() {
                // The image without the lowest bit, plus the image of that bit.
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
            table
        };
        Self(images.chunks(8).map(table).collect())
    }

    #[inline(always)]
    pub(super) fn apply(&self, input: u64) -> u64 {
        self.0
            .iter()
            .zip(input.to_le_bytes())
            .fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}

/// A linear map plus a constant.
pub(super) struct AffineMap {
    linear: LinearMap,
    offset: u64,
}

impl AffineMap {
    /// The table of `map`, which must be affine on inputs of `bits` bits.
    pub(super) fn new(bits: usize, map: impl Fn(u64) -> u64) -> Self {
        let offset = map(0);
        let images: Vec<_> = (0..bits).map(|bit| map(1 << bit) ^ offset).collect();
        Self { linear: LinearMap::new(&images), offset }
    }

    #[inline(always)]
    pub(super) fn apply(&self, input: u64) -> u64 {
        self.linear.apply(input) ^ self.offset
    }
}
