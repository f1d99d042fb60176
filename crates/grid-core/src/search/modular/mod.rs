//! An engine.

use super::code::Coset;
use super::engine::Engine;

/// The engines of this module that apply to `coset`.
pub(super) fn engines(_coset: &Coset) -> Vec<Box<dyn Engine>> {
    Vec::new()
}
