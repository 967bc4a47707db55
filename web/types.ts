// What the module gives and takes as JSON. Offsets into a text count UTF-16 units.
// This file is generated: `UPDATE_REFERENCE=1 cargo test -p mapc-web` writes it again.

export type Span = TextEdit["span"];
export type Point = Handle["at"];
export type Area = Design["bounds"];
export type Flips = Extract<Change, { kind: "symmetric" }>["flips"];
export type Cell = Extract<Stroke, { fill: unknown }>["fill"];

/**
 * What a search has found.
 */
export type Answer = {
/**
 * `solved`, `impossible`, `unknown`, `improved` or `unchanged`.
 */
verdict: string,
/**
 * One sentence for the user.
 */
summary: string,
/**
 * The text of the run, if there is one that the search was not given.
 */
input: string | null, searched: number,
/**
 * Where the things are, in the picture, that the goal asks for and no run has got.
 */
missed: Array<[number, number]>, };

/**
 * One step of the undo history, in a file of N levels. They go by their indices before it.
 */
export type Arrangement = { "kind": "add" } | { "kind": "copy",
/**
 * The level.
 */
level: number, } | { "kind": "delete",
/**
 * The level.
 */
level: number, } | { "kind": "move",
/**
 * The level.
 */
level: number,
/**
 * Its index afterwards.
 */
to: number, } | { "kind": "sort",
/**
 * A number for each level. Those with none go last.
 */
keys: Array<number | null>, };

/**
 * The words over a level. Any may be empty, and with no title it is only a hint.
 */
export type Caption = { title: string, detail: string, remark: string, progress: string, hint: string,
/**
 * It ends the name of a class in the style sheet, like the next.
 */
mood: string, medal: string | null,
/**
 * Where it stands clear of the player, from the top (0) to the bottom (1).
 */
depth: number | null, };

/**
 * A level in a gallery.
 */
export type Card = { name: string, author: string,
/**
 * Null if the level has errors.
 */
rules: Rules | null, hasDemo: boolean, isWon: boolean,
/**
 * Whether it has bests, but none from a run that was played straight through.
 */
isAssisted: boolean, hasAllGold: boolean, medal: string | null,
/**
 * The best score and time in words. It may be empty, like the next two.
 */
bests: string, par: string, tries: string, };

/**
 * One step of the undo history. Tools, things and fields go by their ids.
 *
 * While a drag lasts, an editor applies its change so far to the text from before it, and draws
 * the result.
 */
export type Change = { "kind": "paint",
/**
 * What to paint with.
 */
tool: string,
/**
 * Where.
 */
stroke: Stroke, } | { "kind": "place",
/**
 * What to add.
 */
tool: string,
/**
 * Where, as the tool's [`Gesture`](super::Gesture) says.
 */
points: Array<[number, number]>, } | { "kind": "route",
/**
 * The kind of path.
 */
tool: string,
/**
 * What is to follow it.
 */
thing: string,
/**
 * The points that were clicked.
 */
points: Array<[number, number]>, } | { "kind": "connect",
/**
 * The kind of trigger.
 */
tool: string,
/**
 * The sender.
 */
from: string,
/**
 * The listener.
 */
to: string, } | { "kind": "move",
/**
 * The thing.
 */
thing: string,
/**
 * The index of the handle.
 */
handle: number,
/**
 * Its new place.
 */
to: [number, number], } | { "kind": "remove",
/**
 * The thing.
 */
thing: string,
/**
 * The handle that was pointed at. If that is a point of a path, only the point goes.
 */
handle: number | null, } | { "kind": "set",
/**
 * Whose, or `None` for the level's.
 */
thing: string | null,
/**
 * The field.
 */
field: string,
/**
 * What was typed. If it is empty, the field goes back to its default.
 */
value: string, } | { "kind": "symmetric",
/**
 * The mirrors.
 */
flips: [boolean, boolean],
/**
 * The change. One that has no mirror image, such as to a field, is made as it is.
 */
change: Change, } | { "kind": "select",
/**
 * The ends of the drag, or `None` for all of the level.
 */
corners: [[number, number], [number, number]] | null,
/**
 * With this, only the things are selected, and are added to it.
 */
onto: Selection | null, } | { "kind": "toggle",
/**
 * What is selected so far.
 */
selection: Selection,
/**
 * The thing.
 */
thing: string, } | { "kind": "transform",
/**
 * What to change.
 */
selection: Selection,
/**
 * How to mirror it.
 */
flips: [boolean, boolean],
/**
 * How far to move it.
 */
by: [number, number],
/**
 * That is rounded to this, or to cells if anything selected keeps to those.
 */
step: number, } | { "kind": "nudge",
/**
 * What to move.
 */
selection: Selection,
/**
 * How many steps.
 */
by: [number, number],
/**
 * As for `Transform`.
 */
step: number, } | { "kind": "delete",
/**
 * What to take.
 */
selection: Selection, } | { "kind": "paste",
/**
 * What [`copy`](super::copy) gave.
 */
clip: string,
/**
 * How to mirror it.
 */
flips: [boolean, boolean],
/**
 * Where its middle goes, or `None` for where it was.
 */
at: [number, number] | null,
/**
 * As for `Transform`.
 */
step: number, };

