//! The decoder, for a matrix that is prepared once.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use decoder::{Decoded, Decoder, Matrix, Search};
use grid_core::{Error, SearchOptions, memory, require};
use itertools::{Itertools, izip};
use problem_kit::flips::stop_name;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::interrupt::interruptible;
use crate::message::Raised;
use crate::numbers::{remainders, whole};
use crate::options::search_options;

/// More than the memory that a row or a column takes before its elimination.
const LINE_BYTES: usize = 100;
/// A prepared matrix needs no elimination, so it counts as a puzzle that is this many times smaller.
const PREPARED_GAIN: usize = 25;

#[pyclass(frozen, module = "hanten._native")]
pub(crate) struct Prepared {
    decoder: Decoder,
    has_costs: bool,
}

/// The plan of a target, or its witness.
type Outcome = Result<Decoded, Vec<u16>>;

#[pymethods]
impl Prepared {
    /// `entries` are the rows, the columns and the amounts of a matrix of this `size`.
    #[new]
    fn new(
        py: Python,
        size: (usize, usize),
        entries: (Vec<u32>, Vec<usize>, Bound<PyAny>),
        modulus: &Bound<PyAny>,
        costs: Option<Vec<Bound<PyAny>>>,
    ) -> Result<Self, Raised> {
        let modulus = u16::try_from(whole(modulus)?).unwrap_or(0);
        require!(modulus >= 2, "the modulus must be from 2 to 65535");
        memory::ensure(size.0.saturating_add(size.1).saturating_mul(LINE_BYTES))?;
        let mut columns = vec![Vec::new(); size.1];
        for (row, column, amount) in izip!(entries.0, entries.1, remainders(&entries.2, modulus)?) {
            require!((row as usize) < size.0 && column < size.1, "an entry is outside the matrix");
            columns[column].push((row, amount));
        }
        let mut matrix = Matrix::new(modulus, size.0);
        columns.into_iter().for_each(|column| matrix.push_column(column));
        if let Some(costs) = &costs {
            // The decoder refuses a cost of 0, and names the range.
            let cost = |cost| whole(cost).map(|cost| u16::try_from(cost).unwrap_or(0));
            matrix.set_costs(costs.iter().map(cost).try_collect()?);
        }
        let matrix = Arc::new(matrix);
        let decoder = interruptible(py, &SearchOptions::default(), size.1, |search| {
            Decoder::new(matrix.clone(), &Search::new(search).budget()).map(Decoder::tabulated)
        })?;
        Ok(Self { decoder, has_costs: costs.is_some() })
    }

    /// The keys of each target's solution.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        targets: Vec<Bound<PyAny>>,
        limits: &Bound<PyDict>,
    ) -> Result<Vec<Bound<'py, PyDict>>, Raised> {
        let matrix = self.decoder.matrix();
        let targets: Vec<_> =
            targets.iter().map(|target| remainders(target, matrix.modulus())).try_collect()?;
        let size = matrix.columns().saturating_mul(targets.len()) / PREPARED_GAIN;
        let outcomes = interruptible(py, &search_options(limits)?, size, |search| {
            self.solve_each(&targets, search)
        })?;
        Ok(outcomes.into_iter().map(|outcome| self.keys(py, outcome)).try_collect()?)
    }
}

impl Prepared {
    /// One target gets all the threads. Several get one thread each, and share the memory.
    fn solve_each(
        &self,
        targets: &[Vec<u16>],
        search: &SearchOptions,
    ) -> Result<Vec<Outcome>, Error> {
        if let [target] = targets {
            return Ok(vec![self.solve_one(target, search)?]);
        }
        let workers = search.workers();
        let alone = search.clone().threads(NonZeroUsize::MIN).sharing_memory(workers.threads());
        let outcomes = vec![OnceLock::new(); targets.len()];
        workers.run(targets.len() as u64, |index| {
            if search.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let outcome = self.solve_one(&targets[index as usize], &alone)?;
            outcomes[index as usize].get_or_init(|| outcome);
            Ok(())
        })?;
        Ok(outcomes.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    fn solve_one(&self, target: &Vec<u16>, options: &SearchOptions) -> Result<Outcome, Error> {
        let search = Search::new(options);
        Ok(match self.decoder.solve(std::slice::from_ref(target), &search.budget())? {
            Some(best) => Ok(best),
            None => Err(self.decoder.witness(target, None, &search.budget())?),
        })
    }

    fn keys<'py>(&self, py: Python<'py>, outcome: Outcome) -> PyResult<Bound<'py, PyDict>> {
        let keys = PyDict::new(py);
        keys.set_item("solvable", outcome.is_ok())?;
        keys.set_item("nullity", self.decoder.nullity())?;
        match outcome {
            Ok(best) => {
                keys.set_item("count", best.presses.count())?;
                keys.set_item("cost", self.has_costs.then_some(best.cost))?;
                keys.set_item("optimal", best.stop.is_none())?;
                keys.set_item("lower_bound", best.lower_bound)?;
                keys.set_item("stop", best.stop.map(stop_name))?;
                keys.set_item("presses", best.presses.into_numbers())?;
            }
            Err(witness) => keys.set_item("witness", witness)?,
        }
        Ok(keys)
    }
}
