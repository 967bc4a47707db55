//! The platform rules.

use std::hash::Hasher;

use mapc_spec::Program;

use crate::machine::Laws;
use crate::{Input, Outcome};

/// One tick's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keys;

/// The state.
#[derive(Clone, Debug)]
pub struct Platform(Program);

impl Laws for Platform {
    fn new(program: &Program) -> Self {
        Platform(program.clone())
    }
    fn program(&self) -> &Program {
        &self.0
    }
    fn tick(&mut self, _: Input) {}
    fn outcome(&self) -> Outcome {
        Outcome::Running
    }
    fn ticks(&self) -> u32 {
        0
    }
    fn score(&self) -> u32 {
        0
    }
    fn legal_inputs(&self, _: &mut Vec<Input>) {}
    fn hash_state(&self, _: &mut impl Hasher) {}
}
