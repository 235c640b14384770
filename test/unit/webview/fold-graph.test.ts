import { describe, expect, it } from 'vitest';
import type { Component, Cycle } from '../../../src/report/details/architecture';
import {
  type FoldedGraph,
  foldGraph,
  type GraphFacts,
  type Link,
  MOST_NODES,
  trailToShow,
} from '../../../src/webview/map/fold-graph';
import { layoutGraph } from '../../../src/webview/map/layout-graph';
import { MOST_LINKS, thinLinks, touches } from '../../../src/webview/map/thin-links';

/** `a>b` is an import and `a~b` a type-only one; a lone name is a file without any. */
function factsOf(arrows: string[], rest: Partial<GraphFacts> = {}): GraphFacts {
  const names = new Set(arrows.flatMap((arrow) => arrow.split(/[>~]/)));
  return {
    files: [...names].map((file) => ({ file, lines: 10 })),
    imports: arrows.flatMap((arrow) => {
      const [from, to] = arrow.split(/[>~]/);
      return to ? { from: from!, to, line: 1, kind: 'static', typeOnly: arrow.includes('~') } : [];
    }),
    cycles: [],
    components: [],
    violations: [],
    parts: [],
    requests: [],
    ...rest,
  };
}

const components = (...paths: string[]) => paths.map((path) => ({ path }) as Component);
const cycle = (typeOnly: boolean, ...tangle: string[]): Cycle => ({
  files: tangle,
  tangle,
  steps: [],
  typeOnly,
});
const ids = (graph: FoldedGraph) => graph.groups.map(({ id }) => id).sort();
const arrowsOf = (links: readonly Link[]) => links.map(({ from, to }) => `${from.id}>${to.id}`);
const range = (length: number) => Array.from({ length }, (_, index) => index);
const allPairs = (count: number) => range(count).flatMap((a) => range(a).map((b) => `f${a}>f${b}`));

describe('foldGraph', () => {
  it('starts at the components, giving a file to the longest one', () => {
    const facts = factsOf(['main>src/a', 'src/a>src/db/b', 'src/c>src/db/b', 'src/a>src/c'], {
      components: components('', 'src/', 'src/db/'),
    });
    const graph = foldGraph(facts, []);
    expect(ids(graph)).toEqual(['./', 'src/', 'src/db/']);
    expect(arrowsOf(graph.links)).toEqual(['src/>src/db/', './>src/']);
    expect(graph.links[0]!.imports).toHaveLength(2);

    const opened = foldGraph(facts, ['src/']);
    expect(arrowsOf(opened.links)).toEqual(['src/a>src/c']);
    expect(arrowsOf(opened.outerLinks)).toEqual(['./>src/a', 'src/a>src/db/', 'src/c>src/db/']);
  });

  it('skips single-child folders, opens one that holds most of the code, and ignores a stale trail', () => {
    const deep = foldGraph(factsOf(['src/main/java/a/A>src/main/java/b/B']), ['gone/']);
    expect(ids(deep)).toEqual(['src/main/java/a/', 'src/main/java/b/']);
    expect(deep.opened).toEqual([]);
    const monorepo = factsOf(['packages/a/x', 'packages/b/x', 'packages/c/x', 'tools/x']);
    expect(ids(foldGraph(monorepo, []))).toEqual(['packages/a/', 'packages/b/', 'packages/c/', 'tools/']);
  });

  it('folds the smallest siblings, and every one can still be reached', () => {
    const facts = factsOf([], {
      files: range(100).map((index) => ({ file: `f${index}`, lines: index + 1 })),
    });
    const seen: string[] = [];
    const trail: string[] = [];
    for (let hasMore = true; hasMore; ) {
      const { groups } = foldGraph(facts, trail);
      expect(groups.length).toBeLessThanOrEqual(MOST_NODES);
      seen.push(...groups.filter(({ kind }) => kind === 'file').map(({ id }) => id));
      hasMore = groups.at(-1)!.kind === 'more';
      trail.push(groups.at(-1)!.id);
    }
    expect(seen).toEqual(range(100).map((index) => `f${99 - index}`));
  });

  it('marks the imports of cycles and violations, and no others', () => {
    const facts = factsOf(['a>b', 'b>a', 'b>c', 'c~a', 'c>d'], {
      cycles: [cycle(false, 'a', 'b'), cycle(true, 'a', 'b', 'c')],
      violations: [{ from: 'c', to: 'd', line: 1, fromLayer: 'low', toLayer: 'high' }],
    });
    const { links } = foldGraph(facts, []);
    expect(links.map((link) => link.cycle)).toEqual(['runtime', 'runtime', 'types', 'types', undefined]);
    expect(arrowsOf(links.filter((link) => link.isViolation))).toEqual(['c>d']);
  });

  it('finds the level at which a cycle can be seen', () => {
    const facts = factsOf(['a/x/1>a/x/2', 'a/y', 'b/z'], { components: components('a/', 'b/') });
    expect(trailToShow(facts, ['a/x/1', 'a/x/2'])).toEqual(['a/', 'a/x/']);
    expect(trailToShow(facts, ['a/y', 'b/z'])).toEqual([]);
  });
});

describe('thinLinks', () => {
  it('leaves a small graph whole', () => {
    expect(thinLinks(foldGraph(factsOf(allPairs(4)), []).links)).toHaveLength(6);
  });

  it('drops what a longer path implies, but not a violation', () => {
    const violations = [{ from: 'f9', to: 'f0', line: 1, fromLayer: 'a', toLayer: 'b' }];
    const { links } = foldGraph(factsOf(allPairs(10), { violations }), []);
    const chain = range(9).map((index) => `f${index + 1}>f${index}`);
    expect(arrowsOf(thinLinks(links)).sort()).toEqual([...chain, 'f9>f0'].sort());
  });

  it('bounds a graph in which nothing is implied, and leaves no box unconnected', () => {
    const graph = foldGraph(factsOf(range(12).flatMap((a) => range(12).map((b) => `a${a}>b${b}`))), []);
    const kept = thinLinks(graph.links);
    expect(kept).toHaveLength(MOST_LINKS);
    expect(graph.groups.filter((group) => !kept.some((link) => touches(link, group)))).toEqual([]);
  });
});

it('lays out importers above, wraps wide rows, and lets no boxes overlap', () => {
  const arrows = [
    ...range(22).map((index) => `importer-${index}>constructor`),
    'constructor>importer-0',
    'alone',
  ];
  const { boxes, routes, width, height } = layoutGraph(foldGraph(factsOf(arrows), []));
  expect(width).toBeLessThan(1200);
  const all = [...boxes.values()];
  for (const box of all) {
    const overlapping = all.filter(
      (other) =>
        Math.abs(other.x - box.x) < (other.width + box.width) / 2 && Math.abs(other.y - box.y) < box.height,
    );
    expect(overlapping).toEqual([box]);
    expect(box.x + box.width / 2).toBeLessThan(width);
    expect(box.y + box.height / 2).toBeLessThan(height);
  }
  const upward = [...routes].filter(([, route]) => route[0]!.y > route.at(-1)!.y).map(([link]) => link);
  expect(arrowsOf(upward)).toEqual(['constructor>importer-0']);
});
