//! Pictures of a machine.

use std::cell::RefCell;

use mapc_player::{Camera, Canvas, Fonts, Painter};
use mapc_vm::{Machine, Program};
use pyo3::PyResult;

use crate::error::check_count;

const LARGEST_SIDE: usize = 4096;

thread_local! {
    /// The painter of the level last drawn, which has its art ready. It cannot leave its thread.
    static LAST: RefCell<Option<(Program, Painter)>> = const { RefCell::new(None) };
    static FONTS: Fonts = Fonts::default();
}

pub(crate) fn check_size([width, height]: [i64; 2]) -> PyResult<(u32, u32)> {
    let side = |name, pixels| check_count(name, pixels, LARGEST_SIDE).map(|pixels| pixels as u32);
    Ok((side("the width", width)?, side("the height", height)?))
}

pub(crate) fn draw(machine: &Machine, size: Option<(u32, u32)>, is_whole: bool) -> Canvas {
    let program = machine.program();
    LAST.with_borrow_mut(|last| {
        last.take_if(|(last, _)| !std::ptr::eq(last.scene(), program.scene()));
        let (_, painter) = last.get_or_insert_with(|| (program.clone(), Painter::new(program)));
        let (width, height) =
            size.unwrap_or(if is_whole { painter.whole_size() } else { painter.size() });
        let mut canvas = FONTS.with(|fonts| Canvas::with_fonts(width, height, fonts));
        if is_whole {
            painter.draw_whole(&mut canvas, machine, Camera::default());
        } else {
            painter.draw(&mut canvas, machine);
        }
        canvas
    })
}
