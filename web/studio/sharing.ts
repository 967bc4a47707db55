// The menus that give a level away: as a link, or as a file.

import { el } from "../player/dom.ts";
import { download, gif, picture, playablePage } from "../services/downloads.ts";
import type { NamedFile } from "../services/files.ts";
import type { Format } from "../types.ts";
import { compileAll, forOriginal } from "./compiler.ts";
import { type MenuItem, menu } from "./controls.ts";
import { complain, guarded, tell } from "./notices.ts";
import { packLink } from "./stored/links.ts";

/** The work as it stands. */
export interface Work {
  title: string;
  format: Format | null;
  text: string;
  images: NamedFile[];
  /** The level on show: its index, its part of the text, and its pack unless it has errors. */
  level: number;
  levelText: string;
  pack: Uint8Array | undefined;
  run: string | undefined;
}

const HAS_ERRORS = "Mend the errors first";
const NO_RUN = "Play the level first, or find a win";

export function linkMenu(current: () => Work): HTMLElement {
  return menu("link", "Copy link", () => {
    const work = current();
    return [
      {
        label: "The level",
        detail: "All of it is in the address",
        act: guarded(() => copyLink(work)),
      },
      {
        label: "The level and the run",
        detail: "It opens playing the run",
        obstacle: work.run === undefined ? NO_RUN : undefined,
        act: guarded(() => copyLink(work, work.run)),
      },
    ];
  });
}

async function copyLink({ levelText: text, images }: Work, input?: string): Promise<void> {
  const link = location.href.replace(/#.*/, "") + (await packLink({ text, input, images }));
  const advice = "It names a file on this computer. A friend can paste it into their own studio.";
  try {
    await navigator.clipboard.writeText(link);
    tell(location.protocol === "file:" ? `Link copied. ${advice}` : "Link copied.");
  } catch {
    showLink(link);
  }
}

/** A page that is served without TLS may not use the clipboard. */
function showLink(link: string): void {
  const field = el("input", { readonly: true, value: link, "aria-label": "The link" });
  const dialog: HTMLDialogElement = el(
    "dialog",
    { "aria-label": "Copy this link", onclose: () => dialog.remove() },
    el("h2", {}, "Copy this link"),
    el("form", { method: "dialog" }, field, el("button", { class: "primary" }, "Done")),
  );
  document.body.append(dialog);
  dialog.showModal();
  field.select();
}

export function downloadMenu(current: () => Work): HTMLElement {
  return menu("download", "Download", () => downloads(current()));
}

function downloads({ title, format, text, images, level, pack, run }: Work): MenuItem[] {
  const stem = [...title.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")].slice(0, 60).join("");
  const name = stem.replace(/^-|-$/g, "") || "level";
  const source = `${name}.${format === "cave" ? "emdl" : "txt"}`;
  const item = (label: string, detail: string, act: (pack: Uint8Array) => unknown, lacks = "") => ({
    label,
    detail,
    obstacle: pack ? lacks || undefined : HAS_ERRORS,
    act: guarded(() => pack && act(pack)),
  });
  const noRun = run === undefined ? NO_RUN : "";
  const everyLevel = () => {
    const all = compileAll([text], images);
    const faulty = all.listings.filter(({ slot }) => slot === null).length;
    if (faulty > 0) complain(`Levels that have errors are left out: ${faulty}.`);
    return all;
  };
  const page = async (input?: string) => {
    const { pack, listings } = everyLevel();
    const chosen = input === undefined && listings.length > 1 ? undefined : level;
    download(`${name}.html`, await playablePage({ pack, listings, title, level: chosen, input }));
  };
  const saveSource = (text: string) => {
    download(source, text);
    if (images.length > 0) tell("A source only names its images. A compiled level holds them.");
  };
  return [
    item("Playable page", "One HTML file, for anyone to play", () => page()),
    item("Playable page with the run", "It opens playing the run", () => page(run), noRun),
    { label: "Source", detail: "The text as you see it", act: () => saveSource(text) },
    item("Source for the original game", "Tidied into the form that it loads", () => {
      const { text, warnings } = forOriginal(everyLevel().pack);
      saveSource(text);
      for (const warning of warnings) complain(warning);
    }),
    item("Compiled level", "A .bin, for maprun", () => download(`${name}.bin`, everyLevel().pack)),
    item("Picture", "A PNG of the whole level", (pack) =>
      download(`${name}.png`, picture(pack, 0)),
    ),
    item(
      "Animation",
      "A GIF of the run",
      async (pack) => {
        tell("Making the GIF…");
        download(`${name}.gif`, await gif(pack, 0, run ?? ""));
      },
      noRun,
    ),
    item("Run", "Its keys, as an input file", () => download(`${name}.input`, run ?? ""), noRun),
  ];
}
