/** Notifications turn `[text](command:…)` into a link, and a file's name can have that shape. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
