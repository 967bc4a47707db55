//! The listing of a level's code.

use std::fmt::Write;

use mapc_spec::{Op, Place, Program, Real};

/// Lists a level's instructions with their offsets, under a label for each block. A comment after
/// a spawn gives the entity's number, as handlers use it, and its position. The offsets count
/// instructions and not bytes, as the verifier's messages do.
pub fn disassemble(program: &Program) -> String {
    let (rules, entities) = (program.rules(), &program.scene().entities);
    let mut text = format!("; {} {:?} by {:?}\n", rules.name(), program.name(), program.author());
    let mut label = String::new();
    let mut blocks = [0; 2];
    let mut spawned = 0;
    let mut starts_block = true;
    for (offset, op) in program.code().ops.iter().enumerate() {
        let opcode = op.opcode();
        if starts_block {
            let mut numbered = |name: &str, slot: usize| {
                blocks[slot] += 1;
                format!("{name}{}", blocks[slot] - 1)
            };
            label = match opcode.place {
                Place::Paint => "paint".into(),
                Place::Spawn => "spawn".into(),
                Place::Route => numbered("route", 0),
                _ => numbered("handler", 1),
            };
            let _ = writeln!(text, "{label}:");
        }
        starts_block = op.ends_block();

        let describe = |index: usize| {
            let entity = &entities[index];
            format!(
                "#{index} {} at {},{}",
                entity.kind.name(),
                Real::from(entity.x),
                Real::from(entity.y)
            )
        };
        let count = op.spawns() as usize;
        let comment = match (count, op.target()) {
            (0, None) => None,
            (0, Some(target)) => Some(describe(target as usize)),
            (1, _) => Some(describe(spawned)),
            _ => Some(format!("#{spawned} to {}", describe(spawned + count - 1))),
        };
        spawned += count;

        let operands = if *op == Op::Loop { format!(" {label}") } else { op.operands(rules) };
        let instruction = format!("{offset:>6}  {:<8}{operands}", opcode.mnemonic);
        let _ = match comment {
            Some(comment) => writeln!(text, "{instruction:<44} ; {comment}"),
            None => writeln!(text, "{}", instruction.trim_end()),
        };
    }
    text
}
