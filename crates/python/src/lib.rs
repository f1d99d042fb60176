//! The native module of the Python package. `python/hanten/_native.pyi` gives its types.
//!
//! This is not an interface for other programs, which should use the libraries or the package.
#![cfg(feature = "extension")]

mod answer;
mod contest;
mod interrupt;
mod lights;
mod matrix;
mod message;
mod numbers;
mod options;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answer::Answer;
    #[pymodule_export]
    use crate::contest::contest;
    #[pymodule_export]
    use crate::lights::{analyze, levels, solve};
    #[pymodule_export]
    use crate::matrix::Prepared;
    #[pymodule_export]
    use crate::options::settings;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
