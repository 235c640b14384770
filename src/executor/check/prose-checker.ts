import { posix } from 'node:path';
import type { PathResolver } from '../../analyses/resolve-path';
import { groupBy, remember } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import type { Masker } from '../../workspace/snapshot-types';
import { isMarkedAsComment, QuoteFinder } from './anchor';
import { type Mention, statementsIn } from './mentions';

const NAME = /[A-Za-z_$][\w$]*/g;
/** A name or a member, perhaps called with its arguments left out. */
const ONLY_NAMES = /^[@\w$.:>?-]+(?:\(\s*(?:\.{3}|…)?\s*\))?$/;

/** What a task's prose is held to. */
export interface ProseTerms {
  /** What the model was told. It may speak of anything in there, such as a piped log. */
  given: string;
  /** It describes code that the model proposes, so only the places that it names must be real. */
  proposes: boolean;
}

/** Tells whether the files and the code that a model's prose names are there. */
export class ProseChecker {
  private readonly verdicts = new Map<string, boolean>();
  private byName: Map<string, string[]> | undefined;

  /** `unread` are the files and folders that are there, but were skipped. */
  constructor(
    private readonly masker: Masker,
    private readonly paths: PathResolver,
    private readonly unread: readonly string[],
  ) {}

  /** The first thing that the text speaks of, and that is not there. */
  inventionIn(text: string, terms: ProseTerms): string | undefined {
    return statementsIn(text)
      .flatMap(({ mentions }) => mentions)
      .find((mention) => this.isInvented(mention, terms))?.written;
  }

  /** Without each sentence and block that speaks of such a thing. */
  withoutInventions(text: string, terms: ProseTerms): string {
    const statements = statementsIn(text);
    const kept = statements.filter(({ mentions }) => !mentions.some((one) => this.isInvented(one, terms)));
    return kept.length === statements.length
      ? text
      : kept
          .map((one) => one.text)
          .join('')
          .trim();
  }

  private isInvented(mention: Mention, { given, proposes }: ProseTerms): boolean {
    const { written } = mention;
    if (mention.kind === 'code') {
      const isThere = (): boolean => remember(this.verdicts, written, () => this.isInProject(written));
      return !proposes && !isThere() && !holds(given, 'given.txt', written);
    }
    const files = this.filesNamed(written);
    const { line } = mention;
    if (files.length > 0) {
      return (
        line !== undefined &&
        files.every((file) => new LineMap(this.masker.file(file) ?? '').lineCount < line)
      );
    }
    const isUnread = this.unread.some(
      (path) => `/${path}`.endsWith(`/${written}`) || (path.endsWith('/') && written.startsWith(path)),
    );
    // Code can name a file that it makes or reads, and `res.json` is no file at all.
    const isNamed = (): boolean =>
      line === undefined &&
      (proposes || this.masker.paths.some((path) => this.masker.file(path)?.includes(written)));
    return !isUnread && !given.includes(written) && !isNamed();
  }

  /** Prose often gives only the end of a path. */
  private filesNamed(written: string): string[] {
    const exact = this.paths.file(written);
    this.byName ??= groupBy(this.masker.paths, (path) => posix.basename(path));
    const end = posix.normalize(written.replaceAll('\\', '/'));
    const alike = this.byName.get(posix.basename(end)) ?? [];
    return exact === undefined ? alike.filter((path) => path.endsWith(`/${end}`)) : [exact];
  }

  private isInProject(code: string): boolean {
    const { paths } = this.masker;
    if (!ONLY_NAMES.test(code)) {
      return paths.some((path) => holds(this.masker.file(path) ?? '', path, code));
    }
    // `Users.find` can name a method that is written nowhere in this form.
    return (code.match(NAME) ?? []).every((name) =>
      paths.some((path) => path.includes(name) || holds(this.masker.file(path) ?? '', path, name)),
    );
  }
}

function holds(text: string, path: string, code: string): boolean {
  const names = code.match(NAME) ?? [];
  if (ONLY_NAMES.test(code)) {
    return names.every(
      (name) =>
        text.includes(name) && new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`).test(text),
    );
  }
  // Flattening a file costs far more than this look for the quote's names.
  const hasNames = names.filter((name) => text.includes(name)).length >= names.length * 0.8;
  const found = hasNames ? new QuoteFinder(path, text, new LineMap(text)).find(code) : undefined;
  return found !== undefined && (!found.isComment || isMarkedAsComment(code));
}
