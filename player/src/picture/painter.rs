//! Drawing single states of one level.

use mapc_vm::{Machine, Program};

use crate::camera::{Camera, Detail, Extent, Placement};
use crate::canvas::{Canvas, Colour, Point};
use crate::games::{self, Context, Frame, Game};

/// Draws any state of one level, on a canvas of any size. It keeps the level's decoded images,
/// so that later pictures are quicker than the first.
pub struct Painter {
    game: Box<dyn Game>,
    extent: Extent,
}

impl Painter {
    /// A painter for the machines that play `program`.
    pub fn new(program: &Program) -> Painter {
        let fresh = Machine::new(program);
        let game = games::start(&fresh, Context::default());
        Painter { extent: game.extent(&fresh), game }
    }

    /// The game's own size, in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.game.size()
    }

    /// Draws what a player sees.
    pub fn draw(&mut self, canvas: &mut Canvas, machine: &Machine) {
        canvas.clear(Colour::BLACK);
        self.game.draw(canvas, &Frame::still(machine));
    }

    /// Draws the level with no words or numbers, for a list.
    pub fn draw_thumbnail(&mut self, canvas: &mut Canvas, machine: &Machine) {
        canvas.clear(Colour::BLACK);
        self.game.draw_thumbnail(canvas, machine);
    }

    /// A good size for [`Painter::draw_whole`].
    pub fn whole_size(&self) -> (u32, u32) {
        self.extent.size()
    }

    /// Draws what an author wants to see: a cave's numbered cells, an N level with its paths, areas
    /// and wiring, or a dungeon's map.
    pub fn draw_whole(&mut self, canvas: &mut Canvas, machine: &Machine, camera: Camera) {
        canvas.clear(Colour::BLACK);
        let placement = self.placement(canvas.size(), camera);
        self.game.draw_whole(canvas, &Frame::still(machine), placement);
    }

    /// The same for the level points between two corners, the lesser first, which fill the canvas's
    /// width. Without `notes`, it has no grid, paths, areas, wiring or words. It tells where it has put the level.
    pub fn draw_area(
        &mut self,
        canvas: &mut Canvas,
        machine: &Machine,
        corners: [Point; 2],
        notes: bool,
    ) -> Placement {
        canvas.clear(Colour::BLACK);
        let detail = if notes { Detail::Notes } else { Detail::Bare };
        let placement = self.extent.cover(canvas.size(), corners, detail);
        self.game.draw_whole(canvas, &Frame::still(machine), placement);
        placement
    }

    /// Where [`Painter::draw_whole`] puts the level on a canvas of this size.
    pub fn placement(&self, (width, height): (f32, f32), camera: Camera) -> Placement {
        self.extent.place((0.0, 0.0, width, height), camera)
    }

    /// A level point as the source writes it, and then a line for each thing that is there.
    pub fn describe(&self, machine: &Machine, point: Point) -> Vec<String> {
        self.game.describe(machine, point)
    }
}
