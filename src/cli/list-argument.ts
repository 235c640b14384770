import { dedent } from '../base/text';

/** No option has a space after its dashes. */
const STARTS_LIKE_A_LIST = /^-+\s/;

export function withListAsText(argv: readonly string[]): string[] {
  return argv[2] === 'verify' ? argv.map(asText) : [...argv];
}

/** A Markdown list starts with a dash, and would be read as an option. A line break before it changes nothing else. */
function asText(argument: string): string {
  const text = argument.includes('\n') ? dedent(argument) : argument;
  return STARTS_LIKE_A_LIST.test(text) ? `\n${text}` : text;
}
