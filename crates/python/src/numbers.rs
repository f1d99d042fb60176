//! Python's and NumPy's numbers as whole numbers.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// A float holds every whole number up to this one exactly.
const MAX_EXACT_FLOAT: f64 = (1_u64 << 53) as f64;

/// `value` as a whole number. `1.0` and `True` are 1, but `0.5` is not rounded.
pub(crate) fn whole(value: &Bound<PyAny>) -> PyResult<i64> {
    if let Ok(number) = value.extract() {
        return Ok(number);
    }
    match value.extract::<f64>() {
        Ok(number) if number.fract() == 0.0 && number.abs() < MAX_EXACT_FLOAT => Ok(number as i64),
        _ => Err(PyValueError::new_err(format!(
            "expected a whole number of at most 64 bits, found {}",
            value.repr()?
        ))),
    }
}

/// Each of `values`, modulo `modulus`.
pub(crate) fn remainders(values: &Bound<PyAny>, modulus: u16) -> PyResult<Vec<u16>> {
    let remainder = |number: i64| number.rem_euclid(modulus.into()) as u16;
    values.try_iter()?.map(|value| whole(&value?).map(remainder)).collect()
}
