import { closeSync, constants, openSync, readSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy } from '../../base/collections';
import { unlessUnreachable } from '../../base/errors';
import { decodeText } from '../../platform/decode-text';
import type { SkippedFile, SkipReason } from '../../report/skip';
import { languageOf } from '../languages';
import { ASSET_FOLDER, isManifest, VENDOR_FOLDER } from './places';

const HEAD_BYTES = 3000;
const SAMPLED_SOURCES = 20;
const SHORTEST_NAME = 4;
/** A folder with so many copied libraries in it is kept for them. */
const FULL_SHELF = 5;

const LICENCE_FILE = /^(?:(?:mit-)?licen[cs]e|copying)(?:[._-]|$)/i;
/** What package managers and virtual environments leave in the folders that they fill. */
const INSTALLED = ['pyvenv.cfg', 'conda-meta', '.cargo-checksum.json', '.bower.json', 'Manifest.lock'];
const VENDORING_LISTS = ['modules.txt', 'autoload.php', 'vendor.txt', 'vendor.json'];
/** No compiler writes these, so a `dist` that holds one is source. */
const SOURCE_ONLY = /\.(?:go|java|kt|rs|cs|rb|php|py|tsx)$|(?<!\.d)\.ts$/;
/** Among assets, each folder in one of these is one library. */
const SHELF = /^(?:libs?|libraries|plugins?)$/i;
const BROWSER_CODE = /\.(?:[cm]?js|css|scss|less)$/i;
const MINIFIED = /[.-]min(?=\.(?:[cm]?js|css)$)/i;

