import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import type { Log } from '../../base/log';
import { assumeMasked } from '../../report/masked';
import { VersionedFile } from '../../store/versioned-file';
import type { Executable } from './find-executable';

const LIFETIME_MS = 24 * 60 * 60 * 1000;

const knownSchema = z.object({
  version: z.string().optional(),
  /** The sign-in method that was found to be set up. A missing sign-in is never stored. */
  signedInWith: z.string().optional(),
});
const entrySchema = z.object({ executable: z.string(), checkedAt: z.number(), known: knownSchema });
type Known = z.infer<typeof knownSchema>;

/** What was learnt by starting the CLI. It holds for a day, or until the executable changes. */
export class ReadinessCache {
  private readonly file: VersionedFile<z.infer<typeof entrySchema>>;

  constructor(
    home: string,
    private readonly log: Log,
  ) {
    const format = { name: 'Gemini CLI readiness', version: 1, schema: entrySchema };
    this.file = new VersionedFile(join(home, 'gemini-cli', 'readiness.json'), format);
  }

  async read(executable: Executable): Promise<Known> {
    const entry = await this.file.read().catch((error: unknown) => this.log.warn(messageOf(error)));
    const holds =
      entry &&
      entry.executable === (await identify(executable)) &&
      Date.now() - entry.checkedAt < LIFETIME_MS;
    return holds ? entry.known : {};
  }

  async note(executable: Executable, change: Known): Promise<void> {
    const known = { ...(await this.read(executable)), ...change };
    const entry = { executable: await identify(executable), checkedAt: Date.now(), known };
    await this.file.write(assumeMasked(entry)).catch((error: unknown) => this.log.warn(messageOf(error)));
  }
}

async function identify({ target }: Executable): Promise<string> {
  const { size, ctimeMs } = await stat(target);
  return `${target} ${size} ${ctimeMs}`;
}
