//! Without its `cli` feature, a problem crate is only a library.
