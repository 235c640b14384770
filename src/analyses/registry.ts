import type { AnalysisType, BuiltInType, Report } from '../report/report';
import type { StoredReport } from '../store/history';
import type { Analysis } from './analysis';
import { architecture } from './architecture/descriptor';
import { ask } from './ask/descriptor';
import { coverage } from './coverage/descriptor';
import { custom } from './custom/descriptor';
import { dependencies } from './dependencies/descriptor';
import type { BuiltIn, Descriptor, Flag, Question } from './descriptor';
import { endpoints } from './endpoints/descriptor';
import { overview } from './overview/descriptor';
import { search } from './search/descriptor';
import { security } from './security/descriptor';
import { teach } from './teach/descriptor';
import { verify } from './verify/descriptor';

/** In the order of the help and the menus. */
const DESCRIPTORS = {
  security,
  endpoints,
  overview,
  architecture,
  dependencies,
  coverage,
  search,
  ask,
  verify,
  teach,
  custom,
} satisfies { [Type in AnalysisType]: { type: Type } };

type OptionsOf<Type extends AnalysisType> = Parameters<(typeof DESCRIPTORS)[Type]['load']>[0];
type OptionName = { [Type in AnalysisType]: keyof OptionsOf<Type> }[AnalysisType];

/** These options, and none of another analysis. Without the `never`s, a spread could bring those in unseen. */
export type Only<Options> = Options & { [Name in Exclude<OptionName, keyof Options>]?: never };

/** Which analysis to run, with its own options. */
export type AnalysisRequest<Types extends AnalysisType = AnalysisType> = {
  [Type in Types]: { type: Type } & Only<OptionsOf<Type>>;
}[Types];

/** The same before the user has been asked for the question. */
export type AnalysisChoice = {
  [Type in AnalysisType]: Omit<AnalysisRequest<Type>, 'question'> & Partial<AnalysisRequest<Type>>;
}[AnalysisType];

/** A descriptor as a host sees it, which treats all analyses alike. */
export interface AnyBuiltIn extends Omit<BuiltIn<AnalysisType, object>, 'options'> {
  type: BuiltInType;
  options: { question?: Question } & Record<string, Question | Flag<string> | Flag<boolean> | Flag<string[]>>;
}

// The compiler cannot see that a type picks the options and the report of that very type, hence the casts below.

export const BUILT_INS = Object.values(DESCRIPTORS).filter(({ type }) => type !== 'custom') as AnyBuiltIn[];

export function descriptorOf(type: AnalysisType): Descriptor<AnalysisType, object> {
  return DESCRIPTORS[type] as Descriptor<AnalysisType, object>;
}

export function questionOf(type: string): Question | undefined {
  return BUILT_INS.find((builtIn) => builtIn.type === type)?.options.question;
}

/** For options that were read as the analysis's descriptor says. */
export function requestOf(type: AnalysisType, options: object = {}): AnalysisRequest {
  return { ...options, type } as AnalysisRequest;
}

/** The request that would make this report again. */
export function requestBehind(
  stored: Pick<StoredReport, 'sarifFiles'> & { report: Report },
): AnalysisRequest {
  const { type } = stored.report;
  return requestOf(type, descriptorOf(type).optionsOf?.(stored));
}

export function loadAnalysis(request: AnalysisRequest): Promise<Analysis> {
  return descriptorOf(request.type).load(request);
}
