//! The bar that shows how far a run has come, and the grid of its inputs that opens above it.

use mapc_vm::Outcome;

use super::editor::Editor;
use crate::action::Action;
use crate::app::stage::{Phase, Stage};
use crate::canvas::{Area, Colour, Point};
use crate::games::readout;
use crate::overlay::{ACCENT, BAD, DIM, GOOD, LINE, Overlay, PANEL, PLAIN, TEXT, contains};
use crate::run::edit::is_down;
use crate::settings::Settings;

const BAR_HEIGHT: f32 = LINE + 12.0;
const MARGIN: f32 = 10.0;

const ROW: f32 = 18.0;
/// The width of a frame: of keys, and of a dungeon's command.
const COLUMNS: (f32, f32) = (12.0, 120.0);
const LABELS: f32 = 56.0;

const TRACK: Colour = Colour::rgb(0x39415a);
const CELL: Colour = Colour::rgb(0x222738);

/// Where things were last drawn, in pixels, for the pointer to find them.
#[derive(Default)]
pub(super) struct Timeline {
    bar: Option<Area>,
    /// Each with its tick, and its row unless it is in the ruler.
    cells: Vec<(Area, usize, Option<usize>)>,
}

/// The height that the open editor takes from the level.
pub(super) fn editor_height(stage: &Stage) -> f32 {
    BAR_HEIGHT + grid_height(stage)
}

fn grid_height(stage: &Stage) -> f32 {
    stage.run.game.controls().len().max(1) as f32 * ROW + 2.0 * LINE + 10.0
}

impl Timeline {
    pub(super) fn is_on_bar(&self, pixel: Point) -> bool {
        self.bar.is_some_and(|bar| contains(bar, pixel))
    }

    /// The tick of a run of some length that lies at a pixel's `x`.
    pub(super) fn tick_at(&self, x: f32, length: usize) -> Option<usize> {
        let (left, _, width, _) = self.bar?;
        Some((f64::from((x - left) / width).clamp(0.0, 1.0) * length as f64).round() as usize)
    }

    pub(super) fn cell_at(&self, pixel: Point) -> Option<(usize, Option<usize>)> {
        self.cells.iter().find(|cell| contains(cell.0, pixel)).map(|&(_, tick, row)| (tick, row))
    }

    /// Without `keys`, the user has only a finger.
    pub(super) fn draw_bar(
        &mut self,
        overlay: &mut Overlay,
        stage: &Stage,
        keys: Option<&Settings>,
        is_editing: bool,
    ) {
        let (run, top, width) =
            (&stage.run, overlay.band(BAR_HEIGHT), overlay.width - 2.0 * MARGIN);
        self.bar = Some(overlay.pixels((MARGIN, top, width, BAR_HEIGHT)));
        let x = |tick: usize| MARGIN + width * tick as f32 / run.len().max(1) as f32;
        let canvas = &mut *overlay.canvas;
        canvas.rect((MARGIN, top + 5.0, width, 4.0), TRACK);
        canvas.rect((MARGIN, top + 5.0, x(run.position()) - MARGIN, 4.0), ACCENT);
        for split in run.history().splits() {
            canvas.rect((x(split.tick) - 1.0, top + 2.0, 2.0, 10.0), GOOD);
        }
        canvas.circle((x(run.position()), top + 7.0), 5.5, TEXT);

        let key = |action| keys.map(|keys| keys.label(action)).unwrap_or_default();
        let (go, rewind, edit) = (key(Action::Continue), key(Action::Rewind), key(Action::Edit));
        let (state, hint) = match stage.phase {
            _ if is_editing => {
                ("Editing".into(), format!("{go} play · {} undo · {edit} close", key(Action::Undo)))
            }
            _ if !stage.is_replaying() => {
                ("Your turn".into(), format!("{rewind} rewind · {edit} edit"))
            }
            _ if stage.is_over() => ("End".into(), format!("{rewind} rewind · {edit} edit")),
            Phase::Paused => (
                "Paused".into(),
                format!("{go} play · {} take over · {edit} edit", key(Action::TakeOver)),
            ),
            _ => (
                format!("Replay ×{}", stage.speed()),
                format!("{go} pause · {} {} speed", key(Action::Up), key(Action::Down)),
            ),
        };
        let state = format!("{state}  {}/{}", run.position(), run.len());
        let used = canvas.text(&state, (MARGIN, top + 14.0), PLAIN);
        let hint = match keys {
            Some(_) => format!("{hint} · {} keys", key(Action::Help)),
            None => "drag to seek".into(),
        };
        let style = PLAIN.coloured(DIM).right().within(width - used - 16.0);
        canvas.text(&hint, (MARGIN + width, top + 14.0), style);
    }

