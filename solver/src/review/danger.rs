//! Where a slip kills. Forks leave a win at many ticks, and play random keys for about a second.

use mapc_vm::cave::{Action, Direction};
use mapc_vm::{Input, Machine, Outcome, Program, Rules, View};

use crate::goal::{Point, Terms};
use crate::play::Play;
use crate::random::Random;
use crate::{Win, platform};

/// At about so many ticks of a run, so many forks leave it.
const STATIONS: usize = 64;
const FORKS: usize = 12;

/// How many places are told of, and the least share of the forks that must die in one.
const PLACES: usize = 3;
const LEAST_SHARE: f64 = 0.002;

/// A place where the player is easily lost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Danger {
    /// Where the run ends. In a dungeon it is a room's `[x, y]`.
    pub at: Point,
    /// What kills there, as [`Machine::cause`] names it. In a dungeon it is `dead end`.
    pub cause: &'static str,
    /// The share of all slips that end so, near there. A dead end is proved, and has 1.
    pub share: f64,
    /// The text of a run that follows a win and then is lost there.
    pub input: String,
}

/// How a game is played at random.
struct Habit {
    /// The ticks of a fork.
    ticks: usize,
    /// The least and the most ticks that a key is held.
    hold: (usize, usize),
    /// Deaths that are this near count as one place.
    radius: f64,
}

const N: Habit = Habit { ticks: 40, hold: (4, 16), radius: 72.0 };
const CAVE: Habit = Habit { ticks: 8, hold: (1, 3), radius: 3.0 };

struct Death<'a> {
    at: Point,
    cause: &'static str,
    /// The part of a win that it follows, and then its own inputs.
    run: (&'a [Input], Vec<Input>),
}

/// The forks of some wins of a cave or an N level.
pub(super) struct Slips<'a> {
    program: &'a Program,
    habit: &'static Habit,
    forks: usize,
    deaths: Vec<Death<'a>>,
}

impl<'a> Slips<'a> {
    pub(super) fn along(program: &'a Program, wins: &[&'a Win], random: &mut Random) -> Slips<'a> {
        let habit = if program.rules() == Rules::Cave { &CAVE } else { &N };
        let mut slips = Slips { program, habit, forks: 0, deaths: Vec::new() };
        for Win { inputs, .. } in wins {
            let mut machine = Machine::new(program);
            let mut fork = machine.clone();
            let step = inputs.len().div_ceil(STATIONS).max(1);
            for (station, part) in inputs.chunks(step).enumerate() {
                for _ in 0..FORKS {
                    fork.clone_from(&machine);
                    slips.slip(&mut fork, &inputs[..station * step], random);
                }
                machine.play(part);
            }
        }
        slips
    }

    fn slip(&mut self, fork: &mut Machine, before: &'a [Input], random: &mut Random) {
        let &Habit { ticks, hold: (least, most), .. } = self.habit;
        let mut inputs = Vec::with_capacity(ticks);
        let (mut held, mut ticks_to_hold) = (Input::None, 0);
        while inputs.len() < ticks && fork.outcome() == Outcome::Running {
            if ticks_to_hold == 0 {
                held = random_input(self.program.rules(), random);
                ticks_to_hold = least + random.below(most - least + 1);
            }
            let input = match (held, platform::look(fork)) {
                (Input::Platform(keys), Some((_, ninja))) => keys.after(ninja.keys).into(),
                _ => held,
            };
            fork.tick(input);
            inputs.push(input);
            ticks_to_hold -= 1;
        }
        self.forks += 1;
        if let (Outcome::Dead, Some(at), Some(cause)) = (fork.outcome(), place(fork), fork.cause())
        {
            self.deaths.push(Death { at, cause, run: (before, inputs) });
        }
    }

    /// The share of the forks that died.
    pub(super) fn deadly_share(&self) -> f64 {
        self.deaths.len() as f64 / self.forks.max(1) as f64
    }

    /// The places where most of them died of one cause, the worst first.
    pub(super) fn dangers(mut self) -> Vec<Danger> {
        let radius = self.habit.radius;
        let are_alike = |one: &Death, other: &Death| {
            let [across, down] = [0, 1].map(|axis| one.at[axis] - other.at[axis]);
            one.cause == other.cause && across * across + down * down <= radius * radius
        };
        let mut dangers = Vec::new();
        for _ in 0..PLACES {
            let crowd = |death| self.deaths.iter().filter(|other| are_alike(death, other)).count();
            let crowds = self.deaths.iter().map(crowd).enumerate();
            let Some((index, crowd)) = crowds.max_by_key(|&(_, crowd)| crowd) else { break };
            let share = crowd as f64 / self.forks as f64;
            let death = self.deaths.remove(index);
            self.deaths.retain(|other| !are_alike(&death, other));
            let run = [death.run.0, &death.run.1].concat();
            let input = written(self.program, &run).filter(|_| share >= LEAST_SHARE);
            let at = death.at.map(f64::round);
            dangers.extend(input.map(|input| Danger { at, cause: death.cause, share, input }));
        }
        dangers
    }
}

/// The text of a run that need not win.
pub(super) fn written(program: &Program, run: &[Input]) -> Option<String> {
    let is_done = |play: &Play| play.machine.ticks() as usize == run.len();
    Some(Win::replay_until(program, &Terms::default(), run, is_done)?.text)
}

fn random_input(rules: Rules, random: &mut Random) -> Input {
    if rules == Rules::Cave {
        let direction = Direction::ALL.get(random.below(5));
        return direction.map_or(Input::None, |&direction| Action::Move(direction).into());
    }
    platform::with_jump(random.pick(&platform::WAYS), random.one_in(2)).into()
}

/// Where the player is, as the source would write it.
fn place(machine: &Machine) -> Option<Point> {
    match machine.view() {
        View::Cave(cave) => Some([cave.player().row as f64, cave.player().column as f64]),
        _ => platform::look(machine).map(|(_, ninja)| [ninja.position.x, ninja.position.y]),
    }
}
