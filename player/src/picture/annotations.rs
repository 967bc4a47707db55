//! A review's findings, drawn over the whole of a level.

use mapc_media::report::{Finding, Topic};
use mapc_replay::Tape;
use mapc_vm::{Machine, Rules};

use crate::camera::Placement;
use crate::canvas::{Canvas, Colour, Point};
use crate::games::player;
use crate::text::Style;

/// Routes, rings and numbers. They keep their places when the level under them is changed.
#[derive(Default)]
pub struct Annotations {
    marks: Vec<Mark>,
    /// In level points, the radius of a ring round a thing.
    ring: f32,
}

struct Mark {
    /// Its place in the list of findings, from 1.
    number: usize,
    topic: Topic,
    points: Vec<Point>,
    route: Vec<Point>,
}

impl Annotations {
    /// Shows the `chosen` finding with its route. Without one it shows them all, and only the routes of
    /// the two wins, since more would hide the level.
    pub fn new(fresh: &Machine, findings: &[Finding], chosen: Option<usize>) -> Annotations {
        let shown = findings
            .iter()
            .zip(1..)
            .filter(|(_, number)| chosen.is_none_or(|it| it + 1 == *number));
        let mark = |(Finding { topic, points, run, .. }, number): (&Finding, usize)| {
            let has_route = chosen.is_some() || matches!(topic, Topic::Win | Topic::AllGold);
            let route = run.as_ref().filter(|_| has_route).map(|run| route(fresh, run));
            let points = points.iter().map(|&[x, y]| (x as f32, y as f32)).collect();
            Mark { number, topic: *topic, points, route: route.unwrap_or_default() }
        };
        let ring = match fresh.program().rules() {
            Rules::Platform => 11.0,
            Rules::Cave => 0.7,
            _ => 0.08,
        };
        Annotations { marks: shown.map(mark).collect(), ring }
    }

    /// `placement` is the one with which the level has been drawn.
    pub fn draw(&self, canvas: &mut Canvas, placement: Placement) {
        let radius = (self.ring * placement.scale()).max(5.0);
        // The fastest win comes first, and lies on top.
        for mark in self.marks.iter().rev() {
            let mut route =
                Vec::from_iter(mark.route.iter().map(|&point| placement.to_canvas(point)));
            route.dedup_by(|next, kept| (next.0 - kept.0).abs() + (next.1 - kept.1).abs() < 3.0);
            canvas.line(&route, (radius / 4.0).clamp(2.0, 5.0), colour(mark.topic).faded(0.9));
        }
        for mark in self.marks.iter().rev() {
            for &point in &mark.points {
                let (at, colour) = (placement.to_canvas(point), colour(mark.topic));
                if mark.topic == Topic::Danger {
                    for size in [3.0, 2.0] {
                        canvas.circle(at, size * radius.min(30.0), colour.faded(0.18));
                    }
                }
                canvas.ring(at, radius, 5.0, Colour::WHITE);
                canvas.ring(at, radius, 3.0, colour);
            }
        }
        for mark in &self.marks {
            if let Some(&point) = mark.points.first() {
                draw_number(canvas, mark, placement.to_canvas(point), radius);
            }
        }
    }
}

/// Beside a ring, on the side that has more room.
fn draw_number(canvas: &mut Canvas, mark: &Mark, (x, y): Point, radius: f32) {
    let (width, height) = canvas.size();
    let size = (width / 64.0).clamp(13.0, 26.0);
    let inwards = |at: f32, side: f32| at + (0.7 * (radius + size * 0.7)).copysign(side / 2.0 - at);
    let (x, y) = (inwards(x, width), inwards(y, height));
    canvas.circle((x, y), 0.8 * size + 1.5, Colour::WHITE);
    canvas.circle((x, y), 0.8 * size, colour(mark.topic));
    let style = Style::new(size, Colour::WHITE).centred().bold();
    canvas.text(&mark.number.to_string(), (x, y - size / 2.0), style);
}

/// `report.css` gives the list's numbers the same.
fn colour(topic: Topic) -> Colour {
    Colour::rgb(match topic {
        Topic::Win => 0x1673d6,
        Topic::AllGold => 0xc97a00,
        Topic::Missing => 0xb01fb8,
        Topic::Skippable => 0x00897b,
        Topic::Needed => 0x5c5870,
        Topic::Danger => 0xd92b1e,
    })
}

/// Where the player is after each tick of a run.
fn route(fresh: &Machine, run: &str) -> Vec<Point> {
    let Ok(reading) = Tape::parse(run, fresh, None) else { return Vec::new() };
    let mut machine = fresh.clone();
    let places = reading.tape.inputs(fresh).into_iter().map(|input| {
        machine.tick(input);
        player(&machine)
    });
    std::iter::once(player(fresh)).chain(places).filter(|(x, y)| (x + y).is_finite()).collect()
}
