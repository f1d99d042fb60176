//! A clock for every target. `Instant` has at least the methods `now` and `elapsed`.

cfg_select! {
    not(all(target_family = "wasm", target_os = "unknown")) => {
        pub use std::time::Instant;
    }
    feature = "js" => {
        pub use web_time::Instant;
    }
    _ => {
        pub use estimated::Instant;
    }
}

#[cfg(any(test, all(target_family = "wasm", target_os = "unknown", not(feature = "js"))))]
#[cfg_attr(test, allow(unreachable_pub))]
mod estimated {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::Duration;

    /// The time that one reading stands for. A search reads the clock at intervals from a few
    /// microseconds to a few milliseconds, and this is their geometric middle.
    const MICROSECONDS_PER_READING: u64 = 100;

    /// Stands in for a clock where the host has none, by counting how often it is read.
    ///
    /// A clock that stood still would be simpler, but a search that can't finish would never end.
    #[derive(Debug)]
    pub struct Instant {
        readings: AtomicU64,
    }

    impl Instant {
        /// Starts the count.
        pub fn now() -> Self {
            Self { readings: AtomicU64::new(0) }
        }

        /// The time that the readings so far stand for.
        pub fn elapsed(&self) -> Duration {
            Duration::from_micros(self.readings.fetch_add(1, Relaxed) * MICROSECONDS_PER_READING)
        }
    }

    #[test]
    fn the_estimate_starts_at_zero_and_reaches_a_time_limit() {
        let started = Instant::now();
        assert_eq!(started.elapsed(), Duration::ZERO);
        assert!((0..1_000_000).any(|_| started.elapsed() >= Duration::from_secs(60)));
    }
}
