import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { Log } from '../base/log';
import { rootKey } from '../platform/hash';
import { assumeMasked } from '../report/masked';
import { StoreError, VersionedFile } from './versioned-file';

const consentSchema = z.object({ root: z.string(), destinations: z.array(z.string()) });
const format = { name: 'consent record', version: 1, schema: consentSchema };

/** Which destinations may receive each folder's code. It lives outside the folder, which cannot grant it. */
export class ConsentStore {
  constructor(
    private readonly folder: string,
    private readonly log: Log,
  ) {}

  async has(root: string, destination: string): Promise<boolean> {
    try {
      const consent = await this.fileFor(root).read();
      return consent?.destinations.includes(destination) ?? false;
    } catch (error) {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      this.log.warn(`${error.message} Consent will be asked again.`);
      return false;
    }
  }

  async grant(root: string, destination: string): Promise<void> {
    await this.fileFor(root).update(
      (current) =>
        assumeMasked({ root, destinations: [...new Set([...(current?.destinations ?? []), destination])] }),
      (error) => this.log.warn(error.message),
    );
  }

  async forget(root: string): Promise<void> {
    await rm(this.fileFor(root).path, { force: true });
  }

  private fileFor(root: string): VersionedFile<z.infer<typeof consentSchema>> {
    return new VersionedFile(join(this.folder, `${rootKey(root)}.json`), format);
  }
}
