import { posix } from 'node:path';
import { LineMap } from '../../base/line-map';
import type { Problem } from '../../report/report';
import { SKIP_REASONS, type SkippedFile } from '../../report/skip';
import type { Masker, Snapshot } from '../../workspace/snapshot-types';
import type { LineSpan } from '../prompts/source';
import { PathResolver } from '../resolve-path';
import { isWithin } from '../scope';
import { type Written, writtenMentions } from './mention-syntax';

const COMMON_EXTENSIONS =
  'c cpp cs css go h html java js json jsx md php py rb rs sh sql ts tsx txt yaml yml';

/** A file or folder that the user attached with `@`. */
export interface Mention {
  /** Without a trailing slash; the root is the empty string. */
  path: string;
  /** Plain text, such as `src/db.js:4-9` or `src/`. */
  label: string;
  files: string[];
  lines?: LineSpan;
}

export interface Mentions {
  attached: Mention[];
  /** One for each path that cannot be attached. */
  problems: Problem[];
  /** The text without the mentions that are attached. */
  rest: string;
}

export function findMentions(text: string, snapshot: Snapshot, masker: Masker): Mentions {
  const written = writtenMentions(text);
  const found: Mentions = { attached: [], problems: [], rest: text };
  if (written.length === 0) {
    return found;
  }
  const resolver = new MentionResolver(snapshot, masker);
  // From the end, so that cutting one out leaves the others' positions true.
  for (const mention of written.toReversed()) {
    const resolved = resolver.resolve(mention);
    if (typeof resolved === 'string') {
      found.problems.unshift({ code: 'not-attached', message: masker.text(resolved) });
    } else if (resolved) {
      found.attached = [resolved, ...found.attached.filter(({ label }) => label !== resolved.label)];
      found.rest = `${found.rest.slice(0, mention.start).trimEnd()}${found.rest.slice(mention.end)}`.trim();
    }
  }
  return found;
}

class MentionResolver {
  private readonly paths: PathResolver;
  private readonly skipped: SkippedFile[];

  constructor(
    snapshot: Snapshot,
    private readonly masker: Masker,
  ) {
    this.paths = new PathResolver(snapshot.root, masker.paths);
    this.skipped = snapshot.skipped();
  }

  /** A string says why it cannot be attached. Undefined if it is no path, but a package or a decorator. */
  resolve(written: Written): Mention | string | undefined {
    for (const spelling of written.spellings) {
      const file = this.paths.file(spelling);
      if (file !== undefined) {
        return this.fileMention(file, written.lines);
      }
      const path = this.paths.folder(spelling);
      if (path !== undefined) {
        const files = this.masker.paths.filter((candidate) => isWithin(candidate, path));
        return { path, label: `${path || '.'}/`, files };
      }
    }
    return this.whyNot(written);
  }

  private fileMention(path: string, wanted: LineSpan | undefined): Mention | string {
    if (!wanted) {
      return { path, label: path, files: [path] };
    }
    const { lineCount } = new LineMap(this.masker.file(path) ?? '');
    if (wanted.firstLine > lineCount) {
      return `${path} has no line ${wanted.firstLine}, so it was not attached.`;
    }
    const lines = { firstLine: wanted.firstLine, lastLine: Math.min(wanted.lastLine, lineCount) };
    return { path, label: labelOf(path, lines), files: [path], lines };
  }

  private whyNot({ spellings, isQuoted }: Written): string | undefined {
    const written = spellings.at(-1) ?? '';
    const path = posix.normalize(written.replaceAll('\\', '/'));
    if (!isQuoted && this.isPackage(path)) {
      return undefined;
    }
    const skip = this.skipped.find(({ file }) => isWithin(path, file.replace(/\/$/, '')));
    if (skip) {
      return `${written} was not attached. ${SKIP_REASONS[skip.reason]}.`;
    }
    if (/^(\.\.(\/|$)|\/|~\/|[a-z]:\/)/i.test(path)) {
      return `${written} is not in the analysed folder, so it was not attached.`;
    }
    if (!isQuoted && !this.looksLikePath(written)) {
      return undefined;
    }
    const namesake = this.masker.paths.find((file) => posix.basename(file) === posix.basename(path));
    return `${written} does not exist.${namesake ? ` Did you mean @${namesake}?` : ''}`;
  }

  private isPackage(path: string): boolean {
    const name = /^[\w.-]+\/[\w.-]+/.exec(path)?.[0];
    if (name === undefined) {
      return false;
    }
    const manifests = this.masker.paths.filter((file) => posix.basename(file) === 'package.json');
    const isDeclared = manifests.some((file) => this.masker.file(file)?.includes(`"@${name}"`));
    return isDeclared || /^types\/[\w-]+$/.test(path);
  }

  private looksLikePath(written: string): boolean {
    const [first = '', ...others] = written.split('/');
    const isInKnownFolder = others.length > 0 && this.paths.folder(first) !== undefined;
    const extension = posix.extname(written);
    const hasKnownExtension =
      extension !== '' &&
      (COMMON_EXTENSIONS.split(' ').includes(extension.slice(1)) ||
        this.masker.paths.some((file) => file.endsWith(extension)));
    return isInKnownFolder || hasKnownExtension || written.endsWith('/');
  }
}

export function labelOf(path: string, { firstLine, lastLine }: LineSpan): string {
  return firstLine === lastLine ? `${path}:${firstLine}` : `${path}:${firstLine}-${lastLine}`;
}
