//! The instruction set. Its one table gives the type, the encoder, the decoder and the listing.

use std::fmt::Write;
use std::sync::LazyLock;

use crate::bits::Prefixes;
use crate::error::Fault;
use crate::operand::{
    Assignment, Bits, Counter, Decoder, EventNumber, Exact, Flag, Natural, NonZero, Operand,
    Reflection, Scope, Signed, Sink, Stamp, Text, Tile,
};
use crate::{Fields, Kind, Owner, Property, Real, Rules, Value};

/// Where in a level's code an instruction may stand. Each place has its own opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The first part of setup, which paints the grid.
    Paint,
    /// The second part of setup, which spawns entities and sets properties.
    Spawn,
    /// A coroutine that moves an entity, resumed on each tick.
    Route,
    /// Runs straight through when its event happens.
    Handler,
}

/// What a handler can be bound to. The entity's kind says when each happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A switch is pressed, an area entered, a key used or a goal reached.
    Fire,
    /// A gate is left.
    Release,
}

/// A reflection of tiles or of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// As it is.
    None,
    /// Left and right swapped.
    X,
    /// Up and down swapped.
    Y,
    /// Both: half a turn.
    Both,
}

impl Turn {
    /// Every reflection, in the order of their numbers.
    pub const ALL: [Turn; 4] = [Turn::None, Turn::X, Turn::Y, Turn::Both];

    /// Whether left and right are swapped.
    pub fn flips_x(self) -> bool {
        matches!(self, Turn::X | Turn::Both)
    }

    /// Whether up and down are swapped.
    pub fn flips_y(self) -> bool {
        matches!(self, Turn::Y | Turn::Both)
    }
}

/// One row of the instruction table, as the format's reference shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Opcode {
    /// Where the instruction may stand.
    pub place: Place,
    /// The bits that start it.
    pub code: &'static str,
    /// Its name in listings.
    pub mnemonic: &'static str,
    /// Each operand's name and encoding.
    pub operands: &'static [(&'static str, &'static str)],
    /// What it does.
    pub summary: &'static str,
}

macro_rules! instructions {
    ($($place:ident {$(
        #[doc = $doc:literal]
        $code:literal $variant:ident $mnemonic:literal $({ $($field:ident: $type:ty = $codec:expr),* })?
    )*})*) => {
        /// One instruction, with its operands.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Op {$($(
            #[doc = $doc]
            $variant $({$(
                #[doc = concat!("Encoded as `", stringify!($codec), "`.")]
                $field: $type
            ),*})?,
        )*)*}

        enum Number {$($($variant,)*)*}

        type Decode = fn(&mut Decoder) -> Result<Op, Fault>;

        const DECODERS: &[Decode] = &[$($(
            |_decoder| Ok(Op::$variant $({$($field: $codec.read(_decoder)?),*})?),
        )*)*];

        impl Opcode {
            /// The whole instruction set.
            pub const ALL: &[Opcode] = &[$($(Opcode {
                place: Place::$place,
                code: $code,
                mnemonic: $mnemonic,
                operands: &[$($((stringify!($field), stringify!($codec))),*)?],
                summary: $doc.trim_ascii_start(),
            },)*)*];
        }

        impl Op {
            /// The instruction's row of the table.
            pub fn opcode(&self) -> &'static Opcode {
                match self {$($(Op::$variant { .. } => &Opcode::ALL[Number::$variant as usize],)*)*}
            }

            #[inline]
            pub(crate) fn write(&self, _sink: &mut impl Sink) {
                match self {$($(Op::$variant $({$($field),*})? => {
                    _sink.code($code);
                    $($($codec.write($field, _sink);)*)?
                })*)*}
            }

            /// The operands as a listing shows them, each after a space.
            pub fn operands(&self, _rules: Rules) -> String {
                let mut text = String::new();
                match self {$($(Op::$variant $({$($field),*})? => {$($(
                    let _ = write!(text, " {}", $codec.show(stringify!($field), $field, _rules));
                )*)?})*)*}
                text
            }
        }
    };
}

