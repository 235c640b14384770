import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/base/errors';
import { FileFault } from '../../../src/base/file-fault';
import { readReport } from '../../../src/coverage/formats/read-report';
import { lcov, measure, projectOf, report } from './measure-folder';

const REPORTS = [
  'javascript/nyc/lcov.info',
  'javascript/nyc/coverage-final.json',
  'python/7.10.7/coverage.xml',
  'python/7.10.7/coverage.json',
  'java/jacoco.xml',
  'go/coverage.out',
];

describe.each(REPORTS)('%s', (path) => {
  const text = report(path);
  const name = path.split('/').at(-1)!;

  it('is the same with a BOM, in UTF-16, with CRLF and under a name in capitals', async () => {
    const { files } = await measure({ ...projectOf(path), [name]: text });
    expect(files).not.toEqual([]);
    const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    for (const bytes of [
      windows,
      Buffer.from(windows, 'utf16le'),
      Buffer.from(windows, 'utf16le').swap16(),
    ]) {
      expect((await measure({ ...projectOf(path), [name.toUpperCase()]: bytes })).files).toEqual(files);
    }
  });

  it.each([
    [text.trimEnd().slice(0, -6), 'it is cut off'],
    [
      `<<<<<<< HEAD\n${text}\n=======\n${text}\n>>>>>>> main\n`,
      'it has an unresolved merge conflict at line 1',
    ],
  ])('names the damage, and the other report is still read (%#)', async (damaged, cause) => {
    const files = { [name]: damaged, 'other.lcov': lcov('a.js'), 'a.js': '' };
    for (const named of [[], [name, 'other.lcov']]) {
      const measured = await measure(files, named);
      expect(measured.faults).toEqual([{ file: name, cause }]);
      expect(measured.files.map(({ file }) => file)).toEqual(['a.js']);
    }
  });

  it('gives sound counts or a fault, however it is changed', () => {
    const pieces = [
      '',
      '-1',
      '0',
      '1e999',
      '9'.repeat(30),
      '999999',
      'null',
      '[]',
      '"',
      '<',
      '\n',
      ',',
      '__proto__',
    ];
    const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...pieces)), { minLength: 1, maxLength: 3 });
    const check = (changes: [number, string][]) => {
      const tokens = text.split(/\b/);
      for (const [at, piece] of changes) {
        tokens[at % tokens.length] = piece;
      }
      try {
        return (readReport(tokens.join(''))?.entries ?? []).every(
          ({ lines, branches = new Map() }) =>
            [...lines].every(([line, hits]) => line >= 1 && Number.isSafeInteger(hits) && hits >= 0) &&
            [...branches].every(
              ([line, { covered, total }]) => line >= 1 && covered >= 0 && covered <= total,
            ),
        );
      } catch (error) {
        return error instanceof FileFault;
      }
    };
    expect(fc.check(fc.property(edits, check), { seed: 1, numRuns: 200 }).counterexample).toBeNull();
  });
});

it.each([
  ['mode: set\na.go:1.1,4000000000.1 1 1\n', 'it has 4000000000 where a line number should be, at line 2'],
  ['mode: set\na.go:9.1,2.1 1 1\n', 'it has a block with an impossible range, at line 2'],
  [
    `mode: set\n${[1, 2, 3, 4, 5, 6].map((file) => `${file}.go:1.1,999999.1 1 1\n`).join('')}`,
    'it spans more than 5,000,000 lines in all',
  ],
  ['SF:a.js\nDA:1,1\nSF:b.js\nend_of_record\n', 'it has a record that is cut off, at line 3'],
  [
    'SF:a.js\nDA:1,many\nend_of_record\n',
    'it has something else where a number of hits should be, at line 2',
  ],
  ['{"a.js": {"statementMap": {}, "s": 1}}', 'it has a missing or impossible value in "s"'],
])('refuses an impossible report (%#)', (text, cause) => {
  expect(() => readReport(text)).toThrow(cause);
});

it('bounds hits that overflowed', () => {
  const { entries } = readReport('SF:a.c\nDA:1,1e999\nDA:2,-5\nend_of_record\n')!;
  expect([...entries[0].lines.values()]).toEqual([Number.MAX_SAFE_INTEGER, 0]);
});

it('leaves XML entities as they are', () => {
  const { entries } = readReport(
    '<!DOCTYPE coverage [<!ENTITY name "a.js">]><coverage line-rate="1"><class filename="&name;"/></coverage>',
  )!;
  expect(entries.map(({ path }) => path)).toEqual(['&name;']);
});

it.each([
  ['absent.info', 'it does not exist'],
  ['empty.info', 'it is empty'],
  [
    'notes.txt',
    'it is not lcov, Istanbul JSON, Cobertura, coverage.py JSON, JaCoCo XML, a Go profile, OpenCover, Clover or SimpleCov',
  ],
  ['src', 'it is not a regular file'],
])('refuses %s when it is named', async (name, cause) => {
  await expect(measure({ 'empty.info': '', 'notes.txt': 'Hello', 'src/a.js': '' }, [name])).rejects.toEqual(
    new InputError(`The coverage report ${name} cannot be used: ${cause}.`),
  );
});