    /// A column for each frame and a row for each control, with the next frame in the middle.
    pub(super) fn draw_grid(&mut self, overlay: &mut Overlay, stage: &Stage, editor: &Editor) {
        let (run, top) = (&stage.run, overlay.band(grid_height(stage)));
        draw_verdict(overlay, stage, editor, top + 5.0);
        let (controls, ruler) = (run.game.controls(), top + LINE + 6.0);
        let column = if controls.is_empty() { COLUMNS.1 } else { COLUMNS.0 };
        let count = (((overlay.width - LABELS - MARGIN) / column) as usize).max(1);
        let first = run.position().saturating_sub(count / 2);
        let row_top = |row: usize| ruler + LINE + row as f32 * ROW;
        for (row, control) in controls.iter().enumerate() {
            overlay.canvas.text(control.name(), (MARGIN, row_top(row)), PLAIN.coloured(DIM));
        }
        for tick in (first..first + count).take_while(|&tick| tick <= run.tape().len()) {
            let left = LABELS + (tick - first) as f32 * column;
            self.cells.push((overlay.pixels((left, ruler, column, LINE)), tick, None));
            if controls.is_empty() || tick % 10 == 0 {
                overlay.canvas.rect((left, ruler + 2.0, 1.0, LINE - 4.0), DIM);
                overlay.canvas.text(&tick.to_string(), (left + 3.0, ruler), PLAIN.coloured(DIM));
            }
            // Frames after the end of the run are kept, in case another change brings them back.
            let strength = if tick < run.len() { 1.0 } else { 0.3 };
            for row in 0..controls.len().max(1) {
                let area = (left, row_top(row), column - 1.0, ROW - 1.0);
                self.cells.push((overlay.pixels((left, area.1, column, ROW)), tick, Some(row)));
                let is_lit = |&control| is_down(run.tape().input(tick, run.fresh()), control);
                let colour = if controls.get(row).is_some_and(is_lit) { ACCENT } else { CELL };
                overlay.canvas.rect(area, colour.faded(strength));
                let typed = editor.typing.as_ref().filter(|_| tick == run.position());
                let command =
                    typed.map_or(run.tape().command(tick).into(), |line| format!("{line}▏"));
                overlay.canvas.text(&command, (left + 4.0, area.1), PLAIN.within(column - 8.0));
            }
        }
        let left = LABELS + (run.position() - first) as f32 * column;
        let height = controls.len().max(1) as f32 * ROW;
        overlay.canvas.rect((left, row_top(0), column - 1.0, height - 1.0), TEXT.faded(0.15));
        let cursor = (left - 2.0, row_top(editor.row) - 2.0, column + 3.0, ROW + 3.0);
        overlay.canvas.frame(cursor, 3.0, PANEL);
        overlay.canvas.frame(cursor, 2.0, TEXT);
    }
}

/// What the run now comes to, and what it came to before.
fn draw_verdict(overlay: &mut Overlay, stage: &Stage, editor: &Editor, top: f32) {
    let end = stage.run.known_end();
    let colour = match end.map(|end| end.outcome()) {
        Some(Outcome::Won) => GOOD,
        Some(Outcome::Running) | None => TEXT,
        Some(_) => BAD,
    };
    let verdict = end.map_or("working it out…".into(), readout::result);
    let used = overlay.canvas.text(&verdict, (MARGIN, top), PLAIN.coloured(colour).bold());
    let was = editor.original.as_ref().map_or(String::new(), |original| format!("was {original}"));
    let style = PLAIN.coloured(DIM).right().within(overlay.width - used - 2.0 * MARGIN - 16.0);
    overlay.canvas.text(&was, (overlay.width - MARGIN, top), style);
}
