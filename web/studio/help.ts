// The keys and gestures, in a dialog.

import { el } from "../player/dom.ts";

const KEYS: Record<string, [keys: string, effect: string][]> = {
  Anywhere: [
    ["Ctrl+Enter", "Go between drawing and playing"],
    ["Ctrl+Z, Ctrl+Y", "Undo and redo, whether typed or drawn"],
    ["Drop or paste", "Open a level, a link, a run or an image"],
  ],
  Drawing: [
    ["V, Esc", "Select and drag"],
    ["A; S or Shift", "Select an area; select several things"],
    ["Ctrl+A, Ctrl+X, Ctrl+C, Ctrl+V", "Select all, cut, copy, paste"],
    ["X, Y", "Mirror the selection, or the whole level: left and right, top and bottom"],
    ["P, L, R, F", "Pencil, line, rectangle, fill"],
    ["Right button", "Erase a cell, a thing, or one point of a path"],
    ["Delete", "Remove what is selected"],
    ["Esc in a field", "Take back what was typed"],
    ["Wheel, +, -, 0", "Zoom; then drag an empty place to move about"],
    ["Arrows, Enter", "Move the selection or the cursor (faster with Shift); press and release"],
  ],
  Text: [
    ["Ctrl+Space", "Show what can be typed here"],
    ["F8", "Go to the next problem"],
    ["Ctrl+F", "Find and replace"],
    ["Point at it", "Explain it, and mark it in the level"],
  ],
};

export function showHelp(): void {
  const part = ([heading, rows]: [string, [string, string][]]) => [
    el("h3", {}, heading),
    el("dl", {}, ...rows.flatMap(([keys, effect]) => [el("dt", {}, keys), el("dd", {}, effect)])),
  ];
  const dialog: HTMLDialogElement = el(
    "dialog",
    { "aria-label": "Keys", onclose: () => dialog.remove() },
    // Otherwise the button would take the focus, and a low window would open at the end.
    el("h2", { tabindex: -1, autofocus: true }, "Keys"),
    ...Object.entries(KEYS).flatMap(part),
    el("p", { class: "muted" }, "Each game's own keys are under the ? below it, in Play."),
    el("form", { method: "dialog" }, el("button", { class: "primary" }, "Close")),
  );
  document.body.append(dialog);
  dialog.showModal();
}
