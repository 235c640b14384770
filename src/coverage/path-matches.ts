import { folderSkipReason } from '../workspace/discovery/file-kinds';
import { foldCase, type SourceIndex } from './source-index';

const MAX_PATH_LENGTH = 4096;
const MAX_NAMESAKES = 100;

/** A file that a report's path may mean: swapping the path's start `from` for `to` leads to it. */
export interface Match {
  path: string;
  file: string;
  from: string;
  to: string;
  /** `exact`: the path lies in the root. `anchored`: `to` is a folder above the report. */
  kind: 'exact' | 'anchored' | 'loose';
}

/** `path` is a plain path. `anchors` are the folders above the report, each empty or ending in `/`. */
export function matchesOf(path: string, anchors: readonly string[], index: SourceIndex): Match[] {
  if (path.length > MAX_PATH_LENGTH) {
    return [];
  }
  if (foldCase(path).startsWith(foldCase(index.root))) {
    const files = index.at(path.slice(index.root.length));
    return files.map((file) => ({ path, file, from: index.root, to: '', kind: 'exact' }));
  }
  const matches = new Map<string, Match>();
  const parts = path.split('/');
  let isLongest = true;
  for (const [start, part] of parts.entries()) {
    const ending = parts.slice(start).join('/');
    const from = path.slice(0, path.length - ending.length);
    const add = (file: string, kind: Match['kind']): void => {
      const to = file.split('/').slice(0, start - parts.length);
      if (!matches.has(file)) {
        matches.set(file, { path, file, from, to: to.map((name) => `${name}/`).join(''), kind });
      }
    };
    for (const file of anchors.flatMap((anchor) => index.at(anchor + ending))) {
      add(file, 'anchored');
    }
    const namesakes = index.endingIn(ending);
    // A name alone says too little, unless it is all that the report gives.
    const saysEnough = start === 0 || start < parts.length - 1;
    if (isLongest && saysEnough && namesakes.length <= MAX_NAMESAKES) {
      for (const file of namesakes) {
        add(file, 'loose');
      }
    }
    isLongest &&= namesakes.length === 0;
    // What lies in node_modules or dist is not the source file of the same name.
    if (folderSkipReason(part) || /^(?:dist|vendor|third_party)$/.test(part)) {
      break;
    }
  }
  return [...matches.values()];
}
