import { escapeControls, printable } from '../../base/printable';

export function escapeText(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** JSON with no `<` that could end its element, and no separator that an editor would offer to remove. */
export function embeddedJson(value: unknown): string {
  return escapeControls(JSON.stringify(value)).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * For our own bundle, where these marks occur only in strings and patterns. After `<!--`, an HTML parser may
 * read past the script's end tag.
 */
export function embeddedScript(bundle: string): string {
  return bundle
    .replace(/^\/\/# sourceMappingURL=.*$/m, '')
    .replaceAll('<!--', '<!\\x2d-')
    .replace(/<\/(?=script)/gi, '<\\/');
}

/** Puts a font, given in base64, in place of its address in a style sheet. */
export function embeddedFont(style: string, font: string): string {
  return style.replace(/url\([^)]*\)/, `url("data:font/ttf;base64,${font}")`);
}
