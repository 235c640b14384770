import type { FileGroup } from '../common/file-groups';
import type { Link } from './fold-graph';

/** Up to this many arrows are all drawn. */
const FEW_LINKS = 24;
export const MOST_LINKS = 44;
/** Of each kind that would crowd out the structure: marked, upward, and those of the `more` box. */
const MOST_MARKED = 12;
const MOST_UPWARD = 4;
const MOST_OF_MORE = 2;

/** Importers first, such that few imports point back up. */
export function orderByDependency(links: readonly Link[]): FileGroup[] {
  // Of two boxes that import each other, the one with more imports goes above.
  const downward: Link[] = [];
  for (const link of links) {
    if (!reaches(downward, link.to, link.from)) {
      downward.push(link);
    }
  }
  const order = new Set<FileGroup>();
  const visit = (group: FileGroup): void => {
    if (!order.has(group)) {
      for (const link of downward.filter(({ to }) => to === group)) {
        visit(link.from);
      }
      order.add(group);
    }
  };
  for (const { from, to } of links) {
    visit(from);
    visit(to);
  }
  return [...order];
}

/**
 * The arrows worth drawing, from `links` given heaviest first. In a dense graph, those that a longer path
 * implies are left out, and then the lightest. Violations, requests and cycles come first.
 */
export function thinLinks(links: readonly Link[]): readonly Link[] {
  if (links.length <= FEW_LINKS) {
    return links;
  }
  // The `more` box is many things, so a path through it implies nothing.
  const touchesMore = ({ from, to }: Link): boolean => from.kind === 'more' || to.kind === 'more';
  const real = links.filter((link) => !touchesMore(link));
  const order = orderByDependency(real);
  const isDownward = ({ from, to }: Link): boolean => order.indexOf(from) < order.indexOf(to);
  const downward = real.filter(isDownward);
  const essential = downward.filter((link) => {
    const others = downward.filter((other) => other !== link);
    return !reaches(others, link.from, link.to);
  });
  const marked = new Set([
    ...links.filter((link) => link.isViolation),
    ...real.filter((link) => link.requests.length > 0),
    ...real.filter((link) => link.cycle === 'runtime'),
    ...real.filter((link) => link.cycle === 'types'),
  ]);
  const wanted = new Set([
    ...[...marked].slice(0, MOST_MARKED),
    ...links.filter(touchesMore).slice(0, MOST_OF_MORE),
    ...real.filter((link) => !isDownward(link)).slice(0, MOST_UPWARD),
    ...essential,
  ]);
  // No box may look unconnected when it is not.
  const anchors = [...new Set(links.flatMap(({ from, to }) => [from, to]))].flatMap(
    (group) => [...wanted, ...links].find((link) => touches(link, group)) ?? [],
  );
  const kept = new Set([...new Set([...anchors, ...wanted])].slice(0, MOST_LINKS));
  return links.filter((link) => kept.has(link));
}

export function touches(link: Link, group: FileGroup | undefined): boolean {
  return link.from === group || link.to === group;
}

function reaches(links: readonly Link[], start: FileGroup, goal: FileGroup): boolean {
  const reached = new Set([start]);
  for (const group of reached) {
    for (const { from, to } of links) {
      if (from === group) {
        reached.add(to);
      }
    }
  }
  return reached.has(goal);
}
