//! The end-to-end tests. They are modules of one program, so they are compiled and linked once.

mod check;
#[cfg(target_os = "linux")]
mod class;
mod common;
#[cfg(target_os = "linux")]
mod diagnosis;
#[cfg(target_os = "linux")]
mod dist;
#[cfg(unix)]
mod docs;
mod explain;
mod explain_output;
mod inputs;
mod interface;
mod judge;
mod libraries;
#[cfg(target_os = "linux")]
mod limits;
mod outside_tools;
mod own_words;
#[cfg(unix)]
mod reading;
mod replay;
mod scenes;
#[cfg(unix)]
mod slow;
mod snapshots;
#[cfg(target_os = "linux")]
mod sources;
#[cfg(target_os = "linux")]
mod stopping;
#[cfg(target_os = "linux")]
mod streams;
#[cfg(unix)]
mod stress;
mod test_set;
mod verify;
