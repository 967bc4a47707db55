//! What a machine promises whoever embeds it, in all three games.

mod events;

use std::sync::LazyLock;

use mapc::Source;
use mapc_testing::{build, build_file, corpus, inputs, seeded, table};
use mapc_vm::{Input, Machine, Outcome, Rules};
use proptest::prelude::*;
use proptest::sample::Index;

/// Every example level, fresh, with the inputs that win it.
static EXAMPLES: LazyLock<Vec<(Machine, Vec<Input>)>> = LazyLock::new(|| {
    let mut levels = Vec::new();
    for example in mapc_examples::ALL {
        let build = build(Source::new(example.path, example.source), true);
        for (index, listing) in build.levels.iter().enumerate() {
            let machine = Machine::new(&build.level(index).unwrap());
            let win = inputs(listing.demo.as_deref().unwrap_or(example.win), &machine);
            levels.push((machine, win));
        }
    }
    levels
});

/// All that can be seen of a machine.
fn state(machine: &Machine) -> (u64, u32, u32, Outcome) {
    (machine.state_key(), machine.ticks(), machine.score(), machine.outcome())
}

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn neither_a_tick_nor_a_fork_into_old_memory_allocates() {
    for (fresh, win) in EXAMPLES.iter() {
        let (mut machine, mut fork) = (fresh.clone(), fresh.clone());
        let count = allocations(|| {
            for &input in win {
                fork.clone_from(&machine);
                machine.tick(input);
                fork.tick(input);
            }
        });
        assert_eq!((count, machine.outcome()), (0, Outcome::Won), "{}", fresh.program().name());
        assert!(allocations(|| drop(fresh.clone())) > 0, "the allocator does not count");
    }
    assert!(
        Rules::ALL
            .iter()
            .all(|&rules| EXAMPLES.iter().any(|(machine, _)| machine.program().rules() == rules))
    );
}

#[test]
fn playing_many_ticks_at_once_is_playing_them_one_by_one() {
    for (fresh, win) in EXAMPLES.iter() {
        let inputs = [&win[..], win].concat();
        for length in [0, win.len() / 2, inputs.len()] {
            let (mut at_once, mut one_by_one) = (fresh.clone(), fresh.clone());
            assert_eq!(allocations(|| at_once.play(&inputs[..length])), 0);
            inputs[..length].iter().for_each(|&input| one_by_one.tick(input));
            assert_eq!(state(&at_once), state(&one_by_one));
        }
    }
}

#[test]
fn no_tick_of_a_recorded_run_allocates() {
    let (Some(caves), Some(n)) = (corpus("cave"), corpus("n")) else { return };
    let levels = build_file(&n.join("levels.txt"));
    let n_runs = table(&n.join("runs.tsv")).into_iter().step_by(5);
    let n_runs =
        n_runs.map(|run| (levels.level(run["level"].parse().unwrap()), run["demo"].clone()));
    let cave_runs = table(&caves.join("runs.tsv")).into_iter().step_by(5);
    let cave_runs =
        cave_runs.map(|run| (build_file(&caves.join(&run["map"])).level(0), run["input"].clone()));
    for (program, input) in n_runs.chain(cave_runs) {
        let fresh = Machine::new(&program.unwrap());
        let (mut machine, inputs) = (fresh.clone(), inputs(&input, &fresh));
        assert_eq!(allocations(|| inputs.iter().for_each(|&input| machine.tick(input))), 0);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_fork_goes_on_as_its_parent_would(
        [level, other, moment] in any::<[Index; 3]>(),
        choices in prop::collection::vec(any::<Index>(), 30),
    ) {
        let (fresh, win) = level.get(&EXAMPLES);
        let opening = &win[..moment.index(win.len())];
        // The parent is never cloned from a machine in mid-run, so it cannot share a fault of the forks.
        let mut parent = Machine::new(fresh.program());
        opening.iter().for_each(|&input| parent.tick(input));
        let mut forks = [parent.clone(), fresh.clone(), other.get(&EXAMPLES).0.clone()];
        win.iter().for_each(|&input| forks[1].tick(input));
        forks[1..].iter_mut().for_each(|fork| fork.clone_from(&parent));

        let mut inputs = Vec::new();
        for choice in choices.iter().flat_map(|choice| [choice; 5]) {
            parent.legal_inputs(&mut inputs);
            let input = *choice.get(&inputs);
            parent.tick(input);
            for fork in &mut forks {
                fork.tick(input);
                prop_assert_eq!(state(fork), state(&parent));
            }
        }
    }
}
