//! Real levels and demos, to the last bit.

use std::collections::{BTreeMap, BTreeSet};

use mapc::Build;
use mapc_spec::Kind;
use mapc_testing::platform::{demo, view};
use mapc_testing::{build_file, corpus, inputs, table};
use mapc_vm::platform::{Cause, Object, Phase, Platform};
use mapc_vm::{Machine, Outcome};

type Row = BTreeMap<String, String>;

fn start(build: &Build, run: &Row) -> Machine {
    Machine::new(&build.level(run["level"].parse().unwrap()).unwrap())
}

fn point(row: &Row) -> Option<(f64, f64)> {
    row["x"].parse().ok().zip(row["y"].parse().ok())
}

fn position(machine: &Machine) -> Option<(f64, f64)> {
    view(machine).ninja().map(|ninja| (ninja.position.x, ninja.position.y))
}

fn check_run(build: &Build, run: &Row) {
    let mut machine = start(build, run);
    let inputs = inputs(&run["demo"], &machine);
    assert!(
        inputs.iter().copied().eq(demo(&run["demo"]).into_iter().map(Into::into)),
        "{}",
        run["id"]
    );
    machine.play(&inputs);
    let ours = [
        machine.outcome().name().to_owned(),
        machine.ticks().to_string(),
        machine.score().to_string(),
        view(&machine).gold().to_string(),
        view(&machine).cause().map_or("", Cause::name).to_owned(),
    ];
    let recorded = ["outcome", "ticks", "score", "gold", "cause"].map(|column| run[column].clone());
    assert_eq!((ours, position(&machine)), (recorded, point(run)), "{}", run["id"]);
}

#[test]
fn every_run_ends_as_recorded() {
    let Some(folder) = corpus("n") else { return };
    let (build, runs) = (build_file(&folder.join("levels.txt")), table(&folder.join("runs.tsv")));
    assert_eq!(build.pack.len(), 800);
    runs.iter().for_each(|run| check_run(&build, run));
    let causes: BTreeSet<&str> =
        runs.iter().map(|run| &*run["cause"]).filter(|cause| !cause.is_empty()).collect();
    assert_eq!(causes.len(), 11);
}

#[test]
fn a_level_winds_down_with_its_result_and_its_ninja_as_they_were() {
    let Some(folder) = corpus("n") else { return };
    let (build, runs) = (build_file(&folder.join("levels.txt")), table(&folder.join("runs.tsv")));
    for run in runs.iter().step_by(5) {
        let mut machine = start(&build, run);
        machine.play(&inputs(&run["demo"], &machine));
        let (end, mut later) = (view(&machine), view(&machine).clone());
        (0..100).for_each(|_| _ = later.wind_down());
        let result = |it: &Platform| (it.cause(), it.gold(), it.switches(), it.ninja());
        assert_eq!(result(&later), result(end), "{}", run["id"]);
        if machine.outcome() == Outcome::Running {
            assert!(later.objects().eq(end.objects()), "{}", run["id"]);
            continue;
        }
        for Object { phase, position, target, .. } in later.objects() {
            let is_finite = (position + target.unwrap_or_default()).length().is_finite();
            assert!(is_finite && phase != Phase::Prefire, "{}", run["id"]);
        }
    }
}

#[test]
fn every_run_on_an_untidy_level_ends_as_recorded() {
    let Some(folder) = corpus("nreality/found") else { return };
    let mut builds = BTreeMap::new();
    for run in table(&folder.join("runs.tsv")) {
        check_run(
            builds
                .entry(run["file"].clone())
                .or_insert_with_key(|file| build_file(&folder.join(file))),
            &run,
        );
    }
    assert!(!builds.is_empty());
}

/// An object's mode and position as the traces give them.
fn traced(object: &Object) -> (String, Option<(f64, f64)>) {
    let mode = match (object.kind, object.phase) {
        (Kind::Thwump, Phase::Chasing) => "charging".into(),
        (Kind::BounceBlock, Phase::Idle) => "asleep".into(),
        (_, phase) => format!("{phase:?}").to_lowercase(),
    };
    let point = match object.kind {
        Kind::Turret => object.target,
        Kind::Launcher => object.target.or(Some(object.position)),
        _ => Some(object.position),
    };
    (mode, point.map(|point| (point.x, point.y)))
}

#[test]
fn the_ninja_and_the_objects_follow_the_traces_tick_by_tick() {
    let Some(folder) = corpus("n") else { return };
    let build = build_file(&folder.join("levels.txt"));
    let mut rows_checked = [0, 0];
    for run in table(&folder.join("runs.tsv")) {
        let trace = |of: &str| {
            Some(folder.join(format!("traces/{of}/{}.tsv", run["id"]))).filter(|path| path.exists())
        };
        let Some(ninja) = trace("ninja").map(|path| table(&path)) else { continue };
        let mut objects =
            trace("objects").map(|path| table(&path)).unwrap_or_default().into_iter().peekable();
        let (mut machine, mut inputs) = (start(&build, &run), demo(&run["demo"]).into_iter());
        for row in ninja {
            let place = format!("{} at tick {}", run["id"], row["tick"]);
            let state = match machine.outcome() {
                Outcome::Running | Outcome::Timeout => {
                    format!("{:?}", view(&machine).ninja().unwrap().mode).to_lowercase()
                }
                outcome => outcome.name().to_owned(),
            };
            assert_eq!((&state, position(&machine)), (&row["state"], point(&row)), "{place}");
            rows_checked[0] += 1;
            while let Some(row) = objects.next_if(|object| object["tick"] == row["tick"]) {
                let (mode, at) =
                    traced(&view(&machine).object(row["object"].parse().unwrap()).unwrap());
                // An idle turret shows no crosshair.
                assert_eq!(
                    (&mode, at.or(point(&row))),
                    (&row["mode"], point(&row)),
                    "{place}: {row:?}"
                );
                rows_checked[1] += 1;
            }
            machine.tick(inputs.next().unwrap_or_default());
        }
    }
    assert!(rows_checked.iter().all(|&count| count > 10_000), "{rows_checked:?}");
}
