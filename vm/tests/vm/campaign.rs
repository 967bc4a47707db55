//! The bundled campaign is whole, compiles without a word, and is won by its runs.

use std::collections::BTreeSet;

use mapc::Source;
use mapc_testing::{build, inputs};
use mapc_vm::{Machine, Outcome};

#[test]
fn every_level_has_a_title_of_its_own_and_is_won_by_its_run() {
    let mut titles = Vec::new();
    for example in mapc_examples::CAMPAIGN {
        let build = build(Source::new(example.path, example.source), false);
        assert_eq!(build.diagnostics, [], "{}", example.path);
        for (index, listing) in build.levels.iter().enumerate() {
            let mut machine = Machine::new(&build.level(index).unwrap());
            let win = inputs(listing.demo.as_deref().unwrap_or(example.win), &machine);
            for &input in &win {
                machine.tick(input);
            }
            // Par times come from these runs, so none may go on after its win.
            let end = (machine.outcome(), machine.ticks() as usize);
            assert_eq!(end, (Outcome::Won, win.len()), "{}", listing.name);
            titles.push(listing.name.clone());
        }
    }
    assert_eq!(titles.len(), 100 + 30 + 10);

    for (index, title) in titles[..100].iter_mut().enumerate() {
        let place = format!("{:02}-{} ", index / 5, index % 5);
        assert!(title.starts_with(&place), "{title} stands at {place}");
        title.drain(..place.len());
    }
    let mut seen = BTreeSet::new();
    for title in titles {
        assert!(seen.insert(title.to_lowercase()), "two levels are called {title}");
    }
}
