//! Hanten's development tasks, with one module for each verb. The integration tests use them too.

pub mod bench;
pub mod browser;
pub mod dist;
pub mod records;
pub mod run;
pub mod verify;
pub mod workspace;