/**
 * What came of compiling one level of the text.
 */
export type Checked = { format: Format | null,
/**
 * Every level of the text.
 */
levels: Array<LevelText>,
/**
 * The one that was compiled.
 */
level: number, problems: Array<Problem>, headings: Headings,
/**
 * Whether it had no error. If it had, the picture and the pack are the last good ones.
 */
isSound: boolean,
/**
 * The demo in its record.
 */
demo: string | null,
/**
 * That of the last good level. It changes only with what affects play.
 */
identity: string | null, };

/**
 * One entry of an [`Input::Choice`].
 */
export type Choice = {
/**
 * The field's value.
 */
value: string,
/**
 * Its name for people.
 */
label: string, };

/**
 * A role that an editor may give a colour.
 */
export type Colour = "keyword" | "kind" | "property" | "name" | "number" | "choice" | "text" | "comment";

/**
 * A stretch of text and its role.
 */
export type Coloured = {
/**
 * The stretch.
 */
span: { start: number, end: number, },
/**
 * Its role.
 */
colour: Colour, };

/**
 * One choice.
 */
export type Completion = {
/**
 * What the list shows, and what typing is matched against.
 */
label: string,
/**
 * What is inserted.
 */
text: string,
/**
 * What it means, in one line.
 */
detail: string, };

/**
 * All that may stand at the cursor. The editor narrows it down by what has been typed.
 */
export type Completions = {
/**
 * The word that a choice replaces. It holds the cursor, is within one line, and may be empty.
 */
span: { start: number, end: number, },
/**
 * The choices, in the order to show them.
 */
items: Array<Completion>, };

/**
 * What an exported page shows of its pack. It is the part `contents`, as JSON.
 */
export type Contents = {
/**
 * The page's title.
 */
title: string,
/**
 * The levels, faulty ones included.
 */
listings: Array<Listing>,
/**
 * The listing to open at. Without one, several levels open as a gallery.
 */
level: number | null,
/**
 * The text of a run of that level, which the page plays.
 */
input: string | null,
/**
 * Runs to race against.
 */
ghosts: Array<Ghost>,
/**
 * On the page of a review, one for each listing. They take the place of the gallery.
 */
reports: Array<Report>, };

export type Demand = "free" | "touch" | "avoid" | "reach";

/**
 * A level, as an editor sees it.
 */
export type Design = {
/**
 * The part of the plane to show. A dungeon's has a margin to grow into.
 */
bounds: [[number, number], [number, number]],
/**
 * Where the mirrors of symmetry cross: the middle of the grid, or a dungeon's start.
 */
middle: [number, number],
/**
 * The cells that can be painted.
 */
grid: Grid | null,
/**
 * The steps that points can be rounded to, the usual one first. With none they are exact.
 */
snaps: Array<Snap>,
/**
 * What can be selected. Of those under the pointer, the smallest is taken.
 */
things: Array<Thing>, };

/**
 * How to make a [`Change`].
 */
export type Edited = {
/**
 * The edits, in the order of the text. Their spans are in the old text, and do not overlap.
 */
edits: Array<TextEdit>,
/**
 * The id, in the new text, of the thing that was placed or changed.
 */
select: string | null,
/**
 * What is selected in the new text, after a change that is about a selection.
 */
selection: Selection | null,
/**
 * What the author should know of the result, such as what a paste left out.
 */
note: string | null, };

/**
 * One of N's episodes in a gallery.
 */
export type EpisodeCard = { number: number,
/**
 * Its column and its row.
 */
cell: [number, number],
/**
 * For each of its levels a medal, `won` or `open`, which ends the name of a class.
 */
marks: Array<string>,
/**
 * The seconds that its best run has left.
 */
best: string | null, isAssisted: boolean, };

/**
 * How sure a [`Finding`] is.
 */
export type Evidence = "proved" | "not found" | "sampled" | "not tried";

/**
 * One value that can be set.
 */
