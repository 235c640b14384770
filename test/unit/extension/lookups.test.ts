import { expect, test } from 'vitest';
import { scopeOfPaths } from '../../../src/analyses/scope';
import { withoutIcons } from '../../../src/extension/editor/plain-text';
import { dependentsIn, describeUses } from '../../../src/extension/pickers/dependents';
import { changeMatters } from '../../../src/extension/sidebar/relevant-changes';
import type { Depth } from '../../../src/report/details/depth';
import type { Outcome } from '../../../src/report/report';

const GO = { name: 'Go', files: 1, depth: 'syntax' } as const;
const RUBY = { name: 'Ruby', files: 1, depth: 'text' } as const;

function dependentsOfLib(edges: string[], languages: Depth['languages'], outcome: Outcome = 'complete') {
  const imports = edges.map((edge) => {
    const [from = '', to = ''] = edge.split(' ');
    return { from, to, line: 1, kind: 'static' as const, typeOnly: false };
  });
  const depth = { languages, partlyParsed: [] };
  return dependentsIn({ scope: { paths: ['lib'] }, outcome, details: { imports, depth } });
}

test('dependents are the imports that enter the scope', () => {
  const edges = ['z lib/a', 'z lib/b', 'lib/a lib/b', 'lib/a other', 'library/c lib/a'];
  const { imports, summary } = dependentsOfLib(edges, [GO]);
  expect(imports.map(({ from }) => from)).toEqual(['library/c', 'z', 'z']);
  expect(summary).toBe('2 files import lib.');
});

test('an empty list says whether it can be relied on', () => {
  expect(dependentsOfLib([], [GO]).summary).toBe('No other file imports lib.');
  expect(dependentsOfLib([], [GO, RUBY]).summary).toContain('Its Ruby was not parsed.');
  expect(dependentsOfLib([], [GO], 'partial').summary).toContain('there may be more');
  expect(dependentsOfLib([], [RUBY]).summary).toMatch(/cannot tell.*Ruby/);
  expect(dependentsOfLib([], []).summary).toMatch(/cannot tell.*files of this kind/);
  expect(dependentsOfLib(['a.js lib/data.json'], []).summary).toBe('1 file imports lib.');
});

test('the uses of a name are counted, and those of a method come with their doubt', () => {
  const symbol = { name: 'save', file: 'a', line: 1, isMember: false, uses: [] };
  expect(describeUses(symbol, 'complete')).toBe('Nothing uses save.');
  const uses = [2, 3].map((line) => ({ file: 'b', line }));
  expect(describeUses({ ...symbol, isMember: true, uses }, 'partial')).toMatch(
    /^2 uses of save in 1 file.*by its name.*may be more/,
  );
});

test('a view’s folders become a scope', () => {
  expect(scopeOfPaths(['packages/core/', 'a.js'])).toEqual({ paths: ['packages/core', 'a.js'] });
  expect(scopeOfPaths(['packages/core/', ''])).toEqual({ paths: [] });
});

test('text cannot draw an icon in a quick pick', () => {
  expect(withoutIcons('$(check) $(bug)')).toBe('$\u200b(check) $\u200b(bug)');
});

test('builds, git and ignored files do not refresh the sidebar', () => {
  const matters = changeMatters([
    { file: 'dist/', reason: 'generated' },
    { file: 'debug.log', reason: 'ignored' },
    { file: 'big.js', reason: 'oversized' },
  ]);
  const paths = ['dist', 'dist/a.js', 'distance.js', 'debug.log', '.git/index', '.gitignore', 'big.js'];
  expect(paths.filter(matters)).toEqual(['distance.js', '.gitignore', 'big.js']);
});
