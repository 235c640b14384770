import { digest } from '../../platform/hash';
import { foldersAbove } from '../../platform/paths';
import { type MaskedText, masked } from '../../report/masked';
import { isPrivate } from '../../report/skip';
import type { Digest } from '../../store/conversation-store';
import type { Masker, Snapshot } from '../../workspace/snapshot-types';

const FENCED_CODE = /(```|~~~)[\s\S]*?(?:\1|$)/g;

/** The files as they are now, which decides what of a conversation's past may be sent again. */
export class FileView {
  private readonly hashes = new Map<string, string>();
  /** Not for a model to read, but no secret either: a lockfile, for instance, has findings. */
  private readonly unread: Set<string>;
  private readonly ignored: Set<string>;

  constructor(
    snapshot: Snapshot,
    readonly masker: Masker,
  ) {
    const skipped = snapshot.skipped();
    this.unread = new Set(skipped.filter((skip) => !isPrivate(skip)).map(({ file }) => file));
    this.ignored = new Set(skipped.filter(isPrivate).map(({ file }) => file));
  }

  /** Empty for a file that a model may not read. */
  hashOf(path: string): string {
    const text = this.masker.file(path);
    const hash = this.hashes.get(path) ?? (text === undefined ? '' : digest(text).slice(0, 16));
    this.hashes.set(path, hash);
    return hash;
  }

  /** It is ignored, excluded or gone. */
  isWithheld(path: string): boolean {
    return this.masker.file(path) === undefined && !this.unread.has(path);
  }

  isIgnored(path: string): boolean {
    return [...foldersAbove(path), path].some((part) => this.ignored.has(part));
  }

  /** The files behind those of these texts that may still be retold, and so behind whatever is written from them. */
  sourcesOf(digests: readonly Digest[]): string[] {
    const all = digests.map(({ sources = [] }) => sources);
    return [...new Set(all.filter((sources) => !sources.some((path) => this.isIgnored(path))).flat())];
  }

  /** Nothing that a model wrote knowing a file that is now ignored. Else without the lines that name a withheld file, nor any block of code if it may quote one of `seen`. */
  retell({ lines, files, sources }: Digest, seen: readonly string[] = []): MaskedText {
    if ((sources ?? seen).some((path) => this.isIgnored(path))) {
      return masked`(This is left out, because it rests on a file that is now ignored.)`;
    }
    const withheld = files.filter((path) => this.isWithheld(path));
    const mayQuote = withheld.length > 0 || seen.some((path) => this.isWithheld(path));
    const text = lines.join('\n');
    const kept = (mayQuote ? text.replace(FENCED_CODE, '(code left out)') : text)
      .split('\n')
      .filter((line) => !withheld.some((path) => line.includes(path)));
    // Again, since more secrets may be known by now.
    return this.masker.text(kept.join('\n'));
  }
}
