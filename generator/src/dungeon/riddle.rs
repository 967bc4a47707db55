//! Questions whose answer is an item that lies among wrong ones.

use crate::random::Random;

/// On each line an answer, and its riddle.
const RIDDLES: &str = include_str!("riddles.txt");

pub(super) struct Riddle {
    pub(super) question: String,
    pub(super) answer: String,
    pub(super) decoys: [String; 2],
}

/// Deals riddles, none of which shares an item with another.
pub(super) struct Riddles {
    words: Vec<(&'static str, &'static str)>,
    has_dealt_sum: bool,
}

impl Riddles {
    /// It leaves out those that one of the other `items` would answer too.
    pub(super) fn new(items: &str, random: &mut Random) -> Riddles {
        let mut words = Vec::from_iter(RIDDLES.lines().filter_map(|line| line.split_once(" | ")));
        words.retain(|(answer, _)| !items.contains(answer));
        random.shuffle(&mut words);
        Riddles { words, has_dealt_sum: false }
    }

    /// Mostly a riddle in words, and at most once a sum that suits the difficulty.
    pub(super) fn deal(&mut self, difficulty: i32, random: &mut Random) -> Riddle {
        if !self.has_dealt_sum && random.chance(30) {
            self.has_dealt_sum = true;
            return sum(difficulty, random);
        }
        let [(answer, question), first, second] =
            [(); 3].map(|_| self.words.pop().unwrap_or_default());
        Riddle {
            question: question.into(),
            answer: answer.into(),
            decoys: [first.0.into(), second.0.into()],
        }
    }
}

fn sum(difficulty: i32, random: &mut Random) -> Riddle {
    let [a, b] = [(); 2].map(|_| random.between(2 + difficulty / 4, 4 + difficulty / 2));
    let sums = [
        (format!("You pick {a} plums and then {b} more. How many have you got?"), a + b),
        (format!("{} birds sit on a wall and {a} fly off. How many are left?", a + b + 3), b + 3),
        (format!("How many legs do {a} cats and {b} ducks have altogether?"), 4 * a + 2 * b),
        (format!("There are {a} boxes with {b} buns in each. How many buns is that?"), a * b),
        (format!("What comes next after {a} then {} then {}?", a + b, a + 2 * b), a + 3 * b),
        (
            format!(
                "I double a number and add {a}. That makes {}. What was my number?",
                2 * b + 8 + a
            ),
            b + 4,
        ),
    ];
    let hardest = (difficulty / 2 + 1).min(5);
    let (question, answer) = sums[random.between((hardest - 3).max(0), hardest) as usize].clone();
    // The right number is not always the middle one.
    let [first, second] = random.pick(&[[-2, -1], [-1, 2], [1, 3]]).map(|miss| answer + miss);
    let item = |number| format!("number {number}");
    Riddle { question, answer: item(answer), decoys: [item(first), item(second)] }
}
