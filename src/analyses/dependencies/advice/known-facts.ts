import { remember } from '../../../base/collections';
import type { DependenciesDetails } from '../../../report/details/dependencies';

const ADVISORY_ID =
  /\b(?:GHSA(?:[-\u2010-\u2015][a-z\d]{4}){3}|(?:CVE|PYSEC|GO|RUSTSEC|MAL|OSV|GSD)[-\u2010-\u2015]\d{4}[-\u2010-\u2015]\d+|SNYK(?:-[a-z\d]+){3,})\b/gi;
const NAME = String.raw`(@?\w[\w./:-]{0,200})`;
/** The forms in which prose names a package beyond doubt. */
const PACKAGE_MENTIONS = [
  new RegExp(String.raw`(?<![\w@./:-])${NAME}(?:@|==)[v^~]?\d+\.\d`, 'g'),
  /\b(?:upgrad|updat|bump)(?:e|ing)? \x60(@?\w[\w/-]{0,200})\x60 (?:to|from) \W?v?\d/gi,
];

/** What the model may speak of. */
export class KnownFacts {
  private readonly ids = new Map<string, string>();
  private readonly positions = new Map<string, number[]>();

  constructor(private readonly details: DependenciesDetails) {
    for (const { id, aliases } of details.advisories) {
      for (const name of [id, ...aliases]) {
        this.ids.set(name.toUpperCase(), id);
      }
    }
    for (const [position, { name }] of details.packages.entries()) {
      remember(this.positions, keyOf(name), () => []).push(position);
    }
  }

  /** The advisory's own id, also for an alias. */
  advisory(said: string): string | undefined {
    return this.ids.get(
      said
        .trim()
        .toUpperCase()
        .replace(/[\u2010-\u2015]/g, '-'),
    );
  }

  /** Of several versions, the one that was named, or else the first. `said` may end in a version. */
  package(said: string, version = ''): number | undefined {
    const [name = '', ending = version] = said.trim().split(/(?<=.)[@ ](?=v?\d)/);
    const candidates = this.positions.get(keyOf(name)) ?? [];
    return (
      candidates.find((position) => this.details.packages[position]?.version === ending) ?? candidates[0]
    );
  }

  /** The first advisory or package in the text that is not in the facts, nor among `proposed`. */
  inventedIn(text: string, proposed: readonly string[]): string | undefined {
    const names = PACKAGE_MENTIONS.flatMap((pattern) =>
      [...text.matchAll(pattern)].map(([, name = '']) => name),
    );
    return (
      text.match(ADVISORY_ID)?.find((id) => this.advisory(id) === undefined) ??
      names.find((name) => this.package(name) === undefined && !proposed.some((each) => each.includes(name)))
    );
  }
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[._]/g, '-');
}
