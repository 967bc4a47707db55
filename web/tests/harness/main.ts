// Stands in for the studio's page, so that tests can call its services directly.

import { start } from "../../player/module.ts";
import * as downloads from "../../services/downloads.ts";
import { embeddedFiles } from "../../services/files.ts";
import { search } from "../../services/search.ts";

const services = start().then(async () => {
  const given = await embeddedFiles();
  const bytes = (index: number) => given[index]?.bytes ?? new Uint8Array();
  return { ...downloads, search, bytes };
});

declare global {
  interface Window {
    services: typeof services;
  }
}

window.services = services;
