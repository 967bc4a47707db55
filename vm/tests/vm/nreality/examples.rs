//! Our own levels compile without a word, and can be won.

use mapc::Source;
use mapc_testing::platform::{demo, run};
use mapc_testing::{assert_decompiles, build, build_file, root};
use mapc_vm::Outcome;

const STARTER_WIN: &str = "\
    209:35791394|35791394|35791394|35791394|35791394|35791394|35791394|107374306|107374182|\
    107374182|107374182|107374182|35791398|35791394|35791394|107374190|107374182|107374182|\
    35808870|35791394|35791394|35791394|33554434|35791394|35791394|17895697|17895697|\
    19014177|17895697|2236945";

#[test]
fn each_example_is_won_by_its_own_demo_in_the_last_tick() {
    let mut levels = 0;
    for example in mapc_examples::ALL.iter().filter(|example| example.path.starts_with("n/")) {
        let build = build(Source::new(example.path, example.source), true);
        assert_eq!(build.diagnostics, []);
        for (index, listing) in build.levels.iter().enumerate() {
            let (program, keys) =
                (build.level(index).unwrap(), demo(listing.demo.as_ref().unwrap()));
            let machine = run(&program, &keys);
            assert_eq!(
                (machine.outcome(), machine.ticks() as usize),
                (Outcome::Won, keys.len()),
                "{}",
                listing.name
            );
            assert_decompiles(&program);
            levels += 1;
        }
    }
    assert!(levels > 0);
}

#[test]
fn the_starter_can_be_won() {
    let build = build_file(&root().join("compiler/src/bin/mapc/starters/n.txt"));
    assert_eq!((build.levels.len(), &build.diagnostics[..]), (1, &[][..]));
    assert_eq!(run(&build.level(0).unwrap(), &demo(STARTER_WIN)).outcome(), Outcome::Won);
}
