// Parses and lowers a file when the solver asks for it.
import type { ModuleDefinition } from '../../code/ir/ir';
import { copyTree } from '../../code/ir/syntax-node';
import { isEmbedded, type Language, type Languages } from '../../code/language';
import type { SourceText } from '../../code/model/file-model';
import type { Frontend, Lowered } from '../../code/model/program';
import type { Semantics } from '../../code/model/semantics';
import type { EnginesByLanguage } from '../../code/model/template-files';
import { loadGrammarsFor, withTreeNow } from '../../code/syntax/parse';
import { readingAt } from '../../code/templates';
import { DeadlineError } from '../../platform/workers/job';
import { LoadNeeded, TemplateLowering } from './template-lowering';

type Lower = Awaited<ReturnType<NonNullable<Language['lower']>>>;

interface Parts {
  lower: Lower;
  lowerEmbedded: ((text: string) => ModuleDefinition) | undefined;
  semantics: Semantics;
}

/** The solver cannot wait, so what a file needs is loaded when its text comes. */
export class Parser implements Frontend {
  readonly engines: EnginesByLanguage;
  private readonly templates: TemplateLowering;
  private readonly parts = new Map<string, Parts>();
  /** A buffer is tried before it is taken. */
  private tried: { source: SourceText; lowered: Lowered } | undefined;

  constructor(private readonly languages: Languages) {
    this.templates = new TemplateLowering(languages, (path, text) => this.lower({ path, text }));
    this.engines = this.templates.engines;
  }

  async loadLanguage(name: string): Promise<void> {
    const { lower, semantics, embeddedIn } = this.languages.named(name) ?? {};
    if (lower && semantics && !this.parts.has(name)) {
      this.parts.set(name, {
        lower: await lower(),
        lowerEmbedded: await embeddedIn?.lower?.(),
        semantics: await semantics(),
      });
    }
  }

  loadGrammars({ path, text }: SourceText): Promise<void> {
    return loadGrammarsFor(this.languages, path, text);
  }

  familyOf(language: string): string {
    return this.languages.familyOf(language);
  }

  semantics(language: string): Semantics {
    return this.partsOf(language).semantics;
  }

  try(source: SourceText): Lowered {
    this.tried = { source, lowered: this.lower(source) };
    return this.tried.lowered;
  }

  lower({ path, text }: SourceText): Lowered {
    const { tried } = this;
    if (tried?.source.path === path && tried.source.text === text) {
      this.tried = undefined;
      return tried.lowered;
    }
    const reading = readingAt(path);
    if (reading) {
      return this.templates.lower(reading, text);
    }
    const guest = this.languages.of(path, text);
    const lowerEmbedded = guest && isEmbedded(guest, path) && this.partsOf(guest.name).lowerEmbedded;
    if (lowerEmbedded) {
      return { module: lowerEmbedded(text), parsed: 'wholly' };
    }
    try {
      // A page may have lost its scripts while it was typed in.
      return guest
        ? withTreeNow(
            this.languages,
            path,
            text,
            ({ tree, text: parsedText, language, hasErrors }): Lowered => {
              const { root, isCut } = copyTree(tree, parsedText);
              return {
                module: this.partsOf(language.name).lower(root, { path, text }),
                parsed: isCut ? 'cut' : hasErrors ? 'partly' : 'wholly',
              };
            },
          )
        : { parsed: 'wholly' };
    } catch (error) {
      if (!(error instanceof DeadlineError)) {
        throw error;
      }
      return { parsed: 'cut' };
    }
  }

  private partsOf(language: string): Parts {
    const parts = this.parts.get(language);
    // A project may have templates of a language in which it has no file.
    if (!parts && this.languages.named(language)?.lower) {
      throw new LoadNeeded(() => this.loadLanguage(language));
    }
    if (!parts) {
      throw new Error(`Data is not followed in ${language}.`);
    }
    return parts;
  }
}
