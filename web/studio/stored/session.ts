// What one tab remembers over a reload: undo histories, and where in a list the user was. None of it
// is work, so where there is no room it is let go.

const PREFIX = "mapc.";

export function remember(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {}
}

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}
