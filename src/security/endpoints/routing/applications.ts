// Which of a project's applications a file belongs to, so that one's configuration is not taken for another's.
import { remember } from '../../../base/collections';
import { type Deployment, settingKey, withSettings } from '../../../code/deployment';

type Application = Deployment['applications'][number];

/** Those that share most folders with the file. */
export function nearest<Item>(file: string, items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  const steps = file.split('/');
  const shared = items.map((item) =>
    [...pathOf(item).split('/'), ''].findIndex((step, at) => step !== steps[at]),
  );
  const most = Math.max(...shared);
  return items.filter((_, position) => shared[position] === most);
}

export class Applications {
  private readonly all: readonly Application[];
  private readonly byFile = new Map<string, Application[]>();

  constructor(readonly deployment: Deployment | undefined) {
    this.all = deployment?.applications.length ? deployment.applications : [{ folder: '', settings: {} }];
  }

  of(file: string): Application[] {
    return remember(this.byFile, file, () => nearest(file, this.all, ({ folder }) => folder));
  }

  /** Whether what one file configures holds for another's routes. Undefined if in only some of their applications. */
  reaches(configuring: string, serving: string): boolean | undefined {
    const own = this.of(serving).map((application) => this.of(configuring).includes(application));
    return own.every(Boolean) || (own.some(Boolean) ? undefined : false);
  }

  /** Of those keys that are set, in order. */
  settings(file: string, keys: readonly string[]): string[] {
    return keys.flatMap((key) => this.agreed(file, (settings) => settings[settingKey(key)]) ?? []);
  }

  filled(file: string, path: string): string {
    return this.agreed(file, (settings) => withSettings(path, settings)) ?? path;
  }

  private agreed(
    file: string,
    read: (settings: Application['settings']) => string | undefined,
  ): string | undefined {
    const values = new Set(this.of(file).map(({ settings }) => read(settings)));
    return values.size === 1 ? [...values][0] : undefined;
  }
}
