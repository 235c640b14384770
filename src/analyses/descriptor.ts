// Both hosts load every descriptor as they start. So one holds plain data, and reaches all else by `import()`.
import type { AnalysisType, ReportOf } from '../report/report';
import type { StoredReport } from '../store/history';
import type { AgentTool } from './agent-tool';
import type { Analysis } from './analysis';

/** What it takes to run an analysis. Its title is in `report/`, beside its details, since the views need it too. */
export interface Descriptor<Type extends AnalysisType, Options = NoOptions> {
  type: Type;
  /** The name of a codicon. */
  icon: string;
  load(options: Options): Promise<Analysis>;
  /** The options that would make this report again. Default: none. */
  optionsOf?(stored: Pick<StoredReport, 'sarifFiles'> & { report: ReportOf<Type> }): Options;
}

/** A built-in analysis, with all that the hosts offer of it. */
export interface BuiltIn<Type extends AnalysisType, Options = NoOptions> extends Descriptor<Type, Options> {
  /** Where the value of each option comes from. */
  options: { [Name in keyof Options]-?: Name extends 'question' ? Question : Flag<Options[Name]> };
  cli: CliCommand<Type>;
  editorCommands: readonly EditorCommand[];
  agentTool?(): Promise<AgentTool<Type, Options>>;
}

export type NoOptions = Record<never, never>;

export interface QuestionOptions {
  question: string;
}

/** The command line's first argument, and an input box in the editor. */
export interface Question {
  kind: 'question';
  help: string;
  /** It may be a Markdown list, whose first dash starts no flag. */
  mayBeList?: boolean;
  /** The box's title is the verb and then the scope. */
  box: { verb: string; prompt: string; placeHolder: string };
  /** Names the action, if Restricted Mode refuses it. */
  needsTrust?: string;
}

export type Flag<Value> =
  NonNullable<Value> extends string
    ? { kind: 'text'; flag: string; help: string } | { kind: 'stdin' }
    : NonNullable<Value> extends boolean
      ? { kind: 'switch'; flag: string; help: string }
      : /** It may be repeated, and gives absolute paths. */
        { kind: 'files'; flag: string; help: string };

interface OwnFormat<Type extends AnalysisType> {
  help: string;
  write(report: ReportOf<Type>, root: string): Promise<string>;
  /** What the output lacks that its readers would rely on. Each goes to stderr, and the run counts as incomplete. */
  gaps?(report: ReportOf<Type>): string[];
}

/** It is named after the type. */
export interface CliCommand<Type extends AnalysisType> {
  description: string;
  /** By name, what `--format` offers beside the formats of every report. */
  formats?: Record<string, OwnFormat<Type>>;
  /** A flag that acts on the report once that is printed. What `run` gives goes to stderr, or without the flag, the `hint`. */
  action?: {
    flag: string;
    help: string;
    run(report: ReportOf<Type>, root: string): Promise<string>;
    hint(report: ReportOf<Type>): string | undefined;
  };
  /** Its work is spread so thinly over much code that optimising that code does not pay. */
  hasNoHotLoops?: boolean;
}

/** A command's entry in the extension's manifest. */
export interface CommandDeclaration {
  title: string;
  icon?: string;
  /** When the command palette lists it. Default: always. */
  palette?: string;
  /** By the menu's id. */
  menus?: Record<string, readonly { when?: string; group: string }[]>;
}

/** Runs the analysis. Its target gives it a place in the palette and the context menus, unless it names its own. */
export interface EditorCommand extends CommandDeclaration {
  id: `pollux.${string}`;
  /** With `selected-question`, the selection is the question and the whole folder is the scope. */
  target: 'workspace' | 'folder' | 'file' | 'selection' | 'selected-question';
  /** The lists of analyses to choose from offer it. They always offer a `workspace` command. */
  isListed?: boolean;
}

/** A place in the title of the sidebar's overview: a button in `navigation`, and otherwise a row of its menu. */
export function aboveOverview(group: string): CommandDeclaration['menus'] {
  return { 'view/title': [{ when: 'view == pollux.overview', group }] };
}
