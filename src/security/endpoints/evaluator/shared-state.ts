// What setting up leaves for all requests. Each trial starts from it and leaves it as it was, so a trial's result
// depends on no other trial, and can be saved under a hash of what it could reach.
import { hash } from 'node:crypto';
import { remember } from '../../../base/collections';
import type { Program } from '../../../code/model/program';
import { type Kept, Snapshots } from './snapshots';

/** A key is an id or starts with a path, perhaps after a word. A poorer guess would only make fewer results reusable. */
const FILE_IN_KEY = /^(?:[a-z]+ (?=.*\|))?([^| ]*)/;

interface Trial {
  /** The files whose share of the state it has asked for. */
  files: Set<string>;
  reached: Set<Kept>;
  undo: (() => void)[];
}

/** Tells which keys are used. */
class WatchedMap<Value> extends Map<string, Value> {
  watcher: ((key: string, isWrite: boolean) => void) | undefined;

  override get(key: string): Value | undefined {
    this.watcher?.(key, false);
    return super.get(key);
  }

  override has(key: string): boolean {
    this.watcher?.(key, false);
    return super.has(key);
  }

  override set(key: string, value: Value): this {
    this.watcher?.(key, true);
    return super.set(key, value);
  }
}

export class SharedState {
  private readonly maps: WatchedMap<unknown>[] = [];
  private readonly snapshots: Snapshots;
  /** Each file's entries of all maps, as they were at the first trial. */
  private shares: Map<string, [string, unknown][]> | undefined;
  private readonly hashes = new Map<string, string>();
  private readonly files = new Map<string, string>();

  constructor(private readonly program: Program) {
    this.snapshots = new Snapshots(program);
  }

  /** All that a trial can find without being handed it must be in such a map. */
  newMap<Value>(): Map<string, Value> {
    const map = new WatchedMap<Value>();
    this.maps.push(map);
    return map;
  }

  /** From the first call on, the state may change only within a trial. */
  hashOf(given: object): string {
    return this.snapshots.hashOf(given);
  }

  hashOfShares(files: readonly string[]): string {
    const each = files.map((file) => remember(this.hashes, file, () => this.hashOf(this.shareOf(file))));
    return hash('sha1', each.join(), 'base64');
  }

  /** `given` is all that `run` is handed. */
  try<T>(given: object, run: () => T): { value: T; files: string[] } {
    const trial: Trial = { files: new Set(), reached: new Set(), undo: [] };
    this.shares ??= this.shareOut();
    this.snapshots.reach(given, trial.reached);
    for (const map of this.maps) {
      map.watcher = (key, isWrite) => this.note(trial, map, key, isWrite);
    }
    try {
      return { value: run(), files: [...trial.files] };
    } finally {
      this.end(trial);
    }
  }

  private note(trial: Trial, map: WatchedMap<unknown>, key: string, isWrite: boolean): void {
    const file = this.fileIn(key);
    if (!trial.files.has(file)) {
      trial.files.add(file);
      this.snapshots.reach(this.shareOf(file), trial.reached);
    }
    if (isWrite) {
      const before = map.get(key);
      trial.undo.push(() => (before === undefined ? map.delete(key) : map.set(key, before)));
    }
  }

  private end({ reached, undo }: Trial): void {
    for (const map of this.maps) {
      map.watcher = undefined;
    }
    for (const takeBack of undo.reverse()) {
      takeBack();
    }
    for (const kept of reached) {
      kept.restore();
    }
    // Deferred values hold on to code, which a hash names only by its id.
    for (const id of new Set([...reached].flatMap(({ code }) => code ?? []))) {
      if (!this.program.function(id)) {
        this.program.class(id);
      }
    }
  }

  private fileIn(key: string): string {
    return this.files.get(key) ?? remember(this.files, key, () => FILE_IN_KEY.exec(key)?.[1] ?? '');
  }

  private shareOf(file: string): object {
    this.shares ??= this.shareOut();
    return remember(this.shares, file, () => []);
  }

  private shareOut(): Map<string, [string, unknown][]> {
    const shares = new Map<string, [string, unknown][]>();
    for (const [position, map] of this.maps.entries()) {
      for (const key of [...map.keys()].sort()) {
        remember(shares, this.fileIn(key), () => []).push([`${position} ${key}`, map.get(key)]);
      }
    }
    return shares;
  }
}
