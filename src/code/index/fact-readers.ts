import type { Parsed } from '../syntax/parse';
import type { FactKind, FileFacts, ImportFacts } from './file-facts';

/** How a language reads each kind of fact from a tree. A file has none of a kind that is left out. */
export type FactReaders = { [Kind in FactKind]?: (parsed: Parsed) => FileFacts[Kind] };

/** Both get text with `\n` line endings, and give undefined when in doubt. The file is then parsed whole. */
export interface Skimmer {
  /** What the parser would find, without it. */
  imports?(path: string, text: string): ImportFacts | undefined;
  /** The start of the file that holds all its imports. It stands for the file if it parses without errors. */
  head?(path: string, text: string): string | undefined;
}
