// Tables as spreadsheets read them.

export type Cell = string | number | null;

/** The byte order mark is what tells Excel that the file is UTF-8. */
export function csv(rows: Cell[][]): string {
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}

function cell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  // Even in quotes, such text would be run as a formula. An apostrophe keeps it text.
  const text = /^\s*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}
