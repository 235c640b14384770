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

export function describeMarks({ cycle, isViolation }: Pick<Link, 'cycle' | 'isViolation'>): string[] {
  return [...(cycle ? [CYCLE_LABELS[cycle]] : []), ...(isViolation ? ['layer violation'] : [])];
}
