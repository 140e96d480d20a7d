//! Timing several pieces of work side by side.

use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, SamplingMode};
use zoa_bench::work::Work;

/// The sides take turns this many times, so that a busy spell of the machine falls on all of them.
const ROUNDS: usize = 6;
/// A shorter sample says more about the clock than about the work.
const SHORTEST: Duration = Duration::from_micros(500);

/// For each side, the seconds that one piece of work took in its fastest sample.
pub fn fastest(row: &str, sides: &mut [(&str, Work)]) -> Result<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    let mut criterion = Criterion::default()
        .output_directory(folder.path())
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(200))
        .sample_size(10)
        .nresamples(1001);
    let (mut best, mut failure) = (vec![f64::INFINITY; sides.len()], Ok(()));
    for round in 1..=ROUNDS {
        let mut group = criterion.benchmark_group(format!("{row} ({round})"));
        group.sampling_mode(SamplingMode::Flat);
        for ((name, work), best) in sides.iter_mut().zip(&mut best) {
            let mut sample = |times| match work(times) {
                Ok(done) if done.took < SHORTEST => done.took,
                Ok(done) => {
                    let each = done.took.as_secs_f64() / times as f64;
                    *best = each.clamp(0.0, *best);
                    done.took
                }
                Err(error) => {
                    failure = Err(error);
                    Duration::from_secs(1)
                }
            };
            group.bench_function(*name, |bencher| bencher.iter_custom(&mut sample));
        }
    }
    failure.map(|()| best)
}

pub fn shown(seconds: f64) -> String {
    let (number, unit) = match seconds {
        ..1e-6 => (seconds * 1e9, "ns"),
        ..1e-3 => (seconds * 1e6, "µs"),
        _ => (seconds * 1e3, "ms"),
    };
    format!("{number:.*} {unit}", if number < 10.0 { 2 } else { usize::from(number < 100.0) })
}
