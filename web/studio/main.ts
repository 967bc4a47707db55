// The studio's entry point.

import "../player/theme.css";
import "./studio.css";
import { messageOf } from "../player/dom.ts";
import { start } from "../player/module.ts";
import { App } from "./app.ts";
import { complain } from "./notices.ts";

const starting = document.getElementById("starting");
try {
  await start();
  addEventListener("error", (event) => event.error && complain(event.error));
  addEventListener("unhandledrejection", (event) => complain(event.reason));
  await new App(document.body).begin();
  starting?.remove();
} catch (error) {
  starting?.replaceChildren(`The studio cannot start in this browser: ${messageOf(error)}`);
}