export type Field = {
/**
 * Its name in a [`Change`](super::Change). No two in a form are the same.
 */
id: string,
/**
 * Its name for people.
 */
label: string,
/**
 * What it is set with.
 */
input: Input,
/**
 * The value as a person would type it, without quotes or escapes. Empty if it is not set.
 */
value: string,
/**
 * What counts if it is not set. It may be empty.
 */
default: string,
/**
 * A sentence on what it does. It may be empty.
 */
help: string, };

/**
 * One thing that an author should know.
 */
export type Finding = {
/**
 * What it is about.
 */
topic: Topic,
/**
 * How sure it is.
 */
evidence: Evidence,
/**
 * One sentence.
 */
words: string,
/**
 * The places concerned, in the units of the level's picture.
 */
points: Array<[number, number]>,
/**
 * The text of the run that shows it.
 */
run: string | null, };

/**
 * A change to a source that removes a diagnostic.
 */
export type Fix = {
/**
 * What it does, as a menu would say it: "Change to `sapphire`".
 */
title: string,
/**
 * In the order of the text, and never overlapping. All spans refer to the text before the fix.
 */
edits: Array<TextEdit>, };

/**
 * A map format.
 */
export type Format = "cave" | "n" | "dungeon";

/**
 * A new level, and a run that wins it.
 */
export type Generated = { text: string, win: string, };

/**
 * What the pointer does with a tool, and so which [`Change`](super::Change) comes of it.
 */
export type Gesture = "paint" | "click" | "drag" | "trail" | "route" | "connect";

/**
 * A run that is shown beside the player's own.
 */
export type Ghost = {
/**
 * The listing that it is a run of.
 */
level: number,
/**
 * What the page calls it.
 */
name: string,
/**
 * The text of an input file.
 */
input: string, };

/**
 * A run that a page lends to the player, to race against.
 */
export type GivenRun = { level: number, name: string,
/**
 * The text of an input file.
 */
input: string,
/**
 * Whether it is shown from the start. Otherwise it waits to be chosen.
 */
isGhost: boolean, };

/**
 * A ring on the picture.
 */
export type GoalMark = {
/**
 * In the picture's units, as is the radius.
 */
at: [number, number], radius: number, demand: Demand,
/**
 * Such as "the gold at 100,540".
 */
label: string, };

/**
 * Square cells, from the top left.
 */
export type Grid = {
/**
 * The top left corner of the cell in column 0 and row 0.
 */
origin: [number, number],
/**
 * The side of a cell.
 */
side: number,
/**
 * How many cells there are across.
 */
columns: number,
/**
 * How many there are down.
 */
rows: number,
/**
 * Row by row, the text that gave each cell its content, if any did.
 */
spans: Array<{ start: number, end: number, } | null>, };

export type Group = "blank" | "starter" | "example";

/**
 * A point of a thing that can be dragged: its place, its switch, a corner, a point of its path.
 */
export type Handle = {
/**
 * Where it is.
 */
at: [number, number],
/**
 * Its name for people, such as `Switch`.
 */
label: string, };

/**
 * The words around a list of problems, in the language of their messages.
 */
export type Headings = {
/**
 * How many there are: `1 error, 2 warnings` or `No problems`.
 */
summary: string,
/**
 * What goes before the number of a line.
 */
line: string, };

/**
 * An explanation.
 */
export type Hover = {
/**
 * The field that is explained.
 */
span: { start: number, end: number, },
/**
 * One line or a few. It may quote the author, so it is not to be read as markup.
 */
text: string, };

/**
 * The control of a [`Field`].
 */
export type Input = { "kind": "text" } | { "kind": "lines" } | { "kind": "number" } | { "kind": "flag" } | { "kind": "colour" } | { "kind": "image" } | { "kind": "choice",
/**
 * The list.
 */
choices: Array<Choice>, } | { "kind": "suggest",
/**
 * Those values.
 */
values: Array<string>, };

/**
 * The player's keys.
 */
export type KeyList = {
/**
 * Each group's title, which may be empty, and its keys with what they do.
 */
groups: Array<[string, Array<[string, string]>]>,
/**
 * How to close the list.
 */
closing: string, };

/**
 * A place in a source, and a few words about it.
 */
export type Label = {
/**
 * The place.
 */
span: { start: number, end: number, },
/**
 * The words, which may be none.
 */
text: string, };

/**
 * Where a level is in a draft.
 */
export type LevelAt = {
/**
 * The number of its file.
 */
file: number,
/**
 * Its index there.
 */
level: number, };

/**
 * The levels of a `.bin`, faulty ones included.
 */
export type LevelList = { listings: Array<Listing>,
/**
 * For a gallery, where each is in the draft.
 */
places: Array<LevelAt>, };

