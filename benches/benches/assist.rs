//! `cargo bench --bench assist`: the time from a keystroke to an editor's answer.
//!
//! Each turn types a digit in the middle of a text, takes the new text and its diagnostics, and then
//! asks one question there. The single level of each game is the one that is slowest to check;
//! the corpus's dungeon is a generated one of 1,600 rooms.

use std::time::{Duration, Instant};

use criterion::Criterion;
use mapc::assist::Document;
use mapc::{Options, Source, edit};
use mapc_benches::{Result, Workload};
use mapc_vm::Rules;

type Question = fn(&Document, usize) -> usize;

const QUESTIONS: [(&str, Question); 6] = [
    ("diagnostics", |_, _| 0),
    ("completion", |document, at| document.complete(at).map_or(0, |found| found.items.len())),
    ("hover", |document, at| document.hover(at).map_or(0, |found| found.text.len())),
    ("references", |document, at| document.references(at).len()),
    ("colours", |document, _| document.colours(0..usize::MAX).len()),
    ("outline", |document, _| document.outline().len()),
];

fn main() -> Result<()> {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    for &rules in Rules::ALL {
        let workload = Workload::of(rules)?;
        let levels = Vec::from_iter(workload.sources.iter().flat_map(levels_of));
        let slowest = levels.iter().max_by_key(|level| time_to_check(level)).ok_or("no levels")?;
        keystrokes(&mut criterion, rules.name(), slowest);
        if rules == Rules::Platform {
            // The space after each makes no two levels alike, as in a real collection.
            let numbered = levels.iter().cycle().take(1_000).enumerate();
            let level = |(index, level): (usize, &&str)| {
                format!("{level}{}\n", " ".repeat(index / levels.len()))
            };
            keystrokes(&mut criterion, "1000 levels", &numbered.map(level).collect::<String>());
        }
    }
    criterion.final_summary();
    Ok(())
}

fn levels_of(source: &Source) -> impl Iterator<Item = &str> {
    edit::levels(source).into_iter().map(|span| source.text()[span].trim())
}

/// As the language server compiles.
fn options() -> Options {
    let mut options = Options::default();
    options.optimise = false;
    options
}

/// The least of a few tries, which leaves out what else the machine was doing.
fn time_to_check(text: &str) -> Option<Duration> {
    let once = |_| {
        let start = Instant::now();
        Document::new("level", text, None).check(&options());
        start.elapsed()
    };
    (0..3).map(once).min()
}

fn keystrokes(criterion: &mut Criterion, name: &str, text: &str) {
    let middle = text.floor_char_boundary(text.len() / 2);
    let before_comma =
        |(at, _): (usize, &str)| text[..middle + at].ends_with(|c: char| c.is_ascii_digit());
    let comma = text[middle..].match_indices(',').find(|&found| before_comma(found));
    let at = comma.map_or(middle, |(length, _)| middle + length);
    let texts = [format!("{}0{}", &text[..at], &text[at..]), text.to_owned()];
    let cursor = text[..at].encode_utf16().count();
    let (mut document, options) = (Document::new("level", text, None), options());
    document.check(&options);
    let mut texts = texts.iter().cycle();
    for (question, ask) in QUESTIONS {
        criterion.bench_function(&format!("keystroke/{name}/{question}"), |bencher| {
            bencher.iter(|| {
                document.set_text(texts.next().map_or(text, String::as_str));
                (document.check(&options), ask(&document, cursor))
            });
        });
    }
}
