// The bundled campaign, played as on an exported page. Its progress is the player's, and no draft.

import { campaign, campaignParts } from "#wasm";
import { Page } from "../page/page.ts";
import { el } from "../player/dom.ts";
import { levelsOf } from "../services/files.ts";
import type { Screen } from "./screen.ts";

export const addressOfCampaign = (part: number) => `#campaign=${part}`;

/** The part of the campaign that the address names, if it names one. */
export function campaignInAddress(): number | undefined {
  const named = new URLSearchParams(location.hash.slice(1)).get("campaign");
  return [...campaignParts().keys()].find((part) => String(part) === named);
}

export class Campaign implements Screen {
  readonly element = el("main", { class: "campaign" });
  /** Where it was last asked to go. */
  address = location.href;
  private readonly page: Page;

  constructor(readonly part: number) {
    const { pack, listings } = levelsOf(campaign(part));
    const contents = { title: campaignParts()[part] ?? "", listings, level: null, input: null };
    const address = `${addressOfCampaign(part)}&`;
    this.page = new Page(this.element, pack, { ...contents, ghosts: [], reports: [] }, address);
  }

  /** It also follows each later change of the address within this part. */
  enter(): void {
    this.page.follow();
    this.address = location.href;
  }

  settle(): void {
    this.page.player.settle();
  }

  get wouldLoseWork(): boolean {
    return this.page.player.wouldLoseGame;
  }

  get leaving(): string | undefined {
    return this.page.episodeQuestion;
  }

  destroy(): void {
    this.page.destroy();
    this.element.remove();
  }
}