export type LevelText = { name: string, span: { start: number, end: number, }, };

/**
 * A run as the studio lists it.
 */
export type ListedRun = {
/**
 * Where it comes from.
 */
name: string,
/**
 * The text of its input file.
 */
input: string,
/**
 * How it ends on the level as that is now.
 */
ending: string,
/**
 * Whether that is a win.
 */
isWin: boolean,
/**
 * Whether no listed run is faster.
 */
isBestTime: boolean,
/**
 * Whether none scores more.
 */
isBestScore: boolean,
/**
 * Whether it is "the run": the one in the player, unless that is a stray try and there is a win.
 */
isChosen: boolean,
/**
 * Such as that it was made on another level.
 */
warning: string | null, };

/**
 * One level of a pack or a page, good or faulty.
 */
export type Listing = {
/**
 * The level's name.
 */
name: string,
/**
 * Its index in the pack, unless it had an error.
 */
slot: number | null,
/**
 * The text of the run that comes with it, such as the demo in its record.
 */
demo: string | null, };

/**
 * What came of opening some files of runs.
 */
export type OpenedRuns = {
/**
 * The levels that got a run, each with the first that it got.
 */
runs: Array<[LevelAt, string]>,
/**
 * The files whose level is not known, and which need one to be chosen.
 */
strays: Array<string>,
/**
 * What is wrong with a file, or doubtful about a run.
 */
faults: Array<string>, };

/**
 * A run of the level in play.
 */
export type PlayerRun = { name: string,
/**
 * How it ends, in words.
 */
ending: string,
/**
 * The text of an input file.
 */
input: string, };

/**
 * A diagnostic, for an editor.
 */
export type Problem = {
/**
 * How much it matters.
 */
severity: Severity,
/**
 * Its lasting name, such as `unknown-item`.
 */
code: string,
/**
 * The cause.
 */
message: string,
/**
 * The same for a browser, which has neither. Only this one is serialised, as `hint`.
 */
hint: string | null,
/**
 * What to underline. It is empty where something is missing, or for a level as a whole.
 */
span: { start: number, end: number, },
/**
 * The other places that have a part in it.
 */
related: Array<Label>,
/**
 * The change that mends it, where that is certain.
 */
fix: Fix | null, };

/**
 * What a search is asked.
 */
export type Question = {
/**
 * The texts of some wins. The best is improved, with the fast parts of the others. Without any, the
 * search starts from nothing.
 */
runs?: Array<string>,
/**
 * What a `GoalPicker` gives. Without it, any win will do.
 */
goal?: string,
/**
 * The text of a run to go on from, and how many of its ticks are kept.
 */
opening?: string, from?: number,
/**
 * Whether the highest score is wanted, and not the shortest time.
 */
isForScore?: boolean,
/**
 * The most ticks to simulate. By default, as many as `maprun` takes.
 */
budget?: number, seed?: number, };

/**
 * What playtesting has found in one level.
 */
export type Report = {
/**
 * From 1 to 10, unless the level could not be reviewed.
 */
difficulty: number | null,
/**
 * The first tells whether it can be won.
 */
findings: Array<Finding>, };

/**
 * One level of one file. What is not known of it is left out.
 */
export type Row = {
/**
 * The file's path.
 */
file: string,
/**
 * The level that it opens, unless the file was passed over.
 */
at: LevelAt | null,
/**
 * The level's name.
 */
title: string,
/**
 * Its author.
 */
author: string,
/**
 * How many rooms a dungeon has.
 */
rooms: number | null,
/**
 * The errors of the whole file.
 */
errors: number | null,
/**
 * Its warnings.
 */
warnings: number | null,
/**
 * `solved`, `no goal`, `impossible`, `unknown`, `faulty`, `not marked` or `passed over`.
 */
verdict: string,
/**
 * The length of the win.
 */
steps: number | null,
/**
 * The first slip, and why there is no win.
 */
remark: string, };

export type Rules = "cave" | "platform" | "dungeon";

/**
 * A level to start from.
 */
export type Sample = { group: Group, format: Format, name: string, text: string,
/**
 * An input that wins it, unless its text has one.
 */
win: string | null, };

/**
 * Fields under a heading.
 */
export type Section = {
/**
 * The heading, such as `Path` or `Every mine`. No two in a form are the same.
 */
title: string,
/**
 * Whether it is shown unfolded at first.
 */
is_open: boolean,
/**
 * The fields.
 */
fields: Array<Field>, };

/**
 * What is moved, mirrored, copied or deleted together.
 */
