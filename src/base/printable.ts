/** Control characters but tab and line feed, and those that reorder text. As one class, it is many times faster. */
const CONTROLS = /[^\t\n -~\u00a0-\u2029\u202f-\u2065\u206a-\uffff]/g;

/** Shows control characters instead of passing them on: they can drive a terminal or reorder text. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(CONTROLS, '\uFFFD');
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space));
}

export function printableJson(value: unknown): string {
  return `${escapeControls(JSON.stringify(value, undefined, 2))}\n`;
}

/** JSON itself escapes only some control characters. A parser reads the same value either way. */
export function escapeControls(json: string): string {
  return json.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
