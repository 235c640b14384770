import { posix } from 'node:path';
import { joinMasked, type MaskedText, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import type { Masker } from '../../workspace/snapshot-types';
import type { Memory, Round } from '../analysis';
import { linesWithin } from './lines-within';
import { openingsOf, type Piece, pathsOf, quotePath, renderPieces } from './source';
import { tokensOf } from './split';

const NOTE_FILE = /(^|\/)(GEMINI|AGENTS)\.md$/i;
const MAX_NOTE_TOKENS = 3000;
const MAX_MEMORY_TOKENS = 1500;
/** Of the model's window: for the repository's notes, and for each other layer. */
const ROOT_SHARE = 1 / 16;
const LAYER_SHARE = 1 / 32;

export interface TaskNotes {
  /** Those that every task gets, and those about its files. */
  shared: MaskedText[];
  particular: MaskedText[];
  /** The note files whose text they hold. */
  files: string[];
}

/** What a task is told before its facts, from the most general to the most particular. */
export class Notes {
  private readonly masker: Masker;
  private readonly memory: Memory;
  private readonly layerRoom: number;
  private readonly folderRoom: number;
  private readonly ofRoot: Piece[];
  private readonly ofFolders: string[];

  /** `fileTokens` limits the repository's own notes: each file in the root, and a task's folders together. */
  constructor({ masker, memory = {}, contextWindow }: Round, fileTokens = MAX_NOTE_TOKENS) {
    this.masker = masker;
    this.memory = memory;
    this.layerRoom = Math.min(MAX_NOTE_TOKENS, contextWindow * LAYER_SHARE);
    this.folderRoom = Math.min(fileTokens, this.layerRoom);
    const paths = noteFiles(masker);
    const rootRoom = contextWindow * ROOT_SHARE;
    const atRoot = paths.filter((path) => !path.includes('/'));
    this.ofRoot = openingsOf(atRoot, masker, Math.min(fileTokens, rootRoom), rootRoom);
    this.ofFolders = paths.filter((path) => path.includes('/'));
  }

  /** The most that any task's notes take. */
  get tokens(): number {
    const { ownNotes, overview, dismissals = [] } = this.memory;
    const nested = openingsOf(this.ofFolders, this.masker, this.folderRoom, Number.POSITIVE_INFINITY);
    return (
      tokensOf(this.ofRoot) +
      Math.min(this.folderRoom, tokensOf(nested)) +
      Math.min(this.layerRoom, estimateTokens(ownNotes)) +
      Math.min(this.memoryRoom, estimateTokens(overview)) +
      Math.min(this.memoryRoom, estimateTokens(...dismissals.map(describeDismissal)))
    );
  }

  forFiles(files: readonly string[]): TaskNotes {
    const near = this.near(files);
    const own = linesWithin(this.memory.ownNotes, this.layerRoom);
    const overview = linesWithin(this.memory.overview, this.memoryRoom);
    const dismissed = (this.memory.dismissals ?? []).filter(({ file }) => files.includes(file));
    const reasons = linesWithin(joinMasked(dismissed.map(describeDismissal), '\n'), this.memoryRoom);
    const shared = [
      own && masked`# The user’s notes\n${own}`,
      this.ofRoot.length > 0 && masked`# Project notes\n${renderPieces(this.ofRoot, this.masker)}`,
      overview && masked`# An earlier overview, which may be out of date\n<facts>\n${overview}\n</facts>`,
    ];
    const particular = [
      near.length > 0 && masked`# Folder notes\n${NEARER_WINS}${renderPieces(near, this.masker)}`,
      reasons && masked`# Findings that the team dismissed, and why\n<facts>\n${reasons}\n</facts>`,
    ];
    return {
      shared: shared.flatMap((section) => section || []),
      particular: particular.flatMap((section) => section || []),
      files: pathsOf([...this.ofRoot, ...near]),
    };
  }

  private get memoryRoom(): number {
    return Math.min(MAX_MEMORY_TOKENS, this.layerRoom);
  }

  /** If not all fit, the nearest are kept. They are listed last. */
  private near(files: readonly string[]): Piece[] {
    const nearestFirst = this.ofFolders
      .filter((note) => files.some((file) => file.startsWith(`${posix.dirname(note)}/`)))
      .sort((a, b) => depthOf(b) - depthOf(a));
    const pieces = openingsOf(nearestFirst, this.masker, this.folderRoom, this.folderRoom);
    return pieces.sort((a, b) => depthOf(a.path) - depthOf(b.path));
  }
}

const NEARER_WINS = masked`A folder’s notes hold for the files in it, and outrank those before them.\n`;

/** GEMINI.md comes first, and an AGENTS.md that is its copy is left out. */
function noteFiles(masker: Masker): string[] {
  const paths = masker.paths.filter((path) => NOTE_FILE.test(path));
  const isGemini = (path: string): number => Number(/GEMINI\.md$/i.test(path));
  const byContent = new Map<string, string>();
  for (const path of paths.sort((a, b) => isGemini(b) - isGemini(a))) {
    const key = `${posix.dirname(path)}\n${masker.file(path)}`;
    byContent.set(key, byContent.get(key) ?? path);
  }
  return [...byContent.values()];
}

function depthOf(path: string): number {
  return path.split('/').length;
}

function describeDismissal({ file, title, reason }: NonNullable<Memory['dismissals']>[number]): MaskedText {
  const quoted = (text: MaskedText): MaskedText => quotePath(text.replaceAll('</', '< /'));
  return masked`- ${quotePath(file)}, ${quoted(title)}: ${quoted(reason)}`;
}
