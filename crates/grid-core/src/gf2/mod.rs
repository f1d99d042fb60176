//! Algebra over GF(2), where adding is exclusive or.

mod basis;
mod poly;

pub(crate) use basis::Basis;
pub(crate) use poly::Poly;
