//! Hanten's development tasks, one module a verb. The integration tests use them too.

pub mod bench;
pub mod browser;
pub mod dist;
pub mod records;
pub mod run;
pub mod verify;
pub mod workspace;
