//! The example caves. `examples.tsv` holds what Epiphany 0.7.0 made of their recorded wins.

use mapc::Source;
use mapc_testing::cave::{play, view};
use mapc_testing::{assert_decompiles, build, root, table};

#[test]
fn every_example_is_clean_and_is_won_as_in_the_original() {
    let results = table(&root().join("vm/tests/vm/cave/examples.tsv"));
    let caves = mapc_examples::ALL.iter().filter(|example| example.path.starts_with("caves/"));
    assert_eq!(caves.clone().count(), results.len());
    for (example, result) in caves.zip(results) {
        let build = build(Source::new(example.path, example.source), true);
        assert_eq!(build.diagnostics, []);
        let program = build.level(0).unwrap();
        let end = play(&program, example.win);
        let (ticks, score) = (end.ticks().to_string(), end.score().to_string());
        assert_eq!(
            [example.path, end.outcome().name(), &ticks, &score, &view(&end).grid()],
            ["path", "outcome", "ticks", "score", "grid"].map(|column| &result[column]),
        );
        assert_decompiles(&program);
    }
}
