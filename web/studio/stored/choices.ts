// What the user has chosen for all drafts: light or dark, and whether an N level's text is on show.

const PREFIX = "mapc.studio.";

// Where storage is off a choice lasts as long as its screen, which is not worth a message.
function chosen(name: string): string | null {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

function choose(name: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {}
}

/** It follows the system until the user chooses. */
export function restoreTheme(): void {
  const theme = chosen("theme");
  if (theme) document.documentElement.dataset.theme = theme;
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  choose("theme", dataset.theme);
}

/** An N level's text is a wall of digits, so it is folded away until it is asked for. */
export function wantsNText(): boolean {
  return chosen("n-text") === "shown";
}

export function chooseNText(isShown: boolean): void {
  choose("n-text", isShown ? "shown" : "folded");
}