// Every place keeps `11111111` unused, as the start of the opcodes of later formats.
instructions! {
    Paint {
        /// Lays one tile at the cursor.
        "00" Put "put" { tile: u8 = Tile }
        /// Lays a tile `length` times.
        "01" Run "run" { tile: u8 = Tile, length: u32 = Natural(2, 2) }
        /// Copies from the previous line.
        "100" Repeat "repeat" { length: u32 = Natural(3, 3) }
        /// Copies from `lines` lines and `shift` cells earlier.
        "101" Copy "copy" { lines: u32 = Natural(0, 2), shift: i32 = Signed(0), length: u32 = Natural(3, 3) }
        /// Copies from the line that mirrors the cursor's about the middle of the grid.
        "11110" Mirror "mirror" { length: u32 = Natural(3, 5) }
        /// Mirrors the lines before the cursor's, starting with the one `lines` earlier.
        "1110" Fold "fold" { lines: u32 = Natural(1, 1), length: u32 = Natural(3, 3) }
        /// Copies backwards and upside down, and if `across` also mirrored.
        "110" Reverse "reverse" { across: bool = Flag, lines: u32 = Natural(0, 1), shift: i32 = Signed(0), length: u32 = Natural(3, 3) }
        /// Fills a block of the grid, and leaves the cursor where it is.
        "1111110" Rect "rect" { tile: u8 = Tile, x: u32 = Bits(5), y: u32 = Bits(5), width: u32 = Natural(1, 1), height: u32 = Natural(1, 1) }
        /// Ends the painting. Cells that nothing painted keep the background.
        "111110" Painted "painted"
    }
    Spawn {
        /// Chooses the kind and the fields of the entities that follow.
        "00" Kind "kind" { stamp: (Kind, Fields) = Stamp }
        /// Spawns in the middle of a cell: at 4 × `x` + 2, 4 × `y` + 2 units.
        "010" AtCell "at.cell" { x: u32 = Bits(5), y: u32 = Bits(5) }
        /// Spawns at 2 × `x`, 2 × `y` units.
        "101" AtHalf "at.half" { x: u32 = Bits(6), y: u32 = Bits(6) }
        /// Spawns at `x`, `y` units.
        "111100" At "at" { x: u32 = Bits(7), y: u32 = Bits(7) }
        /// Spawns at any position, not in units.
        "11111100" AtExact "at.exact" { x: Real = Exact, y: Real = Exact }
        /// Spawns 2 × `dx` units from the last position.
        "011" StepX "step.x" { dx: i32 = NonZero(1) }
        /// Spawns 2 × `dy` units from the last position.
        "100" StepY "step.y" { dy: i32 = NonZero(1) }
        /// Spawns `dx`, `dy` units from the last position.
        "1101" Step "step" { dx: i32 = Signed(2), dy: i32 = Signed(2) }
        /// Spawns `count` more, each with the last step.
        "1100" Row "row" { count: u32 = Natural(1, 0) }
        /// Spawns `count` more, repeating the kinds, fields and steps from `back` entities earlier.
        "1110" Echo "echo" { turn: Turn = Reflection, back: u32 = Natural(1, 2), count: u32 = Natural(1, 0) }
        /// Sets a property of the last entity.
        "1111010" Set "set" { to: (Property, Value) = Assignment }
        /// Sets a property of a kind, of a class or of the level.
        "1111011" Define "define" { owner: Owner = Scope, to: (Property, Value) = Assignment }
        /// Gives the last entity a route.
        "11111101" Follow "follow" { route: u32 = Natural(0, 2) }
        /// Binds a handler to an event of the last entity.
        "11111110" Bind "bind" { event: Event = EventNumber, handler: u32 = Natural(0, 2) }
        /// Ends setup.
        "111110" Ready "ready"
    }
    Route {
        /// Walks to a point in a straight line.
        "0" GoTo "goto" { x: i32 = Signed(9), y: i32 = Signed(9) }
        /// Walks one cell: 0 right, 1 down, 2 left, 3 up.
        "10" Walk "walk" { direction: u32 = Bits(2) }
        /// Ends the route by starting it again.
        "1100" Loop "loop"
        /// Ends the route by standing for good.
        "1101" Halt "halt"
        /// Ends the route by patrolling as a drone of that rule does.
        "11100" Patrol "patrol" { rule: u32 = Bits(3) }
        /// Ends the route by circling its starting point.
        "11101" Orbit "orbit" { angle: Real = Exact, radius: Real = Exact }
        /// Ends the route by making straight for the ninja.
        "11110" Chase "chase"
        /// Ends the route by hunting the ninja through the maze.
        "111110" Hunt "hunt" { when_sighted: bool = Flag, keep_updating: bool = Flag }
    }
    Handler {
        /// Makes an entity active.
        "00" Start "start" { entity: u32 = Natural(0, 4) }
        /// Makes an entity inactive.
        "010" Stop "stop" { entity: u32 = Natural(0, 4) }
        /// Switches an entity's special on.
        "011" On "on" { entity: u32 = Natural(0, 4) }
        /// Switches an entity's special off.
        "100" Off "off" { entity: u32 = Natural(0, 4) }
        /// Opens a side of a room.
        "1100" Open "open" { entity: u32 = Natural(0, 4) }
        /// Tells the player a text.
        "1101" Say "say" { text: std::sync::Arc<str> = Text }
        /// Wins the level.
        "1110" Win "win"
        /// Ends the handler.
        "101" Return "return"
    }
}

impl Op {
    /// Whether this is the last instruction of its block.
    pub fn ends_block(&self) -> bool {
        match self.opcode().place {
            Place::Route => !matches!(self, Op::GoTo { .. } | Op::Walk { .. }),
            _ => matches!(self, Op::Painted | Op::Ready | Op::Return),
        }
    }

    /// How many entities it spawns.
    pub fn spawns(&self) -> u32 {
        match *self {
            Op::Row { count } | Op::Echo { count, .. } => count,
            Op::AtCell { .. } | Op::AtHalf { .. } | Op::At { .. } | Op::AtExact { .. } => 1,
            Op::StepX { .. } | Op::StepY { .. } | Op::Step { .. } => 1,
            _ => 0,
        }
    }

    /// The entity that a handler's instruction acts on.
    pub fn target(&self) -> Option<u32> {
        match *self {
            Op::Start { entity }
            | Op::Stop { entity }
            | Op::On { entity }
            | Op::Off { entity }
            | Op::Open { entity } => Some(entity),
            _ => None,
        }
    }

    /// The instruction's size, pooled strings and images aside.
    #[inline]
    pub fn bits(&self, rules: Rules) -> u32 {
        let mut counter = Counter { rules, bits: 0 };
        self.write(&mut counter);
        counter.bits
    }

    pub(crate) fn read(place: Place, decoder: &mut Decoder) -> Result<Op, Fault> {
        static PREFIXES: LazyLock<[Prefixes; 4]> = LazyLock::new(|| {
            [Place::Paint, Place::Spawn, Place::Route, Place::Handler].map(|place| {
                let rows = Opcode::ALL.iter().enumerate().filter(|(_, row)| row.place == place);
                Prefixes::new(rows.map(|(number, row)| (number, row.code)))
            })
        });
        DECODERS[PREFIXES[place as usize].read(&mut decoder.reader)?](decoder)
    }
}
