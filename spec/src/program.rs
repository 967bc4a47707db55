//! The verifier, and the type that proves that it has run.

use std::ops::Range;
use std::sync::Arc;

use crate::error::{Fault, ensure, within};
use crate::tile::CaveTile;
use crate::{Code, Error, Event, Kind, Op, Place, Rules, Scene, Value, limits, setup};

/// A verified level. Only [`Pack::level`](crate::Pack::level) makes one, so a machine cannot be
/// handed code that has not been checked. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Program(Arc<Verified>);

#[derive(Debug)]
struct Verified {
    code: Code,
    scene: Scene,
    routes: Vec<Range<usize>>,
    handlers: Vec<Range<usize>>,
}

impl Program {
    /// The rules that it plays by.
    pub fn rules(&self) -> Rules {
        self.0.code.rules
    }

    /// The level's name. Like all text from a level, it may hold control characters.
    pub fn name(&self) -> &str {
        &self.0.code.name
    }

    /// The level's author.
    pub fn author(&self) -> &str {
        &self.0.code.author
    }

    /// All its instructions.
    pub fn code(&self) -> &Code {
        &self.0.code
    }

    /// What its setup code builds.
    pub fn scene(&self) -> &Scene {
        &self.0.scene
    }

    /// The instructions of a route, the last of which ends it. Empty if there is no such route.
    pub fn route(&self, index: u32) -> &[Op] {
        self.0.block(&self.0.routes, Some(index))
    }

    /// The instructions of a handler, `return` included. Empty if there is no such handler.
    pub fn handler(&self, index: u32) -> &[Op] {
        self.0.block(&self.0.handlers, Some(index))
    }

    /// `code` comes from the decoder, which has seen to it that each instruction is in its place,
    /// that each block ends, and that every route and handler named is there.
    pub(crate) fn verify(code: Code) -> Result<Program, Error> {
        let (scene, setup_length) = setup::run(&code)?;
        let mut level = Verified { code, scene, routes: Vec::new(), handlers: Vec::new() };
        let mut start = setup_length;
        for (offset, op) in level.code.ops.iter().enumerate().skip(setup_length) {
            check_op(op, offset == start, &level.scene).map_err(|fault| fault.at(offset))?;
            if op.ends_block() {
                let is_route = op.opcode().place == Place::Route;
                let blocks = if is_route { &mut level.routes } else { &mut level.handlers };
                blocks.push(start..offset + 1);
                start = offset + 1;
            }
        }
        let whole = check_scene(&level.scene).and_then(|()| level.check_weight(setup_length));
        whole.map_err(|fault| fault.at(setup_length - 1))?;
        Ok(Program(Arc::new(level)))
    }
}

impl Verified {
    fn block(&self, blocks: &[Range<usize>], index: Option<u32>) -> &[Op] {
        let range = index.and_then(|index| blocks.get(index as usize));
        range.map_or(&[], |range| &self.code.ops[range.clone()])
    }

    /// Holds the level to the limits as if nothing in it were shared.
    fn check_weight(&self, setup_length: usize) -> Result<(), Fault> {
        let used = self.scene.entities.iter().flat_map(|entity| {
            let handlers = [Event::Fire, Event::Release].map(|event| entity.handler(event));
            let handlers = handlers.into_iter().flat_map(|index| self.block(&self.handlers, index));
            self.block(&self.routes, entity.route).iter().chain(handlers)
        });
        let (mut instructions, mut text) = (0, self.code.name.len() + self.code.author.len());
        let mut weigh = |op: &Op| {
            let (items, bytes) = op.weight();
            instructions += 1 + items;
            text = text.saturating_add(bytes);
            within(&limits::INSTRUCTIONS, instructions)?;
            within(&limits::TEXT_BYTES, text)
        };
        self.code.ops[..setup_length].iter().try_for_each(&mut weigh)?;
        if self.code.ops.len() > setup_length {
            used.into_iter().try_for_each(weigh)?;
        }
        Ok(())
    }
}

impl Op {
    /// The list items and the bytes of text in its operands, which the limits count.
    pub fn weight(&self) -> (usize, usize) {
        match self {
            Op::Say { text } => (0, text.len()),
            Op::Set { to: (_, value) } | Op::Define { to: (_, value), .. } => match value {
                Value::Number(_) => (0, 0),
                Value::Numbers(numbers) => (numbers.len(), 0),
                Value::Text(text) => (0, text.len()),
                Value::Texts(texts) => {
                    (texts.len(), texts.iter().fold(0, |sum, text| text.len().saturating_add(sum)))
                }
                Value::Picture(picture) => (0, picture.address.len()),
            },
            _ => (0, 0),
        }
    }
}

fn check_op(op: &Op, starts_block: bool, scene: &Scene) -> Result<(), Fault> {
    let target = op.target().map(|index| scene.entities.get(index as usize));
    let target = target.map(|entity| entity.ok_or(Fault::Invalid("no such entity"))).transpose()?;
    let rules = match op {
        Op::Return => scene.rules,
        Op::Open { .. } | Op::Say { .. } | Op::Win => Rules::Dungeon,
        _ => Rules::Platform,
    };
    ensure(rules == scene.rules, "this instruction belongs to other rules")?;
    match *op {
        Op::Loop => ensure(!starts_block, "this loop never yields"),
        Op::Patrol { rule } => ensure(rule <= 5, "unknown rule"),
        Op::Open { .. } => {
            ensure(target.is_some_and(|side| side.kind == Kind::Side), "only a side opens")
        }
        _ => Ok(()),
    }
}

fn check_scene(scene: &Scene) -> Result<(), Fault> {
    if scene.rules == Rules::Cave {
        let count = |tile: CaveTile| scene.tiles.iter().filter(|&&own| own == tile as u8).count();
        ensure(count(CaveTile::Player) == 1, "a cave needs exactly one player")?;
        ensure(count(CaveTile::Exit) == 1, "a cave needs exactly one exit")?;
    }
    Ok(())
}
