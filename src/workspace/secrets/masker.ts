import { remember } from '../../base/collections';
import { digest } from '../../platform/hash';
import { pacedEach } from '../../platform/paced';
import { assumeMasked, type MaskedText } from '../../report/masked';
import type { KnownSecrets } from '../jobs';
import type { Masker, SourceFile } from '../snapshot-types';
import { KnownValues } from './known-values';
import { maskTextKnowing } from './mask';
import type { Scans } from './scanner';
import type { Secret } from './secret';
import { blankOut, inOriginalOffsets, mergeSecrets } from './spans';

const REPORTED_ELSEWHERE: Omit<Secret, 'start' | 'end'> = {
  ruleId: 'secret/imported',
  type: 'Secret',
  severity: 'high',
  cwe: 798,
  evidence: 'context',
  report: true,
};

export interface MaskerInput {
  scans: Scans;
  /** The secrets of files that are not among the scanned ones. */
  ignored: readonly KnownSecrets[];
  /** Gives the text that was scanned, or none. */
  read: (path: string) => SourceFile | undefined;
}

/** The values of one set of secrets, and the files that have been masked with them. */
interface Knowledge {
  key: string;
  values: KnownValues;
  masked: WeakMap<SourceFile, { text: string; secrets: readonly Secret[] }>;
}

/** Makes a workspace's maskers. While its secrets stay the same, no file is masked twice. */
export class Maskers {
  private latest: Knowledge | undefined;

  async create(input: MaskerInput): Promise<Masker> {
    const holders = [...input.scans].filter(([, { secrets }]) => secrets.length > 0);
    const key = digest(
      holders.map(([path, { hash }]) => path + hash),
      input.ignored,
    );
    const knowledge = this.latest?.key === key ? this.latest : await this.learn(key, input, holders);
    return maskerOf(
      input,
      knowledge,
      holders.map(([path]) => path),
    );
  }

  private async learn(
    key: string,
    { ignored, read }: MaskerInput,
    holders: readonly [string, { secrets: readonly Secret[] }][],
  ): Promise<Knowledge> {
    const values = new KnownValues();
    let isComplete = true;
    await pacedEach(ignored, ({ text, secrets }) => values.learn(text, secrets));
    await pacedEach(holders, ([path, { secrets }]) => {
      const file = read(path);
      isComplete &&= file !== undefined;
      if (file) {
        values.learn(file.text, inOriginalOffsets(file.text, secrets));
      }
    });
    const knowledge: Knowledge = { key, values, masked: new WeakMap() };
    this.latest = isComplete ? knowledge : undefined;
    return knowledge;
  }
}

/** A file is read and masked when it is first asked for. */
function maskerOf({ scans, read }: MaskerInput, { values, masked }: Knowledge, holders: string[]): Masker {
  let known = values;
  const afterHiding = new Map<string, MaskedText>();

  function maskedFile(path: string): { text: string; secrets: readonly Secret[] } | undefined {
    const scan = scans.get(path);
    const file = scan && read(path);
    if (file && !masked.has(file)) {
      const secrets = mergeSecrets([
        ...inOriginalOffsets(file.text, scan.secrets),
        ...values.findIn(file.text),
      ]);
      masked.set(file, { text: blankOut(file.text, secrets), secrets });
    }
    return file && masked.get(file);
  }

  const withoutKnown = (text: string): MaskedText =>
    assumeMasked(blankOut(text, mergeSecrets(known.findIn(text))));
  return {
    withoutKnown,
    paths: [...scans.keys()],
    holders,
    has: (path) => scans.has(path),
    file: (path) => {
      const file = maskedFile(path);
      if (file && known !== values) {
        return remember(afterHiding, path, () => withoutKnown(file.text));
      }
      return file && assumeMasked(file.text);
    },
    secretsIn: (path) => maskedFile(path)?.secrets ?? [],
    hide: (more) => {
      if (more.length > 0) {
        // Later snapshots share `values`, and must not learn these.
        known = known.copy();
        afterHiding.clear();
      }
      for (const value of more) {
        known.learn(value, [{ ...REPORTED_ELSEWHERE, start: 0, end: value.length }]);
      }
    },
    text: (text) => maskTextKnowing(text, known),
  };
}
