import picomatch from 'picomatch';
import type { ResolvedImport } from '../../code/imports/import-graph-types';
import { PROJECT_CONFIG_PATH } from '../../config/project-config';
import type { LayerRule } from '../../config/settings';
import type { Problem } from '../../report/report';

export interface Violation {
  edge: ResolvedImport;
  fromLayer: string;
  toLayer: string;
}

/** The layers of the project's configuration, top first. */
export class LayerRules {
  private readonly matchers: ((path: string) => boolean)[];
  private readonly known = new Map<string, LayerRule | undefined>();

  constructor(private readonly layers: readonly LayerRule[]) {
    this.matchers = layers.map(({ paths }) => {
      const globs = paths.map((path) => path.replace(/^\.?\/|\/$/g, '') || '**');
      return picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true });
    });
  }

  /** Files that are in no layer may import anything. */
  violationsIn(edges: readonly ResolvedImport[]): Violation[] {
    if (this.layers.length === 0) {
      return [];
    }
    return edges.flatMap((edge) => {
      const from = this.layerOf(edge.from);
      const to = this.layerOf(edge.to);
      const isAllowed = !from || !to || this.allows(from, to);
      return isAllowed ? [] : [{ edge, fromLayer: from.name, toLayer: to.name }];
    });
  }

  /** A layer with a mistyped path would pass for one that is never violated. */
  emptyLayers(paths: readonly string[]): Problem[] {
    return this.layers
      .filter((layer) => !paths.some((path) => this.layerOf(path) === layer))
      .map(({ name }) => ({
        code: 'empty-layer',
        message: `The layer "${name}" holds no file, so it was not checked.`,
        file: PROJECT_CONFIG_PATH,
      }));
  }

  private allows(from: LayerRule, to: LayerRule): boolean {
    const isBelow = this.layers.indexOf(to) > this.layers.indexOf(from);
    return from === to || (from.mayImport?.includes(to.name) ?? isBelow);
  }

  private layerOf(path: string): LayerRule | undefined {
    if (!this.known.has(path)) {
      this.known.set(path, this.layers[this.matchers.findIndex((matches) => matches(path))]);
    }
    return this.known.get(path);
  }
}
