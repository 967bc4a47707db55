// Asking the search for more than a win, by pointing at the level.

import { GoalPicker } from "#wasm";
import { el, setText } from "../player/dom.ts";
import type { Area, GoalMark, Point, Question } from "../types.ts";
import "./goal.css";

const HOW =
  "Press gold or a switch to touch it, and again to avoid it. Press anywhere else to end there.";

/** The width in pixels that the level is drawn at. */
const WIDTH = 1200;

/** How many pixels of the page a press may miss a thing by. */
const SLACK = 10;

const DEMANDS = { free: "", touch: "Touch ", avoid: "Avoid ", reach: "Reach " };

export interface GoalSetting {
  pack: Uint8Array;
  isCave: boolean;
  bounds: Area;
  draw(canvas: HTMLCanvasElement, width: number, height: number): void;
  /** The texts of the level's wins. */
  wins: string[];
  /** The run in the player, and how far it has been played. */
  opening: { input: string; ticks: number } | undefined;
  /** `words` tell the question from others. */
  onAsk(question: Question, words: string): void;
}

/** It keeps its goal from one question to the next. */
export class GoalDialog {
  /** Where the things are that the last search did not get. */
  missed: Point[] = [];
  private readonly picker = new GoalPicker();
  private readonly forScore = checkbox();

  show({ pack, isCave, bounds, draw, wins, opening, onAsk }: GoalSetting): void {
    const { picker, forScore } = this;
    picker.setLevel(pack);
    const [[left, top], [right, bottom]] = bounds;
    const [width, height] = [right - left, bottom - top];
    const canvas = el("canvas");
    draw(canvas, WIDTH, Math.round((WIDTH * height) / width));
    const [rings, words] = [el("div"), el("p", { class: "goal-words", "aria-live": "polite" })];
    const [allGold, goesOn] = [checkbox(), checkbox()];

    const ring = ({ at: [x, y], radius, demand, label }: GoalMark, index: number) => {
      const isMissed = this.missed.some((point) => point[0] === x && point[1] === y);
      const name = `${DEMANDS[demand]}${label}${isMissed ? ", which was missed" : ""}`;
      const button = el("button", { class: `is-${demand}`, title: name, "aria-label": name });
      button.classList.toggle("is-missed", isMissed);
      const [across, down] = [(x - left) / width, (y - top) / height];
      button.style.cssText = `left: ${across * 100}%; top: ${down * 100}%; width: ${(200 * radius) / width}%`;
      // The pointer presses the picture under the rings, so only the keyboard comes here.
      button.onclick = (event) => {
        event.stopPropagation();
        picker.press(x, y, 0);
        update();
        (rings.children[index] as HTMLElement | undefined)?.focus();
      };
      return button;
    };
    const update = () => {
      rings.replaceChildren(...picker.marks().map(ring));
      allGold.checked = picker.allGold;
      setText(words, `Goal: ${picker.words() || "any win"}`);
    };
    const press = ({ clientX, clientY }: MouseEvent) => {
      const box = canvas.getBoundingClientRect();
      const scale = width / box.width;
      picker.press(
        left + (clientX - box.left) * scale,
        top + (clientY - box.top) * scale,
        SLACK * scale,
      );
      update();
    };
    const change = (act: () => void) => () => {
      act();
      update();
    };
    allGold.onchange = change(() => {
      picker.allGold = allGold.checked;
    });

    const from = opening && `from ${isCave ? "tick" : "frame"} ${opening.ticks}`;
    const ask = (runs: string[]) => () => {
      const kept = goesOn.checked ? opening : undefined;
      const parts = [picker.words(), forScore.checked && "highest score", kept && from];
      const question = { goal: picker.json(), isForScore: forScore.checked, runs };
      dialog.close();
      onAsk(
        { ...question, opening: kept?.input, from: kept?.ticks },
        parts.filter(Boolean).join("; "),
      );
    };
    const improve = el(
      "button",
      { disabled: wins.length === 0, onclick: ask(wins) },
      "Improve all the wins",
    );
    goesOn.onchange = () => {
      improve.disabled = goesOn.checked || wins.length === 0;
    };
    const picture = el("div", { class: "goal-picture", onclick: press }, canvas, rings);
    picture.style.setProperty("--shape", String(width / height));
    const dialog: HTMLDialogElement = el(
      "dialog",
      { class: "goal", "aria-label": "Set a goal", onclose: () => dialog.remove() },
      el("h2", { tabindex: -1, autofocus: true }, "Set a goal"),
      el("p", { class: "muted" }, isCave ? HOW.replace("gold or a switch", "a gem or a key") : HOW),
      picture,
      words,
      el(
        "div",
        { class: "goal-options" },
        el("label", {}, allGold, isCave ? "Every gem" : "All the gold"),
        el("label", {}, forScore, "Highest score"),
        from && el("label", {}, goesOn, `Go on ${from} of the run in the player`),
      ),
      el(
        "div",
        { class: "goal-buttons" },
        el("button", { onclick: change(() => picker.clear()) }, "Clear"),
        el("button", { onclick: () => dialog.close() }, "Close"),
        improve,
        el("button", { class: "primary", onclick: ask([]) }, "Search"),
      ),
    );
    update();
    document.body.append(dialog);
    dialog.showModal();
  }
}

function checkbox(): HTMLInputElement {
  return el("input", { type: "checkbox" });
}
