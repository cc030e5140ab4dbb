//! Drives the shipped engine through seeded runs full of faults, on virtual time.
//! `scripts/break-engine` shows that the checker notices when the engine is wrong.

mod broker;
mod checker;
mod world;

#[test]
fn no_seed_breaks_a_promise_and_all_work_finishes_once_the_faults_stop() {
    let seeds =
        std::env::var("MSGCTL_SIM_SEED").map_or(0..3000, |seed| seed.parse().map(|seed| seed..seed + 1).unwrap());
    let mut seen = world::Coverage::default();
    for seed in seeds.clone() {
        let run = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| world::World::new(seed, &mut seen).run()));
        assert!(run.is_ok(), "run it again with MSGCTL_SIM_SEED={seed}");
    }
    assert!(seeds.count() == 1 || (seen.0.len() == 13 && seen.0.values().all(|count| *count > 20)), "{seen:?}");
}
