//! Every public item of release 0f04e33, with its type. That this compiles is the test.

#![allow(dead_code, unused_imports, clippy::all)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

macro_rules! implements {
    ($type:ty: $($traits:tt)*) => {
        const _: fn() = || {
            fn check<T: $($traits)*>() {}
            check::<$type>();
        };
    };
}

/// Without `..`, programs may build the struct themselves, so it cannot gain a field.
macro_rules! fields {
    ($($name:ident)::+ { $($field:ident: $type:ty),* }) => {
        const _: fn($($name)::+) = |$($name)::+ { $($field),* }| { $(let _: $type = $field;)* };
    };
    ($($name:ident)::+ { $($field:ident: $type:ty,)* .. }) => {
        const _: fn($($name)::+) = |$($name)::+ { $($field,)* .. }| { $(let _: $type = $field;)* };
    };
}

use mapc::Span as _;
use mapc_spec::Fields as _;
use mapc_spec::dungeon::Names as _;
use mapc_vm::Error as _;
use mapc_vm::Pack as _;
use mapc_vm::Program as _;
use mapc_vm::Rules as _;
use mapc_vm::cave::CaveTile as _;
use mapc_vm::dungeon::Direction as _;
use mapc_vm::dungeon::Goal as _;
use mapc_vm::dungeon::Language as _;
use mapc_vm::dungeon::Lock as _;
use mapc_vm::dungeon::Message as _;
use mapc_vm::dungeon::Names as _;
use mapc_vm::dungeon::Phrasebook as _;
use mapc_vm::dungeon::Plan as _;
use mapc_vm::dungeon::Request as _;
use mapc_vm::dungeon::Riddle as _;
use mapc_vm::dungeon::Room as _;
use mapc_vm::dungeon::Side as _;
use mapc_vm::dungeon::State as _;
use mapc_vm::dungeon::Typed as _;
use mapc_vm::dungeon::Verb as _;
use mapc_vm::dungeon::Wording as _;

#[rustfmt::skip]
mod of_mapc_spec {
    use super::*;

