//! The platform strategy.

use mapc_vm::Machine;

use super::search::Search;
use super::{Finding, Strategy};

pub(super) fn strategy(_start: &Machine) -> Box<dyn Strategy> {
    Box::new(Unwritten)
}

struct Unwritten;

impl Strategy for Unwritten {
    fn find(&mut self, _search: &mut Search) -> Finding {
        Finding::Unknown("not searched".into())
    }
}
