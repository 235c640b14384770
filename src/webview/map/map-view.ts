import { plural } from '../../base/format';
import type { ArchitectureDetails } from '../../report/details/architecture';
import { type FileGroup, trailOf } from '../common/file-groups';
import { host } from '../host';
import type { MapPlace, Navigable } from '../navigation';
import type { CycleKind, FoldedGraph, Link } from './fold-graph';

/** What the parts of the map are drawn from. */
export interface MapView extends Navigable {
  readonly details: ArchitectureDetails;
  readonly graph: FoldedGraph;
  readonly selectedGroup: FileGroup | undefined;
  readonly selectedLink: Link | undefined;
}

export const CYCLE_LABELS: Record<CycleKind, string> = { runtime: 'cycle', types: 'type-only cycle' };

export function changeMap(view: Navigable, change: Partial<MapPlace>): void {
  view.navigate({ map: { ...view.navigation.map, ...change } });
}

export function goTo(view: Navigable, trail: string[], change: Partial<MapPlace> = {}): void {
  changeMap(view, { trail, selected: undefined, zoom: undefined, ...change });
}

export function openGroup(view: MapView, group: FileGroup): void {
  if (group.kind === 'file') {
    host().post({ type: 'openFile', file: group.id });
  } else {
    goTo(view, [...trailOf(view.graph), group.id]);
  }
}

export function verbOf({ imports, requests }: Link): string {
  return [imports.length > 0 && 'imports', requests.length > 0 && 'calls'].filter(Boolean).join(' and ');
}

export function describeCounts({ imports, requests }: Link): string {
  const counts = [
    imports.length > 0 && plural(imports.length, 'import'),
    requests.length > 0 && plural(requests.length, 'request'),
  ];
  return counts.filter(Boolean).join(', ');
}

export function isTypesOnly({ imports, requests }: Link): boolean {
  return requests.length === 0 && imports.every(({ typeOnly }) => typeOnly);
}

export function describeMarks({ cycle, isViolation }: Pick<Link, 'cycle' | 'isViolation'>): string[] {
  return [...(cycle ? [CYCLE_LABELS[cycle]] : []), ...(isViolation ? ['layer violation'] : [])];
}
