//! The processes that a program has started, however deep. Each system has its own way to find them.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::Descendants;
#[cfg(windows)]
pub(super) use windows::Descendants;
