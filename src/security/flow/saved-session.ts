// A solver's saved work. After a small change, only what was added is written, beside the last whole copy.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { savedQueriesSchema } from '../../code/model/saved-queries';
import { type Sources, savedWordsSchema } from '../../code/model/sources';
import { assumeMasked } from '../../report/masked';
import { SavedWork, type SavePlace } from '../../store/saved-work';

/** Both files have the `id` of the whole copy, since another process may replace one of them. */
const savedSchema = z.object({
  id: z.string(),
  rules: z.string(),
  words: savedWordsSchema,
  queries: savedQueriesSchema,
});
type Saved = z.infer<typeof savedSchema>;

export class SavedSession {
  private readonly whole: SavedWork<Saved>;
  private readonly added: SavedWork<Saved>;
  private id = '';

  /** `rules` is a digest of the team's. */
  constructor(
    place: SavePlace,
    name: string,
    private readonly rules: string,
    private readonly sources: Sources,
  ) {
    this.whole = new SavedWork(place, name, savedSchema);
    this.added = new SavedWork(place, `addition to ${name}`, savedSchema);
  }

  async restore(): Promise<void> {
    const whole = await this.whole.read();
    if (whole?.rules === this.rules) {
      const stored = await this.added.read();
      const added = stored?.id === whole.id ? stored : undefined;
      this.id = whole.id;
      this.sources.restoreWords((added ?? whole).words);
      this.sources.queries.restore(whole.queries, added?.queries);
    }
  }

  saveNews(): void {
    const { sources, rules } = this;
    const { queries } = sources;
    // Summaries hold names, and constants whose secrets the binder has masked.
    if (queries.hasNews && queries.isWholeDue) {
      this.added.cancel();
      this.whole.saveLater(() => {
        this.id = randomUUID();
        return assumeMasked({ id: this.id, rules, words: sources.saveWords(), queries: queries.saveWhole() });
      });
    } else if (queries.hasNews) {
      this.added.saveLater(() =>
        assumeMasked({ id: this.id, rules, words: sources.saveWords(), queries: queries.saveAdded() }),
      );
    }
  }

  async flush(): Promise<void> {
    await this.whole.flush();
    await this.added.flush();
  }
}
