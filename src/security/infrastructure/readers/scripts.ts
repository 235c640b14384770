import type { Span } from '../../../code/findings/identity';
import { listAt, textAt, type Value } from '../values';

/** A command runs to a line's end, `;`, `&&` or `||`. Its pipes, quotations and expressions belong to it. */
const COMMAND =
  /#.*|(?:\$\{\{.{0,500}?\}\}|"(?:[^"\\\n]|\\[\s\S])*"|'[^'\n]*'|\\[\s\S]|\|[ \t]*\n|(?<!\|)\|(?!\|)|(?<!&)&(?!&)|[ \t]+(?![ \t#])|[^\s;&|])+/g;

/** Finds the places of a text's parts, which must be asked for in order. Escapes and folding make them differ from the source. */
export function locatorIn(source: string, { start, end }: Span): (part: string) => Span {
  const written = source.slice(start, end);
  let from = 0;
  return (part) => {
    const [line = ''] = part.split('\n');
    for (const opening of [line, line.slice(0, 20), line.split(' ')[0] ?? '']) {
      const index = written.indexOf(opening, from);
      if (index >= 0) {
        from = index + opening.length;
        return { start: start + index, end: Math.min(end, start + index + line.length) };
      }
    }
    return { start, end };
  };
}

/** The commands of a shell script, each on one line and without comments. */
export function commandsOf(
  script: Value | undefined,
  source: string,
  expand: (command: string) => string = (command) => command,
): Value | undefined {
  if (script?.kind !== 'text') {
    return undefined;
  }
  const locate = locatorIn(source, script);
  const commands = [...script.text.matchAll(COMMAND)].flatMap(([written]) => {
    const command = written.replace(/^(?:\s|\\\n)+/, '').trimEnd();
    const place = command === '' ? undefined : locate(command);
    return place && !command.startsWith('#')
      ? textAt(place, expand(command.replace(/\\?\n/g, ' ').trimEnd()))
      : [];
  });
  return listAt(script, commands);
}
