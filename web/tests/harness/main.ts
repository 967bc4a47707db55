// Stands in for the studio's page, so that tests can call its services directly.

import { start } from "../../player/module.ts";
import * as downloads from "../../services/downloads.ts";
import * as files from "../../services/files.ts";
import { Marks } from "../../services/marks.ts";
import * as search from "../../services/search.ts";
import "../../player/theme.css";

const services = start().then(async () => {
  const given = await files.embeddedFiles();
  const bytes = (index: number) => given[index]?.bytes ?? new Uint8Array();
  return { ...downloads, ...files, ...search, Marks, given, bytes };
});

declare global {
  interface Window {
    services: typeof services;
  }
}

window.services = services;
