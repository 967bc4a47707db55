//! The enemies that move. Some ways open only when one of them has been lured off or waited out.

use mapc_vm::platform::{Platform, Vec2};
use mapc_vm::spec::Kind;

use crate::random::mix;

/// The pixels beyond which an enemy is ignored.
const RANGE: f64 = 200.0;

/// Their entities.
pub(super) struct Threats(Vec<usize>);

impl Threats {
    pub(super) fn new(platform: &Platform) -> Threats {
        let moves = |kind: Kind| {
            kind.is_drone() || matches!(kind, Kind::Thwump | Kind::Guard | Kind::Launcher)
        };
        Threats(
            platform
                .objects()
                .filter(|object| moves(object.kind))
                .map(|object| object.entity)
                .collect(),
        )
    }

    /// A key for what the nearest one is doing and where: the nearer it is, the more exactly. It is
    /// 0 if none is in range.
    pub(super) fn key(&self, platform: &Platform, from: Vec2) -> u32 {
        let (mut nearest, mut least) = (None, RANGE * RANGE);
        for object in self.0.iter().filter_map(|&entity| platform.object(entity)) {
            let position = match (object.kind, object.target) {
                (Kind::Launcher, Some(rocket)) => rocket,
                (Kind::Launcher, None) => continue,
                _ => object.position,
            };
            let offset = position - from;
            let square = offset.x * offset.x + offset.y * offset.y;
            if square < least {
                (nearest, least) = (Some((object.entity, object.phase, offset)), square);
            }
        }
        let Some((entity, phase, offset)) = nearest else { return 0 };
        let band = |gap: f64| {
            let size = u64::from(((gap.abs() / 20.0) as u32 + 1).ilog2());
            2 * size + u64::from(size > 0 && gap < 0.0)
        };
        mix((entity as u64) << 24 | (phase as u64) << 16 | band(offset.x) << 8 | band(offset.y))
            as u32
    }
}
