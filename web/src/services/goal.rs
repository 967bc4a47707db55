//! A goal that is put together by pointing at a level's picture.

use mapc_solver::{Goal, Item, Point, Reach, in_picture, items, written};
use mapc_vm::Rules;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::machine_of;
use crate::Result;
use crate::studio::to_js;

/// The goal, and the level that it is for.
#[wasm_bindgen]
#[derive(Default)]
pub struct GoalPicker {
    goal: Goal,
    items: Vec<Item>,
    is_cave: bool,
}

/// A ring on the picture.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GoalMark {
    /// In the picture's units, as is the radius.
    at: Point,
    radius: f64,
    demand: Demand,
    /// Such as "the gold at 100,540".
    label: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Demand {
    Free,
    Touch,
    Avoid,
    Reach,
}

#[wasm_bindgen]
impl GoalPicker {
    /// It asks for any win.
    #[wasm_bindgen(constructor)]
    pub fn new() -> GoalPicker {
        GoalPicker::default()
    }

    /// Takes the level as it is now, and forgets the things that it no longer has.
    #[wasm_bindgen(js_name = setLevel)]
    pub fn set_level(&mut self, pack: &[u8]) -> Result {
        let fresh = machine_of(pack, 0)?;
        (self.items, self.is_cave) =
            (items(fresh.program()), fresh.program().rules() == Rules::Cave);
        for points in [&mut self.goal.touch, &mut self.goal.avoid] {
            points.retain(|point| self.items.iter().any(|item| item.at == *point));
        }
        if self.goal.check(fresh.program()).is_err() {
            self.goal.reach = None;
        }
        Ok(())
    }

    /// Asks for any win again.
    pub fn clear(&mut self) {
        self.goal = Goal::default();
    }

    /// Whether it asks for every piece of gold, or every gem.
    #[wasm_bindgen(getter, js_name = allGold)]
    pub fn all_gold(&self) -> bool {
        self.goal.all_gold
    }

    /// No gold can then be avoided.
    #[wasm_bindgen(setter, js_name = allGold)]
    pub fn set_all_gold(&mut self, is_asked: bool) {
        self.goal.all_gold = is_asked;
        let gold = self.items.iter().filter(|item| is_asked && item.kind.is_gold());
        let gold: Vec<Point> = gold.map(|item| item.at).collect();
        self.goal.avoid.retain(|point| !gold.contains(point));
    }

    /// A press on a thing asks to touch it, then to avoid it, and then neither. A press anywhere else asks
    /// to end there, or takes that back. It may miss a thing by `slack`.
    pub fn press(&mut self, x: f64, y: f64, slack: f64) {
        let distance = |at: Point| {
            let [shown_x, shown_y] = self.in_picture(at);
            (shown_x - x).hypot(shown_y - y)
        };
        let near = self.items.iter().filter(|item| distance(item.at) <= self.radius().max(slack));
        if let Some(&item) =
            near.min_by(|one, other| distance(one.at).total_cmp(&distance(other.at)))
        {
            self.turn(item);
        } else if self.goal.reach.is_some_and(|reach| distance(reach.at) <= 2.0 * self.radius()) {
            self.goal.reach = None;
        } else {
            let at = if self.is_cave { [y.floor(), x.floor()] } else { [x.round(), y.round()] };
            self.goal.reach = Some(Reach { at, radius: None });
        }
    }

    /// A ring for each thing that can be pointed at, and for the place to reach.
    #[wasm_bindgen(unchecked_return_type = "T.GoalMark[]")]
    pub fn marks(&self) -> JsValue {
        let mark =
            |at, radius, demand, label| GoalMark { at: self.in_picture(at), radius, demand, label };
        let of_item =
            |item: &Item| mark(item.at, self.radius(), self.demand(item), item.to_string());
        let radius = if self.is_cave { self.radius() } else { 2.0 * self.radius() };
        let reach = self.goal.reach.map(|it| mark(it.at, radius, Demand::Reach, "the end".into()));
        to_js(&Vec::from_iter(self.items.iter().map(of_item).chain(reach)))
    }

    /// The goal in words, or none if it asks for any win.
    pub fn words(&self) -> String {
        let Goal { all_gold, touch, avoid, reach, .. } = &self.goal;
        let list = |verb: &str, points: &[Point]| {
            let mut points = Vec::from_iter(points.iter().copied().map(written));
            points.sort();
            (!points.is_empty()).then(|| format!("{verb} {}", points.join(" and ")))
        };
        let gold = all_gold.then(|| if self.is_cave { "every gem" } else { "all the gold" }.into());
        let reach = list("reach", &Vec::from_iter(reach.map(|reach| reach.at)));
        let parts = [gold, list("touch", touch), list("avoid", avoid), reach];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }

    /// The goal as a `Question` takes it.
    pub fn json(&self) -> String {
        mapc_media::json(&self.goal)
    }
}

impl GoalPicker {
    fn in_picture(&self, point: Point) -> Point {
        in_picture(point, if self.is_cave { Rules::Cave } else { Rules::Platform })
    }

    /// That of a thing's ring.
    fn radius(&self) -> f64 {
        if self.is_cave { 0.5 } else { 6.0 }
    }

    fn demand(&self, item: &Item) -> Demand {
        match () {
            _ if self.goal.avoid.contains(&item.at) => Demand::Avoid,
            _ if self.goal.touch.contains(&item.at) => Demand::Touch,
            _ if self.goal.all_gold && item.kind.is_gold() => Demand::Touch,
            _ => Demand::Free,
        }
    }

    fn turn(&mut self, item: Item) {
        if self.goal.all_gold && item.kind.is_gold() {
            // "All but this one" is every other piece by name.
            let gold = self.items.iter().filter(|item| item.kind.is_gold()).map(|item| item.at);
            let unnamed: Vec<Point> = gold.filter(|at| !self.goal.touch.contains(at)).collect();
            self.goal.touch.extend(unnamed);
            self.goal.all_gold = false;
        }
        let demand = self.demand(&item);
        self.goal.touch.retain(|at| *at != item.at);
        self.goal.avoid.retain(|at| *at != item.at);
        match demand {
            Demand::Free => self.goal.touch.push(item.at),
            Demand::Touch => self.goal.avoid.push(item.at),
            _ => {}
        }
    }
}
