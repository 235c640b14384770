import * as z from 'zod';
import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { PackageSource } from '../../report/details/dependencies';
import type { Mirrors } from '../mirrors';
import { PackageList } from '../package-list';
import type { PythonLock } from './lock';
import { isPublicIndex, mayFit, normalName } from './requirement';

const range = z.union([
  z.string(),
  z.object({ version: z.string().default('') }).transform(({ version }) => version),
]);
const packageSchema = z.object({
  name: z.string().transform(normalName),
  version: z.string(),
  source: z.object({ type: z.string().optional(), url: z.string().default('') }).optional(),
  dependencies: z.record(z.string(), z.union([range.transform((one) => [one]), z.array(range)])).default({}),
});

export function parsePoetryLock(text: string, mirrors: Mirrors): PythonLock {
  const toml = readToml(text);
  if (toml.metadata === undefined) {
    throw new FileFault('it is cut off: the closing [metadata] table is missing');
  }
  const packages = z.object({ package: z.array(packageSchema).default([]) }).parse(toml).package;
  const list = new PackageList();
  const entries = packages.map((locked) => ({
    node: list.add({ ...locked, source: sourceOf(locked, mirrors) }),
    needs: Object.entries(locked.dependencies),
  }));
  for (const { node, needs } of entries) {
    for (const [name, ranges] of needs) {
      // One that no supported platform needs has no entry.
      const choices = list.named(normalName(name));
      for (const target of choices) {
        const fitting = ranges.find((each) => mayFit(target.version, each));
        if (fitting !== undefined || choices.length === 1) {
          list.link(node, target, fitting);
        }
      }
    }
  }
  return { list, members: [{ folder: '.' }] };
}

function sourceOf({ source }: z.infer<typeof packageSchema>, mirrors: Mirrors): PackageSource {
  if (source === undefined) {
    return 'registry';
  }
  if (source.type === 'git' || source.type === 'url') {
    return source.type;
  }
  if (source.type === 'directory' || source.type === 'file') {
    return 'path';
  }
  return isPublicIndex(source.url, mirrors) ? 'registry' : 'private';
}
