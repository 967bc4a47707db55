// Light or dark. It follows the system until the user chooses.

const KEY = "mapc.studio.theme";

// Where storage is off the choice lasts as long as the page, which is not worth a message.
function quietly(use: () => void): void {
  try {
    use();
  } catch {}
}

export function restoreTheme(): void {
  quietly(() => {
    const theme = localStorage.getItem(KEY);
    if (theme) document.documentElement.dataset.theme = theme;
  });
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  dataset.theme = theme;
  quietly(() => localStorage.setItem(KEY, theme));
}
