//! The flags that say what a run must do.

use mapc_solver::{Goal, Point, Reach};

#[derive(clap::Args)]
#[command(
    next_help_heading = "Goal (X,Y is as the source writes it: pixels in N, ROW,COLUMN in a cave)"
)]
pub(super) struct GoalFlags {
    /// Take every piece of gold, or every gem that a cave starts with
    #[arg(long)]
    all_gold: bool,
    /// Touch the gold, switch, gem or key that starts here; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    touch: Vec<Point>,
    /// Never touch the one that starts here; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    avoid: Vec<Point>,
    /// End alive within RADIUS pixels of here (12 by default), or in this cell, and not at the exit
    #[arg(long, value_name = "X,Y[,RADIUS]", value_parser = reach, allow_hyphen_values = true)]
    reach: Option<Reach>,
}

impl GoalFlags {
    pub(super) fn goal(&self) -> Goal {
        let (touch, avoid) = (self.touch.clone(), self.avoid.clone());
        Goal { all_gold: self.all_gold, touch, avoid, reach: self.reach }
    }
}

fn point(text: &str) -> Result<Point, &'static str> {
    numbers(text).and_then(|it| it.try_into().ok()).ok_or("give two numbers, such as 60,540")
}

fn reach(text: &str) -> Result<Reach, &'static str> {
    match numbers(text).as_deref() {
        Some(&[x, y]) => Ok(Reach { at: [x, y], radius: None }),
        Some(&[x, y, radius]) => Ok(Reach { at: [x, y], radius: Some(radius) }),
        _ => Err("give two numbers, such as 60,540, and perhaps a radius: 60,540,24"),
    }
}

/// A cave's source has brackets around a position, which may be copied with it.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let parts = text.trim().trim_start_matches('(').trim_end_matches(')').split(',');
    parts.map(|part| part.trim().parse().ok().filter(|it: &f64| it.is_finite())).collect()
}