export type Selection = {
/**
 * Whole cells, whose tiles are selected. Of a thing that is partly in it, only that part moves.
 */
area: [[number, number], [number, number]] | null,
/**
 * The ids of the things.
 */
things: Array<string>,
/**
 * Once it has been moved or pasted, what it takes to uncover what lies under it.
 */
floating: string | null, };

/**
 * How much a diagnostic matters.
 */
export type Severity = "error" | "warning" | "note";

/**
 * An outline in a level.
 */
export type Shape = { "kind": "circle",
/**
 * Its middle.
 */
at: [number, number],
/**
 * Its radius.
 */
radius: number, } | { "kind": "box",
/**
 * Its corners.
 */
area: [[number, number], [number, number]], };

/**
 * A level's link.
 */
export type SharedLink = {
/**
 * The whole address.
 */
link: string,
/**
 * If that holds the level compiled, to fit a chat message: the longer one with the text as typed.
 */
withText: string | null, };

/**
 * A way to round each coordinate: to `offset` plus a multiple of `step`.
 */
export type Snap = {
/**
 * Its name for people, such as `Half cells`.
 */
label: string,
/**
 * The distance between allowed values.
 */
step: number,
/**
 * One of them.
 */
offset: number, };

/**
 * How play stands.
 */
export type State = { level: number, name: string, rules: Rules,
/**
 * The number of the episode that the level is played in.
 */
episode: number | null,
/**
 * What to ask before leaving it, if that would lose wins.
 */
episodeQuestion: string | null,
/**
 * The `--json` line of the state on show, if play is paused or over.
 */
result: string | null,
/**
 * How things stand, in words.
 */
status: string,
/**
 * Whether a dungeon waits for a command.
 */
takesText: boolean, isOver: boolean,
/**
 * Whether a run is being replayed, and has not come to its end.
 */
hasInputAhead: boolean, isMuted: boolean,
/**
 * Whether the editor of the run's inputs is open.
 */
isEditing: boolean, caption: Caption | null,
/**
 * A line that is on show for a few seconds.
 */
notice: string | null,
/**
 * The list of keys, while it is on show.
 */
help: KeyList | null,
/**
 * What must be answered before an episode or a dungeon's unsaved progress is dropped.
 */
question: string | null, };

/**
 * One use of a brush.
 */
export type Stroke = { "pencil": Array<[number, number]> } | { "line": [[number, number], [number, number]] } | { "rectangle": [[number, number], [number, number]] } | { "fill": [number, number] };

/**
 * What the list of drafts shows of one.
 */
export type Summary = {
/**
 * Its name.
 */
title: string,
/**
 * A text to draw its picture from, or none.
 */
pictured: string,
/**
 * Whether it was opened from a file.
 */
isFromFile: boolean, };

/**
 * New text in place of a span. An empty span inserts, and an empty text deletes.
 */
export type TextEdit = {
/**
 * What is replaced.
 */
span: { start: number, end: number, },
/**
 * What takes its place.
 */
text: string, };

/**
 * Something to select: an object, an area, a room, a door, an item.
 */
export type Thing = {
/**
 * Its name in a [`Change`](super::Change), such as `object 3` or `room 1,2`. It stays the
 * same when the thing's fields are set.
 */
id: string,
/**
 * Its name for people, such as `Locked door`.
 */
label: string,
/**
 * The parts of the text that make it, the main one first.
 */
spans: Array<{ start: number, end: number, }>,
/**
 * What the pointer can hit, and what is outlined. A door has its switch here too. The first
 * holds what is seen of the thing as the level starts.
 */
shapes: Array<Shape>,
/**
 * The points by which it is dragged. A drag that starts on a shape takes the nearest.
 */
handles: Array<Handle>, };

/**
 * One button of the palette.
 */
export type Tool = {
/**
 * Its name in a [`Change`](super::Change), such as `boulder`.
 */
id: string,
/**
 * Its name for people, such as `Boulder`.
 */
label: string,
/**
 * The heading that it stands under. The tools of a group follow each other.
 */
group: string,
/**
 * How it is used.
 */
gesture: Gesture,
/**
 * A sentence on what it makes, and on how to use it if that is not plain.
 */
help: string,
/**
 * Whether it makes anything by itself, of which a button could show a picture.
 */
is_pictured: boolean, };

/**
 * What a [`Finding`] is about.
 */
export type Topic = "win" | "all-gold" | "missing" | "skippable" | "needed" | "danger";

/**
 * A dungeon's story so far.
 */
export type Transcript = {
/**
 * The code of the dungeon's language.
 */
language: string,
/**
 * Each paragraph's tone, which is a class in the style sheet, and its text.
 */
paragraphs: Array<[string, string]>, };
