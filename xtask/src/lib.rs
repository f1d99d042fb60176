//! Hanten's development tasks, with one module for each verb. The integration tests use them too.

pub mod bench;
pub mod browser;
pub mod dist;
pub mod python;
pub mod records;
pub mod run;
pub mod toolchain;
pub mod verify;
pub mod wasm;
pub mod web;
pub mod workspace;

/// The manual's Rust example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;
