//! Drives the shipped engine through seeded runs full of faults, on virtual time.

mod checker;
mod world;

#[test]
fn no_seed_breaks_a_promise_and_all_work_finishes_once_the_faults_stop() {
    let seeds =
        std::env::var("MSGCTL_SIM_SEED").map_or(0..1500, |seed| seed.parse().map(|seed| seed..seed + 1).unwrap());
    let mut seen = world::Coverage::default();
    for seed in seeds.clone() {
        let run = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| world::World::new(seed, &mut seen).run()));
        assert!(run.is_ok(), "run it again with MSGCTL_SIM_SEED={seed}");
    }
    let world::Coverage { pauses, stale_results, letters, parked_runs, breaker_trips } = seen;
    assert!(
        seeds.count() == 1
            || [pauses, stale_results, letters, parked_runs, breaker_trips].iter().all(|count| *count > 20),
        "{seen:?}"
    );
}
