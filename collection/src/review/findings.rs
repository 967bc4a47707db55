//! A review in words.

use mapc_media::report::{Evidence, Finding, Topic};
use mapc_media::{counted, listed, printable};
use mapc_solver::{Danger, DoorKey, Point, Review, Verdict, Win, in_picture, written};
use mapc_spec::dungeon::Plan;
use mapc_vm::{Program, Rules};

pub(super) fn of(review: &Review, program: &Program) -> Vec<Finding> {
    let rules = program.rules();
    let has_goal = rules != Rules::Dungeon || Plan::of(program.scene()).goal.is_some();
    let win = if has_goal { "win" } else { "walk through every room" };
    let all_gold = if rules == Rules::Cave { "every gem" } else { "all the gold" };
    let mut writer = Writer { rules, win, all_gold, findings: Vec::new() };
    writer.verdict(review, has_goal);
    writer.gold(review);
    writer.keys(&review.keys);
    review.dangers.iter().for_each(|danger| writer.danger(danger));
    writer.findings
}

struct Writer {
    rules: Rules,
    /// What those are called in this level.
    win: &'static str,
    all_gold: &'static str,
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
        let evidence = if is_proved { Evidence::Proved } else { Evidence::NotFound };
        self.add((Topic::Missing, evidence), words, at, None);
    }

    fn verdict(&mut self, review: &Review, has_goal: bool) {
        let (noun, start) = (self.win, if has_goal { "" } else { "It has no goal. " });
        match &review.verdict {
            Verdict::Solved(win) => {
                let has_all = review.gold_total > 0 && review.all_gold == review.verdict;
                let gold =
                    if has_all { format!(" has {}, and", self.all_gold) } else { String::new() };
                let words = format!("{start}The fastest {noun} found{gold} takes");
                self.add_win(Topic::Win, &words, &[], win)
            }
            Verdict::Impossible(why) => {
                self.add_lack(true, format!("{start}There is no {noun}: {why}."), &[])
            }
            Verdict::Unknown(why) => {
                self.add_lack(false, because(&format!("{start}No {noun} was found"), why), &[])
            }
        }
    }

    fn gold(&mut self, review: &Review) {
        let (piece, pieces) = match self.rules {
            Rules::Cave => ("gem", counted(review.gold_total, "gem")),
            _ => ("piece", counted(review.gold_total, "piece") + " of gold"),
        };
        let all = self.all_gold;
        match &review.all_gold {
            _ if review.all_gold == review.verdict => {}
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
            if let Some(places) =
                listed(at.iter().map(|&at| format!("({})", written(at))).collect())
            {
                let words = format!("{lack} {} of {pieces}, at {places}.", at.len());
                self.add_lack(is_proved, words, &at);
            }
        }
    }

    fn keys(&mut self, keys: &[DoorKey]) {
        let (noun, mut needed, mut unsettled) = (self.win, Vec::new(), Vec::new());
        for key in keys {
            match &key.without {
                Verdict::Solved(win) => {
                    let words = format!("A {noun} can skip {}, and then takes", self.name(key));
                    self.add_win(Topic::Skippable, &words, &[key.at], win);
                }
                Verdict::Impossible(_) => needed.push(key),
                Verdict::Unknown(_) => unsettled.push(key),
            }
        }
        self.add_need(Evidence::Proved, &format!("Every {noun} needs"), &needed);
        self.add_need(Evidence::NotFound, &format!("No {noun} was found that skips"), &unsettled);
    }

    fn add_need(&mut self, evidence: Evidence, words: &str, keys: &[&DoorKey]) {
        let (names, at): (Vec<_>, Vec<_>) = keys.iter().map(|key| (self.name(key), key.at)).unzip();
        if let Some(names) = listed(names) {
            self.add((Topic::Needed, evidence), format!("{words} {names}."), &at, None);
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

fn because(words: &str, reason: &str) -> String {
    if reason.is_empty() { format!("{words}.") } else { format!("{words}: {reason}.") }
}