    implements!(mapc_spec::dungeon::Direction: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::dungeon::Direction) = |it| { use mapc_spec::dungeon::Direction::*; match it { North | East | South | West => {} } };
    const _: () = { let _ = mapc_spec::dungeon::Direction::ALL; };
    fn dungeon_direction_turned(a: mapc_spec::dungeon::Direction, b: usize) -> mapc_spec::dungeon::Direction { mapc_spec::dungeon::Direction::turned(a, b) }
    fn dungeon_direction_step(a: mapc_spec::dungeon::Direction) -> (i32, i32) { mapc_spec::dungeon::Direction::step(a) }
    implements!(mapc_spec::dungeon::Lock: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::dungeon::Lock) = |it| { use mapc_spec::dungeon::Lock::*; match it { Open | Locked | Wall => {} } };
    implements!(mapc_spec::dungeon::Room: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Display);
    fields!(mapc_spec::dungeon::Room { x: i32, y: i32 });
    const _: () = { let _ = mapc_spec::dungeon::Room::FARTHEST; };
    fn dungeon_room_side(a: mapc_spec::dungeon::Room, b: mapc_spec::dungeon::Direction) -> mapc_spec::dungeon::Side { mapc_spec::dungeon::Room::side(a, b) }
    implements!(mapc_spec::dungeon::Side: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Display);
    fields!(mapc_spec::dungeon::Side { room: mapc_spec::dungeon::Room, direction: mapc_spec::dungeon::Direction });
    fn dungeon_side_beyond(a: mapc_spec::dungeon::Side) -> Option<mapc_spec::dungeon::Room> { mapc_spec::dungeon::Side::beyond(a) }
    fn dungeon_side_way_back(a: mapc_spec::dungeon::Side) -> Option<mapc_spec::dungeon::Side> { mapc_spec::dungeon::Side::way_back(a) }
    implements!(mapc_spec::dungeon::Language: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq);
    const _: fn(mapc_spec::dungeon::Language) = |it| { use mapc_spec::dungeon::Language::*; match it { English | Spanish | French | Portuguese => {} _ => {} } };
    const _: () = { let _ = mapc_spec::dungeon::Language::ALL; };
    fn dungeon_language_code(a: mapc_spec::dungeon::Language) -> &'static str { mapc_spec::dungeon::Language::code(a) }
    fn dungeon_language_from_code(a: &'static str) -> Option<mapc_spec::dungeon::Language> { mapc_spec::dungeon::Language::from_code(a) }
    implements!(mapc_spec::dungeon::Message: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::dungeon::Message) = |it| { use mapc_spec::dungeon::Message::*; match it { Welcome | Look | North | East | South | West | Floor | FloorEmpty | AheadOpen | AheadBlocked | Moved | Blocked | Backpack | BackpackEmpty | Picked | NotHere | Dropped | NotCarried | Opened | AlreadyOpen | NoUse | WhichItem | Unknown | NothingTyped | Won | Suggestion | And | Help | HelpForward | HelpLeft | HelpRight | HelpPick | HelpDrop | HelpUse | HelpBackpack | HelpLook | HelpHelp | HelpSave | HelpReset | HelpQuit | Saved | Restarted | NotWritten | FileChanged | NoFile | OlderSave | TitleBackpack | TitleMap => {} _ => {} } };
    const _: () = { let _ = mapc_spec::dungeon::Message::ALL; };
    fn dungeon_message_name(a: mapc_spec::dungeon::Message) -> &'static str { mapc_spec::dungeon::Message::name(a) }
    fn dungeon_message_blanks(a: mapc_spec::dungeon::Message) -> &'static [&'static str] { mapc_spec::dungeon::Message::blanks(a) }
    fn dungeon_message_text(a: mapc_spec::dungeon::Message, b: mapc_spec::dungeon::Language) -> &'static str { mapc_spec::dungeon::Message::text(a, b) }
    fn dungeon_message_from_name(a: &'static str) -> Option<mapc_spec::dungeon::Message> { mapc_spec::dungeon::Message::from_name(a) }
    implements!(mapc_spec::dungeon::Verb: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::dungeon::Verb) = |it| { use mapc_spec::dungeon::Verb::*; match it { Forward | Left | Right | Pick | Drop | Use | Backpack | Look | Help => {} _ => {} } };
    const _: () = { let _ = mapc_spec::dungeon::Verb::ALL; };
    fn dungeon_verb_letter(a: mapc_spec::dungeon::Verb) -> Option<&'static str> { mapc_spec::dungeon::Verb::letter(a) }
    fn dungeon_verb_words(a: mapc_spec::dungeon::Verb, b: mapc_spec::dungeon::Language) -> impl Iterator<Item = &'static str> { mapc_spec::dungeon::Verb::words(a, b) }
    fn dungeon_verb_help(a: mapc_spec::dungeon::Verb) -> mapc_spec::dungeon::Message { mapc_spec::dungeon::Verb::help(a) }
    fn dungeon_verb_from_letter(a: &'static str) -> Option<mapc_spec::dungeon::Verb> { mapc_spec::dungeon::Verb::from_letter(a) }
    fn dungeon_verb_takes_item(a: mapc_spec::dungeon::Verb) -> bool { mapc_spec::dungeon::Verb::takes_item(a) }
    implements!(mapc_spec::dungeon::Phrasebook: Send + Sync + Clone + Debug);
    fn dungeon_phrasebook_new(a: &'static mapc_spec::dungeon::Wording, b: Option<mapc_spec::dungeon::Language>) -> mapc_spec::dungeon::Phrasebook { mapc_spec::dungeon::Phrasebook::new(a, b) }
    fn dungeon_phrasebook_language(a: &'static mapc_spec::dungeon::Phrasebook) -> mapc_spec::dungeon::Language { mapc_spec::dungeon::Phrasebook::language(a) }
    fn dungeon_phrasebook_read(a: &'static mapc_spec::dungeon::Phrasebook, b: &'static str) -> mapc_spec::dungeon::Typed { mapc_spec::dungeon::Phrasebook::read(a, b) }
    fn dungeon_phrasebook_say(a: &'static mapc_spec::dungeon::Phrasebook, b: mapc_spec::dungeon::Message, c: &'static [&'static str]) -> String { mapc_spec::dungeon::Phrasebook::say(a, b, c) }
    fn dungeon_phrasebook_matches(a: &'static mapc_spec::dungeon::Phrasebook, b: mapc_spec::dungeon::Message, c: mapc_spec::dungeon::Message) -> bool { mapc_spec::dungeon::Phrasebook::matches(a, b, c) }
    fn dungeon_phrasebook_help(a: &'static mapc_spec::dungeon::Phrasebook) -> Vec<String> { mapc_spec::dungeon::Phrasebook::help(a) }
    implements!(mapc_spec::dungeon::Request: Send + Sync + Clone + Copy + Debug + PartialEq + Eq);
    const _: fn(mapc_spec::dungeon::Request) = |it| { use mapc_spec::dungeon::Request::*; match it { Save | Reset | Quit => {} _ => {} } };
    implements!(mapc_spec::dungeon::Typed: Send + Sync + Clone + Debug + PartialEq + Eq);
    const _: fn(mapc_spec::dungeon::Typed) = |it| { use mapc_spec::dungeon::Typed::*; match it { Blank | Request(_) | Command(_, _) | Unknown(_) => {} _ => {} } };
    fn dungeon_typed_plain(a: &'static mapc_spec::dungeon::Typed) -> Option<String> { mapc_spec::dungeon::Typed::plain(a) }
    implements!(mapc_spec::dungeon::Wording: Send + Sync + Clone + Debug + Default + PartialEq + Eq);
    fields!(mapc_spec::dungeon::Wording { language: mapc_spec::dungeon::Language, messages: std::collections::BTreeMap<mapc_spec::dungeon::Message, std::sync::Arc<str>>, words: Vec<(mapc_spec::dungeon::Verb, std::sync::Arc<str>)>, .. });
    implements!(mapc_spec::dungeon::Goal: Send + Sync + Clone + Debug);
    fields!(mapc_spec::dungeon::Goal { room: mapc_spec::dungeon::Room, item: std::sync::Arc<str>, handler: Option<u32>, .. });
    implements!(mapc_spec::dungeon::Plan: Send + Sync + Clone + Debug + Default);
    fields!(mapc_spec::dungeon::Plan { start: mapc_spec::dungeon::State, riddles: std::collections::BTreeMap<mapc_spec::dungeon::Side, mapc_spec::dungeon::Riddle>, goal: Option<mapc_spec::dungeon::Goal>, wording: mapc_spec::dungeon::Wording, .. });
    fn dungeon_plan_of(a: &'static mapc_spec::Scene) -> mapc_spec::dungeon::Plan { mapc_spec::dungeon::Plan::of(a) }
    implements!(mapc_spec::dungeon::Riddle: Send + Sync + Clone + Debug);
    fields!(mapc_spec::dungeon::Riddle { entity: u32, key: std::sync::Arc<str>, open_text: std::sync::Arc<str>, closed_text: std::sync::Arc<str>, handler: Option<u32>, .. });
    implements!(mapc_spec::dungeon::State: Send + Sync + Clone + Debug + Default + PartialEq + Eq);
    fields!(mapc_spec::dungeon::State { room: mapc_spec::dungeon::Room, facing: mapc_spec::dungeon::Direction, backpack: Vec<std::sync::Arc<str>>, items: Vec<(mapc_spec::dungeon::Room, std::sync::Arc<str>)>, doors: std::collections::BTreeMap<mapc_spec::dungeon::Side, mapc_spec::dungeon::Lock>, .. });
    implements!(mapc_spec::limits::Limit: Send + Sync + Clone + Copy + Debug + PartialEq + Eq);
    fields!(mapc_spec::limits::Limit { max: usize, what: &'static str });
    fn limits_limit_check(a: mapc_spec::limits::Limit, b: usize) -> Result<(), mapc_spec::Error> { mapc_spec::limits::Limit::check(a, b) }
    const _: fn() -> mapc_spec::limits::Limit = || mapc_spec::limits::PACK_BYTES;
    const _: fn() -> mapc_spec::limits::Limit = || mapc_spec::limits::LEVELS;
    const _: fn() -> mapc_spec::limits::Limit = || mapc_spec::limits::IMAGES;
    const _: fn() -> mapc_spec::limits::Limit = || mapc_spec::limits::ENTITIES;
    const _: fn() -> mapc_spec::limits::Limit = || mapc_spec::limits::INSTRUCTIONS;
    const _: fn() -> mapc_spec::limits::Limit = || mapc_spec::limits::TEXT_BYTES;
    const _: fn() -> mapc_spec::limits::Limit = || mapc_spec::limits::IMAGE_SIDE;
    implements!(mapc_spec::tile::CaveTile: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::tile::CaveTile) = |it| { use mapc_spec::tile::CaveTile::*; match it { Grass | Steel | Empty | Boulder | Emerald | Sapphire | Brick | Flintstone | Wood | Player | Exit | PeperonUp | PeperonRight | PeperonDown | PeperonLeft | TomatoUp | TomatoRight | TomatoDown | TomatoLeft | RedKey | BlueKey | GreenKey | YellowKey | RedDoor | BlueDoor | GreenDoor | YellowDoor | Explosion => {} _ => {} } };
    const _: () = { let _ = mapc_spec::tile::CaveTile::ALL; };
    fn tile_cave_tile_name(a: mapc_spec::tile::CaveTile) -> &'static str { mapc_spec::tile::CaveTile::name(a) }
    fn tile_cave_tile_symbol(a: mapc_spec::tile::CaveTile) -> char { mapc_spec::tile::CaveTile::symbol(a) }
    fn tile_cave_tile_from_number(a: u8) -> Option<mapc_spec::tile::CaveTile> { mapc_spec::tile::CaveTile::from_number(a) }
    implements!(mapc_spec::tile::Shape: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: () = { let _ = mapc_spec::tile::Shape::EMPTY; };
    const _: () = { let _ = mapc_spec::tile::Shape::FULL; };
    const _: () = { let _ = mapc_spec::tile::Shape::ODD; };
    fn tile_shape_from_symbol(a: char) -> mapc_spec::tile::Shape { mapc_spec::tile::Shape::from_symbol(a) }
    fn tile_shape_symbol(a: mapc_spec::tile::Shape) -> char { mapc_spec::tile::Shape::symbol(a) }
    fn tile_shape_family(a: mapc_spec::tile::Shape) -> mapc_spec::tile::Family { mapc_spec::tile::Shape::family(a) }
    fn tile_shape_signs(a: mapc_spec::tile::Shape) -> (i8, i8) { mapc_spec::tile::Shape::signs(a) }
    implements!(mapc_spec::tile::Family: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_spec::tile::Family) = |it| { use mapc_spec::tile::Family::*; match it { Empty | Full | Diagonal | Concave | Convex | ThinShallow | ThickShallow | ThinSteep | ThickSteep | Half => {} _ => {} } };
    fn tile_turned(a: mapc_spec::Rules, b: u8, c: mapc_spec::Turn) -> u8 { mapc_spec::tile::turned(a, b, c) }
    implements!(mapc_spec::Code: Send + Sync + Clone + Debug + PartialEq + Eq);
    fields!(mapc_spec::Code { rules: mapc_spec::Rules, name: std::sync::Arc<str>, author: std::sync::Arc<str>, ops: Vec<mapc_spec::Op>, .. });
    fn code_new(a: mapc_spec::Rules, b: &'static str, c: &'static str, d: Vec<mapc_spec::Op>) -> mapc_spec::Code { mapc_spec::Code::new(a, b, c, d) }
    implements!(mapc_spec::Error: Send + Sync + Clone + Debug + PartialEq + Eq + Error + Display);
    const _: fn(mapc_spec::Error) = |it| { use mapc_spec::Error::*; match it { NotAPack | Version(_) | Checksum | Container(_) | NoSuchLevel { index: _, count: _ } | Code { offset: _, reason: _ } | Limit(_) => {} _ => {} } };
    implements!(mapc_spec::Field: Send + Sync + Clone + Copy + Debug + PartialEq);
    fields!(mapc_spec::Field { property: mapc_spec::Property, bits: u32, unit: f64, .. });
    fn field_encode(a: &'static mapc_spec::Field, b: f64) -> Option<u8> { mapc_spec::Field::encode(a, b) }
    implements!(mapc_spec::Kind: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::Kind) = |it| { use mapc_spec::Kind::*; match it { Cave | Platform | Dungeon | Ninja | Gold | Mine | Exit | BounceBlock | LaunchPad | OneWay | Door | LockedDoor | TrapDoor | Thwump | Guard | Turret | Launcher | ZapDrone | LaserDrone | ChaingunDrone | EyeDrone | RotatingLaser | ForceField | Ghost | FadingGhost | SolidGhost | RockyDrone | TileDrone | AlarmDrone | GreedyDrone | TextDrone | Area | Gate | Player | Item | Side | Goal | Room => {} _ => {} } };
    const _: () = { let _ = mapc_spec::Kind::ALL; };
    fn kind_name(a: mapc_spec::Kind) -> &'static str { mapc_spec::Kind::name(a) }
    fn kind_summary(a: mapc_spec::Kind) -> &'static str { mapc_spec::Kind::summary(a) }
    fn kind_rules(a: mapc_spec::Kind) -> mapc_spec::Rules { mapc_spec::Kind::rules(a) }
    fn kind_fields(a: mapc_spec::Kind) -> &'static [mapc_spec::Field] { mapc_spec::Kind::fields(a) }
    fn kind_properties(a: mapc_spec::Kind) -> impl Iterator<Item = (mapc_spec::Property, Option<f64>)> { mapc_spec::Kind::properties(a) }
    fn kind_has(a: mapc_spec::Kind, b: mapc_spec::Property) -> bool { mapc_spec::Kind::has(a, b) }
    fn kind_default(a: mapc_spec::Kind, b: mapc_spec::Property) -> Option<f64> { mapc_spec::Kind::default(a, b) }
    fn kind_is_drone(a: mapc_spec::Kind) -> bool { mapc_spec::Kind::is_drone(a) }
    const _: () = { let _ = mapc_spec::Kind::PAD_VECTORS; };
    implements!(mapc_spec::Event: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::Event) = |it| { use mapc_spec::Event::*; match it { Fire | Release => {} _ => {} } };
    implements!(mapc_spec::Op: Send + Sync + Clone + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_spec::Op) = |it| { use mapc_spec::Op::*; match it { Put { tile: _ } | Run { tile: _, length: _ } | Repeat { length: _ } | Copy { lines: _, shift: _, length: _ } | Mirror { length: _ } | Fold { lines: _, length: _ } | Reverse { across: _, lines: _, shift: _, length: _ } | Rect { tile: _, x: _, y: _, width: _, height: _ } | Painted | Kind { stamp: _ } | AtCell { x: _, y: _ } | AtHalf { x: _, y: _ } | At { x: _, y: _ } | AtExact { x: _, y: _ } | StepX { dx: _ } | StepY { dy: _ } | Step { dx: _, dy: _ } | Row { count: _ } | Echo { turn: _, back: _, count: _ } | Set { to: _ } | Define { owner: _, to: _ } | Follow { route: _ } | Bind { event: _, handler: _ } | Ready | GoTo { x: _, y: _ } | Walk { direction: _ } | Loop | Halt | Patrol { rule: _ } | Orbit { angle: _, radius: _ } | Chase | Hunt { when_sighted: _, keep_updating: _ } | Start { entity: _ } | Stop { entity: _ } | On { entity: _ } | Off { entity: _ } | Open { entity: _ } | Say { text: _ } | Win | Return => {} _ => {} } };
    fn op_opcode(a: &'static mapc_spec::Op) -> &'static mapc_spec::Opcode { mapc_spec::Op::opcode(a) }
    fn op_operands(a: &'static mapc_spec::Op, b: mapc_spec::Rules) -> String { mapc_spec::Op::operands(a, b) }
    fn op_ends_block(a: &'static mapc_spec::Op) -> bool { mapc_spec::Op::ends_block(a) }
    fn op_spawns(a: &'static mapc_spec::Op) -> u32 { mapc_spec::Op::spawns(a) }
    fn op_target(a: &'static mapc_spec::Op) -> Option<u32> { mapc_spec::Op::target(a) }
    fn op_bits(a: &'static mapc_spec::Op, b: mapc_spec::Rules) -> u32 { mapc_spec::Op::bits(a, b) }
    implements!(mapc_spec::Opcode: Send + Sync + Clone + Copy + Debug);
    fields!(mapc_spec::Opcode { place: mapc_spec::Place, code: &'static str, mnemonic: &'static str, operands: &'static [(&'static str, &'static str)], summary: &'static str, .. });
    const _: () = { let _ = mapc_spec::Opcode::ALL; };
    implements!(mapc_spec::Place: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_spec::Place) = |it| { use mapc_spec::Place::*; match it { Paint | Spawn | Route | Handler => {} _ => {} } };
    implements!(mapc_spec::Turn: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_spec::Turn) = |it| { use mapc_spec::Turn::*; match it { None | X | Y | Both => {} } };
    const _: () = { let _ = mapc_spec::Turn::ALL; };
    fn turn_flips_x(a: mapc_spec::Turn) -> bool { mapc_spec::Turn::flips_x(a) }
    fn turn_flips_y(a: mapc_spec::Turn) -> bool { mapc_spec::Turn::flips_y(a) }
    const _: fn() -> u8 = || mapc_spec::FORMAT_VERSION;
    implements!(mapc_spec::Pack: Send + Sync + Debug + Default);
    fn pack_has_magic(a: &'static [u8]) -> bool { mapc_spec::Pack::has_magic(a) }
    fn pack_decode(a: &'static [u8]) -> Result<mapc_spec::Pack, mapc_spec::Error> { mapc_spec::Pack::decode(a) }
    fn pack_encode(a: &'static mapc_spec::Pack) -> Result<Vec<u8>, mapc_spec::Error> { mapc_spec::Pack::encode(a) }
    fn pack_len(a: &'static mapc_spec::Pack) -> usize { mapc_spec::Pack::len(a) }
    fn pack_is_empty(a: &'static mapc_spec::Pack) -> bool { mapc_spec::Pack::is_empty(a) }
    fn pack_level(a: &'static mapc_spec::Pack, b: usize) -> Result<mapc_spec::Program, mapc_spec::Error> { mapc_spec::Pack::level(a, b) }
    fn pack_title(a: &'static mapc_spec::Pack, b: usize) -> Result<(mapc_spec::Rules, &'static str, &'static str), mapc_spec::Error> { mapc_spec::Pack::title(a, b) }
    fn pack_level_size(a: &'static mapc_spec::Pack, b: usize) -> Result<usize, mapc_spec::Error> { mapc_spec::Pack::level_size(a, b) }
    fn pack_push(a: &'static mut mapc_spec::Pack, b: &'static mapc_spec::Code) -> Result<usize, mapc_spec::Error> { mapc_spec::Pack::push(a, b) }
    implements!(mapc_spec::Program: Send + Sync + Clone + Debug);
    fn program_rules(a: &'static mapc_spec::Program) -> mapc_spec::Rules { mapc_spec::Program::rules(a) }
    fn program_name(a: &'static mapc_spec::Program) -> &'static str { mapc_spec::Program::name(a) }
    fn program_author(a: &'static mapc_spec::Program) -> &'static str { mapc_spec::Program::author(a) }
    fn program_code(a: &'static mapc_spec::Program) -> &'static mapc_spec::Code { mapc_spec::Program::code(a) }
    fn program_scene(a: &'static mapc_spec::Program) -> &'static mapc_spec::Scene { mapc_spec::Program::scene(a) }
    fn program_route(a: &'static mapc_spec::Program, b: u32) -> &'static [mapc_spec::Op] { mapc_spec::Program::route(a, b) }
    fn program_handler(a: &'static mapc_spec::Program, b: u32) -> &'static [mapc_spec::Op] { mapc_spec::Program::handler(a, b) }
    implements!(mapc_spec::Property: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    const _: fn(mapc_spec::Property) = |it| { use mapc_spec::Property::*; match it { Category | MinScore | MaxTime | Background | Foreground | Class | Waits | PathSpeed | Heading | XScale | YScale | Width | Height | Alpha | Color | Icon | IconX | IconY | Radius | HalfWidth | HalfHeight | Direction | Speed | OtherX | OtherY | Stiffness | Mass | SleepThreshold | Facing | NormalX | NormalY | Strength | Flat | Column | Row | MaxTimer | FallSpeed | RaiseSpeed | Surface | AlwaysChase | CloseAimSpeed | MidAimSpeed | FarAimSpeed | AimSpeed | InnerThreshold | MidThreshold | OuterThreshold | ShotRate | PrefireDelay | PostfireDelay | MaxSpeed | StartAccel | AccelRate | TurnRate | Rule | Seeker | ChaseSpeed | LaserPrefireDelay | LaserRate | LaserPostfireDelay | ChaingunPrefireDelay | ChaingunRate | ChaingunPostfireDelay | StartingAngle | RotateSpeed | FixedLaserLength | AlwaysMove | DetectRadius | ForcePower | ForceDelayTimer | ForceMaxCount | ForceMaxCountDelay | Acceleration | MaxVelocity | MinAlpha | Tiles | LaserMinRadius | LaserMaxRadius | RadiusUp | RadiusDown | NeverDown | CollectCoin | Texts | XOffset | YOffset | Align | Border | TextColor | BackgroundColor | FontSize | Font | Bold | Italic | Underline | MaxSpeedAir | MaxSpeedGround | GroundAccel | AirAccel | Gravity | NormGravity | JumpGravity | Drag | NormDrag | WinDrag | WallFriction | SkidFriction | StandFriction | JumpAmount | JumpYBias | MaxJumpTime | TerminalVelocity | NoWallJump | NoWallSlide | MaxJumpCount | JumpResetYSpeed | Name | Carried | Lock | Key | OpenText | ClosedText | Language | Messages | Words | Exits => {} _ => {} } };
    const _: () = { let _ = mapc_spec::Property::ALL; };
    fn property_name(a: mapc_spec::Property) -> &'static str { mapc_spec::Property::name(a) }
    fn property_summary(a: mapc_spec::Property) -> &'static str { mapc_spec::Property::summary(a) }
    fn property_value_type(a: mapc_spec::Property) -> mapc_spec::ValueType { mapc_spec::Property::value_type(a) }
    implements!(mapc_spec::ValueType: Send + Sync + Clone + Copy + Debug + PartialEq + Eq);
    const _: fn(mapc_spec::ValueType) = |it| { use mapc_spec::ValueType::*; match it { Number | Numbers | Text | Texts | Picture => {} _ => {} } };
    implements!(mapc_spec::Canvas: Send + Sync + Clone + Copy + Debug + PartialEq + Eq);
    fields!(mapc_spec::Canvas { width: usize, height: usize, border: u8, background: u8, tile_count: u8, .. });
    fn canvas_line_length(a: &'static mapc_spec::Canvas) -> usize { mapc_spec::Canvas::line_length(a) }
    fn canvas_lines(a: &'static mapc_spec::Canvas) -> usize { mapc_spec::Canvas::lines(a) }
    fn canvas_cells(a: &'static mapc_spec::Canvas) -> usize { mapc_spec::Canvas::cells(a) }
    fn canvas_cursor_at(a: &'static mapc_spec::Canvas, b: usize, c: usize) -> Option<usize> { mapc_spec::Canvas::cursor_at(a, b, c) }
    implements!(mapc_spec::Rules: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_spec::Rules) = |it| { use mapc_spec::Rules::*; match it { Cave | Platform | Dungeon => {} _ => {} } };
    const _: () = { let _ = mapc_spec::Rules::ALL; };
    fn rules_name(a: mapc_spec::Rules) -> &'static str { mapc_spec::Rules::name(a) }
    fn rules_level_kind(a: mapc_spec::Rules) -> mapc_spec::Kind { mapc_spec::Rules::level_kind(a) }
    fn rules_canvas(a: mapc_spec::Rules) -> mapc_spec::Canvas { mapc_spec::Rules::canvas(a) }
    fn rules_lattice(a: mapc_spec::Rules) -> f64 { mapc_spec::Rules::lattice(a) }
    implements!(mapc_spec::Entity: Send + Sync + Clone + Debug + PartialEq);
    fields!(mapc_spec::Entity { kind: mapc_spec::Kind, x: f64, y: f64, properties: Vec<(mapc_spec::Property, mapc_spec::Value)>, route: Option<u32>, .. });
    fn entity_own(a: &'static mapc_spec::Entity, b: mapc_spec::Property) -> Option<&'static mapc_spec::Value> { mapc_spec::Entity::own(a, b) }
    fn entity_class(a: &'static mapc_spec::Entity) -> u32 { mapc_spec::Entity::class(a) }
    fn entity_handler(a: &'static mapc_spec::Entity, b: mapc_spec::Event) -> Option<u32> { mapc_spec::Entity::handler(a, b) }
    implements!(mapc_spec::Owner: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    fields!(mapc_spec::Owner { kind: mapc_spec::Kind, class: u32 });
    implements!(mapc_spec::Scene: Send + Sync + Clone + Debug + PartialEq);
    fields!(mapc_spec::Scene { rules: mapc_spec::Rules, tiles: Vec<u8>, settings: mapc_spec::Settings, entities: Vec<mapc_spec::Entity>, .. });
    fn scene_value(a: &'static mapc_spec::Scene, b: &'static mapc_spec::Entity, c: mapc_spec::Property) -> Option<&'static mapc_spec::Value> { mapc_spec::Scene::value(a, b, c) }
    fn scene_number(a: &'static mapc_spec::Scene, b: &'static mapc_spec::Entity, c: mapc_spec::Property) -> Option<f64> { mapc_spec::Scene::number(a, b, c) }
    fn scene_level_value(a: &'static mapc_spec::Scene, b: mapc_spec::Property) -> Option<&'static mapc_spec::Value> { mapc_spec::Scene::level_value(a, b) }
    fn scene_level_number(a: &'static mapc_spec::Scene, b: mapc_spec::Property) -> Option<f64> { mapc_spec::Scene::level_number(a, b) }
    implements!(mapc_spec::Settings: Send + Sync + Clone + Debug + Default + PartialEq);
    fn settings_set(a: &'static mut mapc_spec::Settings, b: mapc_spec::Owner, c: mapc_spec::Property, d: mapc_spec::Value) { mapc_spec::Settings::set(a, b, c, d) }
    fn settings_inherited(a: &'static mapc_spec::Settings, b: mapc_spec::Owner, c: mapc_spec::Property) -> Option<&'static mapc_spec::Value> { mapc_spec::Settings::inherited(a, b, c) }
    fn settings_iter(a: &'static mapc_spec::Settings) -> impl Iterator<Item = (mapc_spec::Owner, mapc_spec::Property, &'static mapc_spec::Value)> { mapc_spec::Settings::iter(a) }
    implements!(mapc_spec::Picture: Send + Sync + Clone + Debug + PartialEq + Eq + Hash);
    fields!(mapc_spec::Picture { address: std::sync::Arc<str>, filter: u8, file: Option<std::sync::Arc<[u8]>> });
    implements!(mapc_spec::Real: Send + Sync + Clone + Copy + Default + PartialEq + Eq + Hash + Display + Debug);
    fn real_get(a: mapc_spec::Real) -> f64 { mapc_spec::Real::get(a) }
    implements!(mapc_spec::Value: Send + Sync + Clone + Debug + PartialEq + Eq + Hash + Display);
    const _: fn(mapc_spec::Value) = |it| { use mapc_spec::Value::*; match it { Number(_) | Numbers(_) | Text(_) | Texts(_) | Picture(_) => {} _ => {} } };
    fn value_value_type(a: &'static mapc_spec::Value) -> mapc_spec::ValueType { mapc_spec::Value::value_type(a) }
    fn value_number(a: &'static mapc_spec::Value) -> Option<f64> { mapc_spec::Value::number(a) }
    fn value_numbers(a: &'static mapc_spec::Value) -> &'static [mapc_spec::Real] { mapc_spec::Value::numbers(a) }
    fn value_text(a: &'static mapc_spec::Value) -> Option<&'static std::sync::Arc<str>> { mapc_spec::Value::text(a) }
    fn value_texts(a: &'static mapc_spec::Value) -> &'static [std::sync::Arc<str>] { mapc_spec::Value::texts(a) }
    fn value_picture(a: &'static mapc_spec::Value) -> Option<&'static std::sync::Arc<mapc_spec::Picture>> { mapc_spec::Value::picture(a) }
}

#[rustfmt::skip]
mod of_mapc_vm {
    use super::*;

    implements!(mapc_vm::cave::Action: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::cave::Action) = |it| { use mapc_vm::cave::Action::*; match it { Move(_) | Snap(_) => {} } };
    fn cave_action_from_symbol(a: char) -> Option<mapc_vm::cave::Action> { mapc_vm::cave::Action::from_symbol(a) }
    fn cave_action_symbol(a: mapc_vm::cave::Action) -> char { mapc_vm::cave::Action::symbol(a) }
    fn cave_action_direction(a: mapc_vm::cave::Action) -> mapc_vm::cave::Direction { mapc_vm::cave::Action::direction(a) }
    implements!(mapc_vm::cave::Direction: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::cave::Direction) = |it| { use mapc_vm::cave::Direction::*; match it { Up | Right | Down | Left => {} } };
    const _: () = { let _ = mapc_vm::cave::Direction::ALL; };
    implements!(mapc_vm::cave::Piece: Send + Sync + Clone + Copy + Debug + PartialEq + Eq);
    fields!(mapc_vm::cave::Piece { tile: mapc_spec::tile::CaveTile, position: mapc_vm::cave::Position, is_falling: bool, is_primed: bool, is_fading: bool, residue: Option<mapc_spec::tile::CaveTile>, .. });
    implements!(mapc_vm::cave::Position: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
    fields!(mapc_vm::cave::Position { row: usize, column: usize });
    const _: fn() -> usize = || mapc_vm::cave::SIDE;
    const _: fn() -> u32 = || mapc_vm::cave::TICK_MILLIS;
    implements!(mapc_vm::cave::Cave: Send + Sync + Debug + Clone);
    fn cave_cave_tile(a: &'static mapc_vm::cave::Cave, b: mapc_vm::cave::Position) -> mapc_spec::tile::CaveTile { mapc_vm::cave::Cave::tile(a, b) }
    fn cave_cave_origin(a: &'static mapc_vm::cave::Cave, b: mapc_vm::cave::Position) -> mapc_vm::cave::Position { mapc_vm::cave::Cave::origin(a, b) }
    fn cave_cave_tiles(a: &'static mapc_vm::cave::Cave) -> [mapc_spec::tile::CaveTile; 1024] { mapc_vm::cave::Cave::tiles(a) }
    fn cave_cave_grid(a: &'static mapc_vm::cave::Cave) -> String { mapc_vm::cave::Cave::grid(a) }
    fn cave_cave_pieces(a: &'static mapc_vm::cave::Cave) -> impl Iterator<Item = mapc_vm::cave::Piece> { mapc_vm::cave::Cave::pieces(a) }
    fn cave_cave_is_calm(a: &'static mapc_vm::cave::Cave) -> bool { mapc_vm::cave::Cave::is_calm(a) }
    fn cave_cave_player(a: &'static mapc_vm::cave::Cave) -> mapc_vm::cave::Position { mapc_vm::cave::Cave::player(a) }
    fn cave_cave_exit(a: &'static mapc_vm::cave::Cave) -> mapc_vm::cave::Position { mapc_vm::cave::Cave::exit(a) }
    fn cave_cave_score(a: &'static mapc_vm::cave::Cave) -> u32 { mapc_vm::cave::Cave::score(a) }
    fn cave_cave_target(a: &'static mapc_vm::cave::Cave) -> u32 { mapc_vm::cave::Cave::target(a) }
    fn cave_cave_is_exit_open(a: &'static mapc_vm::cave::Cave) -> bool { mapc_vm::cave::Cave::is_exit_open(a) }
    fn cave_cave_has_key(a: &'static mapc_vm::cave::Cave, b: mapc_spec::tile::CaveTile) -> bool { mapc_vm::cave::Cave::has_key(a, b) }
    fn cave_cave_ticks_left(a: &'static mapc_vm::cave::Cave) -> u32 { mapc_vm::cave::Cave::ticks_left(a) }
    implements!(mapc_vm::dungeon::Command: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    implements!(mapc_vm::dungeon::Line: Send + Sync + Clone + Debug + PartialEq + Eq);
    fields!(mapc_vm::dungeon::Line { voice: mapc_vm::dungeon::Voice, text: String, .. });
    implements!(mapc_vm::dungeon::Voice: Send + Sync + Clone + Copy + Debug + PartialEq + Eq);
    const _: fn(mapc_vm::dungeon::Voice) = |it| { use mapc_vm::dungeon::Voice::*; match it { Reply | View | Story | Victory => {} _ => {} } };
    implements!(mapc_vm::dungeon::Dungeon: Send + Sync + Debug + Clone);
    fn dungeon_dungeon_command(a: &'static mapc_vm::dungeon::Dungeon, b: &'static str) -> Option<mapc_vm::dungeon::Command> { mapc_vm::dungeon::Dungeon::command(a, b) }
    fn dungeon_dungeon_resolve(a: &'static mapc_vm::dungeon::Dungeon, b: &'static mapc_spec::dungeon::Typed) -> Option<mapc_vm::dungeon::Command> { mapc_vm::dungeon::Dungeon::resolve(a, b) }
    fn dungeon_dungeon_spell(a: &'static mapc_vm::dungeon::Dungeon, b: mapc_vm::dungeon::Command) -> Option<String> { mapc_vm::dungeon::Dungeon::spell(a, b) }
    fn dungeon_dungeon_narrate(a: &'static mapc_vm::dungeon::Dungeon, b: &'static mapc_spec::dungeon::Phrasebook, c: &'static mapc_spec::dungeon::Typed) -> Vec<mapc_vm::dungeon::Line> { mapc_vm::dungeon::Dungeon::narrate(a, b, c) }
    fn dungeon_dungeon_plan(a: &'static mapc_vm::dungeon::Dungeon) -> &'static mapc_spec::dungeon::Plan { mapc_vm::dungeon::Dungeon::plan(a) }
    fn dungeon_dungeon_phrasebook(a: &'static mapc_vm::dungeon::Dungeon) -> &'static mapc_spec::dungeon::Phrasebook { mapc_vm::dungeon::Dungeon::phrasebook(a) }
    fn dungeon_dungeon_room(a: &'static mapc_vm::dungeon::Dungeon) -> mapc_spec::dungeon::Room { mapc_vm::dungeon::Dungeon::room(a) }
    fn dungeon_dungeon_facing(a: &'static mapc_vm::dungeon::Dungeon) -> mapc_spec::dungeon::Direction { mapc_vm::dungeon::Dungeon::facing(a) }
    fn dungeon_dungeon_lock(a: &'static mapc_vm::dungeon::Dungeon, b: mapc_spec::dungeon::Side) -> mapc_spec::dungeon::Lock { mapc_vm::dungeon::Dungeon::lock(a, b) }
    fn dungeon_dungeon_open_sides(a: &'static mapc_vm::dungeon::Dungeon) -> impl Iterator<Item = mapc_spec::dungeon::Side> { mapc_vm::dungeon::Dungeon::open_sides(a) }
    fn dungeon_dungeon_backpack(a: &'static mapc_vm::dungeon::Dungeon) -> Vec<&'static str> { mapc_vm::dungeon::Dungeon::backpack(a) }
    fn dungeon_dungeon_floor(a: &'static mapc_vm::dungeon::Dungeon) -> Vec<&'static str> { mapc_vm::dungeon::Dungeon::floor(a) }
    fn dungeon_dungeon_items(a: &'static mapc_vm::dungeon::Dungeon) -> Vec<(mapc_spec::dungeon::Room, &'static str)> { mapc_vm::dungeon::Dungeon::items(a) }
    fn dungeon_dungeon_state(a: &'static mapc_vm::dungeon::Dungeon) -> mapc_spec::dungeon::State { mapc_vm::dungeon::Dungeon::state(a) }
    implements!(mapc_vm::platform::Cell: Send + Sync + Clone + Copy + PartialEq + Eq + Hash + Debug);
    fn platform_cell_new(a: i32, b: i32) -> Option<mapc_vm::platform::Cell> { mapc_vm::platform::Cell::new(a, b) }
    fn platform_cell_at(a: mapc_vm::platform::Vec2) -> Option<mapc_vm::platform::Cell> { mapc_vm::platform::Cell::at(a) }
    fn platform_cell_all() -> impl Iterator<Item = mapc_vm::platform::Cell> { mapc_vm::platform::Cell::all() }
    fn platform_cell_column(a: mapc_vm::platform::Cell) -> i32 { mapc_vm::platform::Cell::column(a) }
    fn platform_cell_row(a: mapc_vm::platform::Cell) -> i32 { mapc_vm::platform::Cell::row(a) }
    fn platform_cell_index(a: mapc_vm::platform::Cell) -> usize { mapc_vm::platform::Cell::index(a) }
    fn platform_cell_centre(a: mapc_vm::platform::Cell) -> mapc_vm::platform::Vec2 { mapc_vm::platform::Cell::centre(a) }
    fn platform_cell_neighbour(a: mapc_vm::platform::Cell, b: mapc_vm::platform::Direction) -> Option<mapc_vm::platform::Cell> { mapc_vm::platform::Cell::neighbour(a, b) }
    implements!(mapc_vm::platform::Direction: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::platform::Direction) = |it| { use mapc_vm::platform::Direction::*; match it { Right | Down | Left | Up => {} } };
    const _: () = { let _ = mapc_vm::platform::Direction::ALL; };
    fn platform_direction_unit(a: mapc_vm::platform::Direction) -> mapc_vm::platform::Vec2 { mapc_vm::platform::Direction::unit(a) }
    implements!(mapc_vm::platform::Vec2: Send + Sync + Clone + Copy + Debug + Default + PartialEq);
    fields!(mapc_vm::platform::Vec2 { x: f64, y: f64 });
    fn platform_vec2_length(a: mapc_vm::platform::Vec2) -> f64 { mapc_vm::platform::Vec2::length(a) }
    implements!(mapc_vm::platform::Keys: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: () = { let _ = mapc_vm::platform::Keys::NONE; };
    const _: () = { let _ = mapc_vm::platform::Keys::LEFT; };
    const _: () = { let _ = mapc_vm::platform::Keys::RIGHT; };
    const _: () = { let _ = mapc_vm::platform::Keys::JUMP; };
    const _: () = { let _ = mapc_vm::platform::Keys::TRIGGER; };
    fn platform_keys_from_bits(a: u8) -> mapc_vm::platform::Keys { mapc_vm::platform::Keys::from_bits(a) }
    fn platform_keys_bits(a: mapc_vm::platform::Keys) -> u8 { mapc_vm::platform::Keys::bits(a) }
    fn platform_keys_contains(a: mapc_vm::platform::Keys, b: mapc_vm::platform::Keys) -> bool { mapc_vm::platform::Keys::contains(a, b) }
    fn platform_keys_after(a: mapc_vm::platform::Keys, b: mapc_vm::platform::Keys) -> mapc_vm::platform::Keys { mapc_vm::platform::Keys::after(a, b) }
    implements!(mapc_vm::platform::Mode: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::platform::Mode) = |it| { use mapc_vm::platform::Mode::*; match it { Standing | Running | Skidding | Jumping | Falling | WallSliding => {} _ => {} } };
    implements!(mapc_vm::platform::NinjaView: Send + Sync + Clone + Copy + Debug + PartialEq);
    fields!(mapc_vm::platform::NinjaView { entity: usize, position: mapc_vm::platform::Vec2, velocity: mapc_vm::platform::Vec2, radius: f64, mode: mapc_vm::platform::Mode, faces_left: bool, floor: Option<mapc_vm::platform::Vec2>, wall: Option<f64>, jump_ticks: u32, keys: mapc_vm::platform::Keys, .. });
    implements!(mapc_vm::platform::Object: Send + Sync + Clone + Copy + Debug + PartialEq);
    fields!(mapc_vm::platform::Object { entity: usize, kind: mapc_spec::Kind, position: mapc_vm::platform::Vec2, velocity: mapc_vm::platform::Vec2, phase: mapc_vm::platform::Phase, timer: u32, is_active: bool, is_seeker: bool, facing: mapc_vm::platform::Vec2, target: Option<mapc_vm::platform::Vec2>, ring: Option<f64>, opacity: f64, text: Option<usize>, .. });
    implements!(mapc_vm::platform::Phase: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::platform::Phase) = |it| { use mapc_vm::platform::Phase::*; match it { Idle | Moving | Chasing | Returning | Aiming | Prefire | Firing | Postfire | Flying | Awake | Open | Closed | Gone => {} _ => {} } };
    const _: fn() -> u32 = || mapc_vm::platform::TICK_MILLIS;
    implements!(mapc_vm::platform::Platform: Send + Sync + Debug + Clone);
    fn platform_platform_ninja(a: &'static mapc_vm::platform::Platform) -> Option<mapc_vm::platform::NinjaView> { mapc_vm::platform::Platform::ninja(a) }
    fn platform_platform_gold(a: &'static mapc_vm::platform::Platform) -> u32 { mapc_vm::platform::Platform::gold(a) }
    fn platform_platform_cause(a: &'static mapc_vm::platform::Platform) -> Option<mapc_vm::platform::Cause> { mapc_vm::platform::Platform::cause(a) }
    fn platform_platform_tile(a: &'static mapc_vm::platform::Platform, b: mapc_vm::platform::Cell) -> mapc_spec::tile::Shape { mapc_vm::platform::Platform::tile(a, b) }
    fn platform_platform_tiles(a: &'static mapc_vm::platform::Platform) -> &'static [u8] { mapc_vm::platform::Platform::tiles(a) }
    fn platform_platform_is_solid(a: &'static mapc_vm::platform::Platform, b: mapc_vm::platform::Vec2) -> bool { mapc_vm::platform::Platform::is_solid(a, b) }
    fn platform_platform_cast_ray(a: &'static mapc_vm::platform::Platform, b: mapc_vm::platform::Vec2, c: mapc_vm::platform::Vec2) -> Option<mapc_vm::platform::Vec2> { mapc_vm::platform::Platform::cast_ray(a, b, c) }
    fn platform_platform_objects(a: &'static mapc_vm::platform::Platform) -> impl Iterator<Item = mapc_vm::platform::Object> { mapc_vm::platform::Platform::objects(a) }
    fn platform_platform_phase(a: &'static mapc_vm::platform::Platform, b: usize) -> Option<mapc_vm::platform::Phase> { mapc_vm::platform::Platform::phase(a, b) }
    fn platform_platform_object(a: &'static mapc_vm::platform::Platform, b: usize) -> Option<mapc_vm::platform::Object> { mapc_vm::platform::Platform::object(a, b) }
    implements!(mapc_vm::platform::Cause: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::platform::Cause) = |it| { use mapc_vm::platform::Cause::*; match it { Mine | Zap | Laser | Chaingun | Gauss | Rocket | Thwump | FloorGuard | Fall | Squish | Timeout => {} _ => {} } };
    fn platform_cause_name(a: mapc_vm::platform::Cause) -> &'static str { mapc_vm::platform::Cause::name(a) }
    implements!(mapc_vm::Input: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::Input) = |it| { use mapc_vm::Input::*; match it { None | Cave(_) | Platform(_) | Dungeon(_) => {} _ => {} } };
    implements!(mapc_vm::Machine: Send + Sync + Debug + Clone);
    fn machine_new(a: &'static mapc_spec::Program) -> mapc_vm::Machine { mapc_vm::Machine::new(a) }
    fn machine_program(a: &'static mapc_vm::Machine) -> &'static mapc_spec::Program { mapc_vm::Machine::program(a) }
    fn machine_tick(a: &'static mut mapc_vm::Machine, b: impl Into<mapc_vm::Input>) { mapc_vm::Machine::tick(a, b) }
    fn machine_play<I: Copy + Into<mapc_vm::Input> + 'static>(a: &'static mut mapc_vm::Machine, b: &'static [I]) { mapc_vm::Machine::play(a, b) }
    fn machine_outcome(a: &'static mapc_vm::Machine) -> mapc_vm::Outcome { mapc_vm::Machine::outcome(a) }
    fn machine_ticks(a: &'static mapc_vm::Machine) -> u32 { mapc_vm::Machine::ticks(a) }
    fn machine_score(a: &'static mapc_vm::Machine) -> u32 { mapc_vm::Machine::score(a) }
    fn machine_view(a: &'static mapc_vm::Machine) -> mapc_vm::View<'static> { mapc_vm::Machine::view(a) }
    fn machine_legal_inputs(a: &'static mapc_vm::Machine, b: &'static mut Vec<mapc_vm::Input>) { mapc_vm::Machine::legal_inputs(a, b) }
    fn machine_state_key(a: &'static mapc_vm::Machine) -> u64 { mapc_vm::Machine::state_key(a) }
    fn machine_fork_size(a: &'static mapc_vm::Machine) -> usize { mapc_vm::Machine::fork_size(a) }
    implements!(mapc_vm::Outcome: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(mapc_vm::Outcome) = |it| { use mapc_vm::Outcome::*; match it { Running | Won | Dead | Timeout => {} _ => {} } };
    fn outcome_name(a: mapc_vm::Outcome) -> &'static str { mapc_vm::Outcome::name(a) }
    implements!(mapc_vm::View<'static>: Send + Sync + Clone + Copy + Debug);
    const _: fn(mapc_vm::View<'static>) = |it| { use mapc_vm::View::*; match it { Cave(_) | Platform(_) | Dungeon(_) => {} _ => {} } };
}

#[rustfmt::skip]
mod of_mapc {
    use super::*;

    implements!(mapc::text::NotText: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Error + Display);
    fn text_decode(a: &'static [u8]) -> Result<String, mapc::text::NotText> { mapc::text::decode(a) }
    fn text_printable(a: &'static str) -> std::borrow::Cow<'static, str> { mapc::text::printable(a) }
    implements!(mapc::Decompiled: Send + Sync + Clone + Debug + Default);
    fields!(mapc::Decompiled { text: String, images: std::collections::BTreeMap<String, std::sync::Arc<[u8]>>, warnings: Vec<mapc::Diagnostic>, .. });
    fn decompiled_append(a: &'static mut mapc::Decompiled, b: mapc::Decompiled) { mapc::Decompiled::append(a, b) }
    fn decompile(a: &'static mapc_spec::Program) -> mapc::Decompiled { mapc::decompile(a) }
    implements!(mapc::Diagnostic: Send + Sync + Clone + Debug + PartialEq + Eq);
    fields!(mapc::Diagnostic { severity: mapc::Severity, code: &'static str, message: String, source: usize, labels: Vec<mapc::Label>, hint: Option<String>, .. });
    fn diagnostic_error(a: &'static str, b: impl Into<String>) -> mapc::Diagnostic { mapc::Diagnostic::error(a, b) }
    fn diagnostic_warning(a: &'static str, b: impl Into<String>) -> mapc::Diagnostic { mapc::Diagnostic::warning(a, b) }
    fn diagnostic_note(a: &'static str, b: impl Into<String>) -> mapc::Diagnostic { mapc::Diagnostic::note(a, b) }
    fn diagnostic_label(a: mapc::Diagnostic, b: mapc::Span, c: impl Into<String>) -> mapc::Diagnostic { mapc::Diagnostic::label(a, b, c) }
    fn diagnostic_hint(a: mapc::Diagnostic, b: impl Into<String>) -> mapc::Diagnostic { mapc::Diagnostic::hint(a, b) }
    fn diagnostic_render(a: &'static mapc::Diagnostic, b: &'static mapc::Source, c: bool) -> String { mapc::Diagnostic::render(a, b, c) }
    fn diagnostic_to_json(a: &'static mapc::Diagnostic, b: &'static mapc::Source) -> String { mapc::Diagnostic::to_json(a, b) }
    implements!(mapc::Label: Send + Sync + Clone + Debug + PartialEq + Eq);
    fields!(mapc::Label { span: mapc::Span, text: String, .. });
    implements!(mapc::Severity: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord);
    const _: fn(mapc::Severity) = |it| { use mapc::Severity::*; match it { Error | Warning | Note => {} _ => {} } };
    fn disassemble(a: &'static mapc_spec::Program) -> String { mapc::disassemble(a) }
    fn dungeon_messages(a: &'static str) -> Option<String> { mapc::dungeon_messages(a) }
    implements!(mapc::Reset: Send + Sync + Clone + Debug + PartialEq + Eq);
    fields!(mapc::Reset { bytes: Vec<u8>, older_save: Option<std::ops::RangeInclusive<usize>>, .. });
    implements!(mapc::SaveError: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Error + Display);
    const _: fn(mapc::SaveError) = |it| { use mapc::SaveError::*; match it { NotADungeon | Name => {} _ => {} } };
    fn reset_dungeon(a: &'static [u8]) -> Result<mapc::Reset, mapc::SaveError> { mapc::reset_dungeon(a) }
    fn save_dungeon(a: &'static [u8], b: &'static mapc_spec::dungeon::State, c: mapc_spec::dungeon::Language) -> Result<Vec<u8>, mapc::SaveError> { mapc::save_dungeon(a, b, c) }
    implements!(mapc::Build: Send + Sync + Debug + Default);
    fields!(mapc::Build { pack: mapc_spec::Pack, levels: Vec<mapc::Listing>, diagnostics: Vec<mapc::Diagnostic>, errors: usize, warnings: usize, notes: usize, .. });
    fn build_report(a: &'static mapc::Build, b: &'static [mapc::Source], c: bool) -> String { mapc::Build::report(a, b, c) }
    fn build_from_pack(a: mapc_spec::Pack) -> Result<mapc::Build, mapc_spec::Error> { mapc::Build::from_pack(a) }
    fn build_find(a: &'static mapc::Build, b: &'static str) -> Result<usize, mapc::LevelError> { mapc::Build::find(a, b) }
    fn build_level(a: &'static mapc::Build, b: usize) -> Result<mapc_spec::Program, mapc::LevelError> { mapc::Build::level(a, b) }
    implements!(mapc::LevelError: Send + Sync + Clone + Debug + PartialEq + Eq + Error + Display);
    const _: fn(mapc::LevelError) = |it| { use mapc::LevelError::*; match it { Faulty(_) | Unknown { wanted: _, last: _ } | Refused(_) => {} _ => {} } };
    implements!(mapc::Listing: Send + Sync + Clone + Debug);
    fields!(mapc::Listing { name: String, slot: Option<usize>, demo: Option<String>, .. });
    implements!(mapc::Options: Send + Sync + Clone + Debug + Default);
    fields!(mapc::Options { optimise: bool, assets: Option<std::path::PathBuf>, .. });
    fn compile(a: &'static [mapc::Source], b: &'static mapc::Options) -> mapc::Build { mapc::compile(a, b) }
    implements!(mapc::Format: Send + Sync + Clone + Copy + Debug + PartialEq + Eq);
    const _: fn(mapc::Format) = |it| { use mapc::Format::*; match it { Emdl | Nreality | Dungeon => {} _ => {} } };
    implements!(mapc::Source: Send + Sync + Debug);
    fn source_new(a: impl Into<std::path::PathBuf>, b: impl Into<Vec<u8>>) -> mapc::Source { mapc::Source::new(a, b) }
    fn source_with_format(a: impl Into<std::path::PathBuf>, b: impl Into<Vec<u8>>, c: Option<mapc::Format>) -> mapc::Source { mapc::Source::with_format(a, b, c) }
    fn source_path(a: &'static mapc::Source) -> &'static std::path::Path { mapc::Source::path(a) }
    fn source_bytes(a: &'static mapc::Source) -> &'static [u8] { mapc::Source::bytes(a) }
    fn source_text(a: &'static mapc::Source) -> &'static str { mapc::Source::text(a) }
    fn source_format(a: &'static mapc::Source) -> Result<mapc::Format, &'static mapc::Diagnostic> { mapc::Source::format(a) }
    fn source_position(a: &'static mapc::Source, b: usize) -> (usize, usize) { mapc::Source::position(a, b) }
}

#[rustfmt::skip]
mod of_maprun {
    use super::*;

    fn main() -> std::process::ExitCode { maprun::main() }
}

#[rustfmt::skip]
mod of_mapc_examples {
    use super::*;

    implements!(mapc_examples::Example: Send + Sync + Clone + Copy + Debug);
    fields!(mapc_examples::Example { path: &'static str, source: &'static str, win: &'static str, .. });
    const _: fn() -> &'static [mapc_examples::Example] = || mapc_examples::ALL;
}

fn names(entries: Vec<(std::sync::Arc<str>, u8)>) {
    let names: mapc_spec::dungeon::Names<u8> = entries.into_iter().collect();
    let _: std::ops::Range<usize> = names.find("");
    let _: Option<(&std::sync::Arc<str>, &u8)> = names.get(0).or(names.iter().next());
}
