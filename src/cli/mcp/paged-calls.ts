import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import type { Analyser, CallContext } from './analyser';
import { paginate } from './pages';
import type { ServedTool } from './tools';

const RESULTS_KEPT = 16;

/** Later pages come from the result that page 1 came from, so an edit in between shifts nothing. */
export class PagedCalls {
  /** Least recently used first. */
  private readonly results = new Map<string, string[]>();

  constructor(private readonly analyser: Pick<Analyser, 'run'>) {}

  async call(tool: ServedTool, args: Record<string, unknown>, context: CallContext): Promise<string> {
    const call = tool.prepare(args);
    const kept = call.page > 1 ? this.results.get(call.key) : undefined;
    const pages = kept ?? paginate(tool.name, call.present(await this.analyser.run(call.job, context)));
    this.keep(call.key, pages);
    const text = pages[call.page - 1];
    if (text === undefined) {
      throw new InputError(`There is no page ${call.page}: this result has ${plural(pages.length, 'page')}.`);
    }
    return text;
  }

  private keep(key: string, pages: string[]): void {
    this.results.delete(key);
    if (pages.length > 1) {
      this.results.set(key, pages);
    }
    for (const old of [...this.results.keys()].slice(0, -RESULTS_KEPT)) {
      this.results.delete(old);
    }
  }
}
