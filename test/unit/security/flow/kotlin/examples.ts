import { expect } from 'vitest';
import { flowsIn } from '../../../../support/flows';

/** Kotlin's `$` is written `§`, to keep it apart from that of a template here. */
export function kotlin(text: string) {
  return `${text.replaceAll('§', '$').replace(/^ {4}/gm, '').trim()}\n`;
}

/**
 * In `statements`, `input()` is a request's parameter and `sink(…)` runs SQL. A line that ends in `//!` must be
 * reported, and no other. `declarations` stand at the top level, and may use `sink` too.
 */
export async function expectKotlin(
  statements: string,
  declarations = '',
  others: Record<string, string> = {},
) {
  const page = kotlin(`package app
    import javax.servlet.http.*
    ${declarations}
    lateinit var db: java.sql.Statement
    fun handle(request: HttpServletRequest, flag: Boolean) {
      ${statements.replaceAll('input()', 'request.getParameter("a")')}
    }`);
  const files = Object.fromEntries(
    Object.entries({ 'app/Page.kt': page, ...others }).map(([path, text]) => [
      path,
      kotlin(text).replaceAll('input()', 'current.getParameter("a")').replaceAll('sink(', 'db.execute('),
    ]),
  );
  const { flows, bounded, partlyParsed } = await flowsIn(files);
  const reported = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').filter((_, at) => flows.some(({ file, line }) => file === path && line === at + 1)),
  );
  const marked = Object.values(files).flatMap((text) =>
    text.split('\n').filter((line) => line.endsWith('//!')),
  );
  expect(reported).toEqual(marked);
  expect([...bounded, ...partlyParsed]).toEqual([]);
}