const BANNER = /^(?:[\s;]|['"]use strict['"]|<\?php|\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*|"""[\s\S]*?""")*/;
const LICENCE_NAME =
  /https?:\S*licen[cs]e\S*|\b(?:licen[cs]e,? version|[al]?gpl|apache|mpl|epl)[ -]?v?[\d.]+/gi;
const MARKS = {
  version: /(?:\bv|[\s@:-])\d{1,3}\.\d{1,3}\b/i,
  licence: /licen[cs]e|\b(?:MIT|[AL]?GPL|BSD|ISC)\b/i,
  address: /https?:\/\/|\b(?:github\.com|\w+\.(?:org|io))\b/i,
  author: /copyright|\(c\)|©|\bauthor\b/i,
};
const HOLDER = /(?:copyright|\(c\)|©)(?:\s|\(c\)|©|\d|[,–-]|present)+([^\n<(,.]+)/gi;
const PACKAGE_NAME = /(?:^|\{)\s{0,4}"?(?:name|author)"?\s*[:=]\s*"([^"<\n]+)/gm;

/** Tells other people's code from the project's own, by what its files say about themselves. Blocks. */
export class CopiedCode {
  private ownNames: string[] | undefined;

  /** `topFiles` are the names in the root. */
  constructor(
    private readonly root: string,
    private readonly topFiles: readonly string[],
  ) {}

  /** For a folder that need not be entered. Its path ends in `/`. */
  folderReason(
    folder: string,
    names: readonly string[],
    siblings: readonly string[],
  ): SkipReason | undefined {
    const parts = folder.split('/').slice(0, -1);
    const name = parts.at(-1) ?? '';
    const isVendorFolder = VENDOR_FOLDER.test(name);
    if (names.some((one) => INSTALLED.includes(one) || (isVendorFolder && VENDORING_LISTS.includes(one)))) {
      return 'vendored';
    }
    const licence = names.find((one) => LICENCE_FILE.test(one));
    const isOnShelf = isVendorFolder || parts.slice(0, -1).some(holdsCopies);
    if (licence && isOnShelf && !this.isOwn(holdersIn(this.headOf(folder + licence)).join())) {
      return 'vendored';
    }
    const isBuilt =
      parts.length === 1 ||
      siblings.some(isManifest) ||
      names.some((one) => /\.(map|min\.js|whl)$/.test(one));
    return name === 'dist' && isBuilt && !names.some((one) => SOURCE_ONLY.test(one))
      ? 'generated'
      : undefined;
  }

  /** The copies among `paths`. Minified files were skipped by name, but still tell of their neighbours. */
  among(paths: readonly string[], skipped: readonly SkippedFile[]): Set<string> {
    const candidates = paths.filter(mayBeCopied);
    if (candidates.length === 0) {
      return new Set();
    }
    const elsewhere = paths.filter((path) => languageOf(path).kind === 'code' && !mayBeCopied(path));
    const step = Math.ceil(elsewhere.length / SAMPLED_SOURCES);
    const samples = elsewhere.filter((_, index) => index % step === 0);
    this.ownNames = [...this.names(), ...samples.flatMap((path) => holdersIn(this.bannerOf(path)))];

    const minified = skipped.map(({ file }) => file).filter((file) => MINIFIED.test(file));
    const twins = new Set(minified.map((file) => file.replace(MINIFIED, '')));
    const banners = new Map(candidates.map((path) => [path, this.bannerOf(path)]));
    const own = new Set(candidates.filter((path) => this.isOwn(banners.get(path) ?? '')));
    const marked = candidates.filter(
      (path) => !own.has(path) && isRelease(banners.get(path) ?? '', twins.has(path) || isShelved(path)),
    );
    const withoutSource = minified.filter((file) => !banners.has(file.replace(MINIFIED, '')));
    const libraries = new Set([...marked, ...withoutSource].map(libraryOf));
    const isOnFullShelf = amongLibraries([...marked, ...withoutSource]);
    const inLibraries = [...groupBy(paths, libraryOf)].flatMap(([library, files]) =>
      library !== '' && (libraries.has(library) || isOnFullShelf(files[0])) ? files : [],
    );
    return new Set([...marked, ...inLibraries.filter((path) => !own.has(path))]);
  }

  private isOwn(text: string): boolean {
    const letters = lettersOf(text);
    return this.names().some((name) => letters.includes(name));
  }

  /** What the project calls itself and its owners. */
  private names(): string[] {
    this.ownNames ??= this.topFiles.flatMap((name) => {
      if (LICENCE_FILE.test(name)) {
        return holdersIn(this.headOf(name));
      }
      return isManifest(name) ? namesIn(this.headOf(name), PACKAGE_NAME).slice(0, 2) : [];
    });
    return this.ownNames;
  }

  private bannerOf(path: string): string {
    return BANNER.exec(this.headOf(path))?.[0] ?? '';
  }

  /** Empty if the file cannot be read. It then counts as the project's own, and reading it lists the cause. */
  private headOf(path: string): string {
    const head = unlessUnreachable(() => {
      const flags = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
      const descriptor = openSync(join(this.root, path), flags);
      try {
        const bytes = Buffer.alloc(HEAD_BYTES);
        return decodeText(bytes.subarray(0, readSync(descriptor, bytes)));
      } finally {
        closeSync(descriptor);
      }
    });
    return head ?? '';
  }
}

/** Whether a file is in a library's folder beside many of `copies`. One that bears the project's name is a patched copy. */
export function amongLibraries(copies: readonly string[]): (path: string) => boolean {
  const libraries = new Set(copies.map(libraryOf).filter(Boolean));
  const shelves = groupBy(libraries, (library) => posix.dirname(library));
  return (path) => (shelves.get(posix.dirname(libraryOf(path)))?.length ?? 0) >= FULL_SHELF;
}

function holdsCopies(folderName: string): boolean {
  return VENDOR_FOLDER.test(folderName) || ASSET_FOLDER.test(folderName);
}

function mayBeCopied(path: string): boolean {
  const folders = path.split('/').slice(0, -1);
  if (BROWSER_CODE.test(path)) {
    return folders.some(holdsCopies) || /[.-]\d+\.\d+(?:\.\d+)?\.\w+$/.test(path);
  }
  return folders.some((name) => VENDOR_FOLDER.test(name)) && languageOf(path).kind === 'code';
}

/** The position of the first folder that is meant for libraries, or -1. */
function shelfIn(folders: readonly string[]): number {
  const assets = folders.findIndex((name) => ASSET_FOLDER.test(name));
  return folders.findIndex(
    (name, index) => assets !== -1 && index > assets && (SHELF.test(name) || VENDOR_FOLDER.test(name)),
  );
}

function isShelved(path: string): boolean {
  return shelfIn(path.split('/').slice(0, -1)) !== -1;
}

/** Such as `static/libs/chart`. Empty for a file that lies in no library's folder. */
function libraryOf(path: string): string {
  const folders = posix.dirname(path).split('/');
  const shelf = shelfIn(folders);
  return shelf === -1 || shelf === folders.length - 1 ? '' : folders.slice(0, shelf + 2).join('/');
}

/** A release names its version and where it is from. Less will do where something else points to a library. */
function isRelease(banner: string, isLikely: boolean): boolean {
  const rest = banner.replace(LICENCE_NAME, '');
  const hasLicence = MARKS.licence.test(banner);
  const hasVersion = MARKS.version.test(rest);
  const hasAddress = MARKS.address.test(rest);
  const hasAuthor = MARKS.author.test(rest);
  // Minifiers keep a comment that opens so.
  const isKept = /\/\*!|@(?:license|preserve)\b/.test(banner);
  const marks = [hasLicence, hasVersion, hasAddress, isKept, isLikely].filter(Boolean).length;
  return marks >= 2 || (isLikely && hasAuthor);
}

function holdersIn(text: string): string[] {
  // Licence texts speak of copyright too, and the GNU ones are themselves under one.
  return namesIn(text, HOLDER).filter(
    (name) => !/^(freesoftware|notice|holder|owner|licen|and|law)/.test(name),
  );
}

function namesIn(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)]
    .map(([, name = '']) =>
      lettersOf(
        name.replace(
          /\b(?:and|all rights|inc|ltd|llc|gmbh|corp|authors|contributors|team)\b.*|^@.*\/|^the /gi,
          '',
        ),
      ),
    )
    .filter((name) => name.length >= SHORTEST_NAME);
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/\P{L}+/gu, '');
}
