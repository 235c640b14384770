import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { checkInfrastructure } from '../../../support/infrastructure';

const FOLDER = join(import.meta.dirname, '../../../../rules/infrastructure');
const MARK = / # (?:! (.+)|ok)$/gm;

const FILES = readdirSync(FOLDER)
  .sort()
  .map((name) => ({
    name,
    ...(load(readFileSync(join(FOLDER, name), 'utf8')) as {
      infrastructure: unknown[];
      examples: Record<string, string>;
    }),
  }));

test.each(FILES)(
  'the examples of $name hold, and show each rule',
  async ({ name, infrastructure, examples }) => {
    const expected = Object.entries(examples).flatMap(([path, text]) =>
      text
        .split('\n')
        .flatMap((line, index) =>
          ([...line.matchAll(MARK)][0]?.[1]?.split(' ') ?? []).map((mark) => `${path}:${index + 1} ${mark}`),
        ),
    );
    // The marks go, since JSON and most lines of a Dockerfile can hold no comment.
    const saved = (lineEnd: string) =>
      Object.fromEntries(
        Object.entries(examples).map(([path, text]) => [
          path,
          text.replace(MARK, '').replaceAll('\n', lineEnd),
        ]),
      );
    const { found, rules, faults } = await checkInfrastructure(saved('\n'));
    expect(faults).toEqual([]);
    expect(found.toSorted()).toEqual(expected.toSorted());
    expect((await checkInfrastructure(saved('\r\n'))).found).toEqual(found);
    expect(Object.values(examples).join('\n'), 'It needs a line marked "ok"').toMatch(/# ok$/m);

    const before = FILES.filter((file) => file.name < name).flatMap((file) => file.infrastructure).length;
    expect(infrastructure.filter((_, index) => !rules.includes(before + index))).toEqual([]);
  },
);
