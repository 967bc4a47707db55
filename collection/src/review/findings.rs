//! A review in words.

use mapc_media::report::{Evidence, Finding, Topic};
use mapc_media::{counted, listed, printable};
use mapc_solver::{Danger, DoorKey, Point, Review, Verdict, Win, in_picture, written};
use mapc_spec::dungeon::Plan;
use mapc_vm::{Program, Rules};

pub(super) fn of(review: &Review, program: &Program) -> Vec<Finding> {
    let rules = program.rules();
    let has_goal = rules != Rules::Dungeon || Plan::of(program.scene()).goal.is_some();
    let mut writer = Writer { rules, findings: Vec::new() };
    writer.win(&review.verdict, has_goal);
    writer.gold(review);
    writer.keys(&review.keys);
    review.dangers.iter().for_each(|danger| writer.danger(danger));
    writer.findings
}

struct Writer {
    rules: Rules,
    findings: Vec<Finding>,
}

impl Writer {
    fn add(&mut self, about: (Topic, Evidence), words: String, at: &[Point], run: Option<&str>) {
        let ((topic, evidence), words) = (about, printable(&words).into());
        let points = at.iter().map(|&point| in_picture(point, self.rules)).collect();
        self.findings.push(Finding { topic, evidence, words, points, run: run.map(str::to_owned) });
    }

    fn add_win(&mut self, topic: Topic, words: &str, at: &[Point], win: &Win) {
        let words = format!("{words} {}.", mapc_replay::measure(self.rules, win.ticks, win.score));
        self.add((topic, Evidence::Proved), words, at, Some(&win.text));
    }

    fn add_lack(&mut self, is_proved: bool, words: String, at: &[Point]) {
        self.add((Topic::Missing, proved_if(is_proved)), words, at, None);
    }

    fn win(&mut self, verdict: &Verdict, has_goal: bool) {
        match verdict {
            Verdict::Solved(win) if has_goal => {
                self.add_win(Topic::Win, "The fastest win found takes", &[], win)
            }
            Verdict::Solved(win) => self.add_win(
                Topic::Win,
                "It has no goal. A walk through every room takes",
                &[],
                win,
            ),
            Verdict::Impossible(why) => {
                self.add_lack(true, format!("It cannot be won: {why}."), &[])
            }
            Verdict::Unknown(why) => self.add_lack(false, because("No win was found", why), &[]),
        }
    }

    fn gold(&mut self, review: &Review) {
        let (all, piece, pieces) = match self.rules {
            Rules::Cave => ("every gem", "gem", counted(review.gold_total, "gem")),
            _ => ("all the gold", "piece", counted(review.gold_total, "piece") + " of gold"),
        };
        match &review.all_gold {
            _ if review.gold_total == 0 || review.verdict.win().is_none() => {}
            Verdict::Solved(win) => {
                self.add_win(Topic::AllGold, &format!("A win with {all} takes"), &[], win)
            }
            // The pieces that are named below say why.
            _ if !review.unreached.is_empty() => {}
            Verdict::Impossible(why) => {
                self.add_lack(true, format!("No win takes {all}: {why}."), &[])
            }
            Verdict::Unknown(_) => {
                let words = format!("Each {piece} was reached, but no win with {all} was found.");
                self.add_lack(false, words, &[]);
            }
        }
        for (is_proved, lack) in [(true, "Walls shut off"), (false, "No search reached")] {
            let unreached = review.unreached.iter().filter(|gold| gold.is_proved == is_proved);
            let at = Vec::from_iter(unreached.map(|gold| gold.at));
            if let Some(places) = listed(at.iter().copied().map(written).collect()) {
                let words = format!("{lack} {} of {pieces}, at {places}.", at.len());
                self.add_lack(is_proved, words, &at);
            }
        }
    }

    fn keys(&mut self, keys: &[DoorKey]) {
        for key in keys {
            if let Some(win) = key.without.win() {
                let words = format!("A win can skip {}, and then takes", self.name(key));
                self.add_win(Topic::Skippable, &words, &[key.at], win);
            }
        }
        for (verdict, need) in
            [("impossible", "Every win needs"), ("unknown", "No win was found that skips")]
        {
            let needed = keys.iter().filter(|key| key.without.name() == verdict);
            let (names, at): (Vec<_>, Vec<_>) = needed.map(|key| (self.name(key), key.at)).unzip();
            if let Some(names) = listed(names) {
                let about = (Topic::Needed, proved_if(verdict == "impossible"));
                self.add(about, format!("{need} {names}."), &at, None);
            }
        }
    }

    fn name(&self, key: &DoorKey) -> String {
        match (&key.name, self.rules) {
            (Some(name), _) => format!("\"{name}\" in room {}", written(key.at)),
            (None, Rules::Cave) => format!("the key at {}", written(key.at)),
            (None, _) => format!("the switch at {}", written(key.at)),
        }
    }

    fn danger(&mut self, Danger { at, cause, share, input, .. }: &Danger) {
        let (place, share) = (written(*at), share * 100.0);
        let (evidence, words) = match self.rules {
            Rules::Dungeon => (
                Evidence::Proved,
                format!("Room {place} is a dead end: a player who enters it like this cannot win."),
            ),
            _ => (
                Evidence::Sampled,
                format!(
                    "Danger near {place} ({cause}): {share:.1}% of slips off the route die there."
                ),
            ),
        };
        self.add((Topic::Danger, evidence), words, &[*at], Some(input));
    }
}

fn proved_if(is_proved: bool) -> Evidence {
    if is_proved { Evidence::Proved } else { Evidence::NotFound }
}

fn because(words: &str, reason: &str) -> String {
    if reason.is_empty() { format!("{words}.") } else { format!("{words}: {reason}.") }
}
