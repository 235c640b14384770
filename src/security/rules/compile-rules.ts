import * as z from 'zod';
import { groupBy, remember } from '../../base/collections';
import { LANGUAGES } from '../../languages/registry';
import { type FieldPath, NamedPatterns } from './named-patterns';
import { choicesOf } from './patterns';
import { type RuleFile, ruleFileSchema, type Vocabulary } from './rule-schema';
import type { Advice, RuleSet, Rules } from './rule-types';

/** A rule file as plain JSON, which is how it travels to a worker. */
export const ruleDocumentSchema = z.object({ path: z.string(), data: z.record(z.string(), z.unknown()) });
export type RuleDocument = z.infer<typeof ruleDocumentSchema>;

export interface FieldFault {
  path: string;
  field: FieldPath;
  message: string;
}

export interface CompiledRules extends Pick<Rules, 'weaknesses' | 'kinds' | 'infrastructure'> {
  /** By the language's name. A file with a fault has no part in them. */
  sets: Record<string, RuleSet>;
  faults: FieldFault[];
}

/** What files lend each other. Whatever is wrong with it is reported with the rest of its file. */
const sharedSchema = z.object({
  names: z.record(z.string(), z.union([z.string(), z.array(z.string())]).catch([])).catch({}),
  weaknesses: z.record(z.string(), z.unknown()).catch({}),
  kinds: z.record(z.string(), z.unknown()).catch({}),
  routing: z.object({ routers: z.array(z.object({ name: z.string() })) }).catch({ routers: [] }),
});
const WITHOUT_LANGUAGE = new Set(['weaknesses', 'kinds']);
const BESIDE_INFRASTRUCTURE = new Set([
  ...WITHOUT_LANGUAGE,
  'infrastructure',
  'library',
  'names',
  'examples',
]);

/** Validates rule files that belong together, and merges them by language. They may add to the vocabulary. */
export function compileRules(documents: readonly RuleDocument[], given: Vocabulary): CompiledRules {
  const shared = documents.map(({ data }) => ({ language: data.language, ...sharedSchema.parse(data) }));
  const schema = ruleFileSchema({
    ...given,
    weaknesses: [...given.weaknesses, ...shared.flatMap(({ weaknesses }) => Object.keys(weaknesses))],
    kinds: [...given.kinds, ...shared.flatMap(({ kinds }) => Object.keys(kinds))],
  });
  const patterns = new Map<unknown, NamedPatterns>();
  const patternsOf = (language: unknown): NamedPatterns =>
    remember(patterns, language, () => new NamedPatterns());
  for (const { language, names } of shared) {
    const kin = LANGUAGES.all.flatMap(({ name, family }) => (family && family === language ? name : []));
    for (const user of [language, ...kin]) {
      for (const [name, value] of Object.entries(names)) {
        patternsOf(user).define(name, value);
      }
    }
  }

  const faults: FieldFault[] = [];
  const taken = { weaknesses: new Set(given.weaknesses), kinds: new Set(given.kinds) };
  const routers = new Set([
    ...(given.routers ?? []),
    ...shared.flatMap(({ routing }) => routing.routers.map(({ name }) => name)),
  ]);
  const files = documents.flatMap(({ path, data }) => {
    const before = faults.length;
    const complain = (field: FieldPath, message: string): void => void faults.push({ path, field, message });
    const neutral = 'infrastructure' in data ? BESIDE_INFRASTRUCTURE : WITHOUT_LANGUAGE;
    if (data.language === undefined && Object.keys(data).some((key) => !neutral.has(key))) {
      complain(['language'], `is missing. Choose from ${given.languages.join(', ')}`);
    }
    const filled = patternsOf(data.language).fill(data, complain);
    const result = faults.length === before ? schema.safeParse(filled, { reportInput: true }) : undefined;
    for (const { field, message } of explain(result?.error?.issues ?? [], [])) {
      complain(field, message);
    }
    for (const section of ['weaknesses', 'kinds'] as const) {
      for (const id of Object.keys(result?.data?.[section] ?? {})) {
        if (taken[section].has(id)) {
          complain([section, id], 'is already defined');
        }
        taken[section].add(id);
      }
    }
    for (const { field, name } of routersNamedIn(result?.data)) {
      if (!routers.has(name)) {
        complain(field, `is "${name}", but no router has that name`);
      }
    }
    return result?.success && faults.length === before
      ? { ...result.data, library: result.data.library ?? path }
      : [];
  });

  const byLanguage = [...groupBy(files, ({ language }) => language)];
  return {
    weaknesses: Object.fromEntries(files.flatMap(({ weaknesses }) => Object.entries(weaknesses))),
    kinds: Object.fromEntries(files.flatMap(({ kinds }) => Object.entries(kinds))),
    infrastructure: files.flatMap(({ infrastructure }) => infrastructure),
    sets: Object.fromEntries(
      byLanguage.flatMap(([language, some]) => (language ? [[language, merge(some)]] : [])),
    ),
    faults,
  };
}

function routersNamedIn(file: RuleFile | undefined): { field: FieldPath; name: string }[] {
  return (['routes', 'uses', 'groups', 'controllers'] as const).flatMap((list) =>
    (file?.routing?.[list] ?? []).flatMap(({ on }, position) =>
      on === undefined ? [] : { field: ['routing', list, position, 'on'], name: on },
    ),
  );
}

/** Of a union's many complaints, only those of the form that the value comes closest to. */
function explain(issues: readonly z.core.$ZodIssue[], within: FieldPath): Omit<FieldFault, 'path'>[] {
  return issues.flatMap((issue) => {
    const field = [...within, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({ field: [...field, key], message: 'is not a field here' }));
    }
    if (issue.input === undefined && issue.code !== 'custom') {
      return { field, message: 'is missing' };
    }
    if (issue.code === 'invalid_key') {
      return explain(issue.issues, field);
    }
    const forms = issue.code === 'invalid_union' ? issue.errors.map((form) => explain(form, field)) : [];
    const [closest] = forms.sort((a, b) => a.length - b.length);
    return closest ?? { field, message: issue.message.replace(/^Invalid (input|option): /, '') };
  });
}

function merge(files: readonly (RuleFile & { library: string })[]): RuleSet {
  const all = <Item>(of: (file: RuleFile) => Item | readonly Item[]): Item[] => files.flatMap(of);
  const harmless = all((file) => file.harmlessTypes)
    .flatMap(choicesOf)
    .map((name) => name.replace(/\W/g, '\\$&'));
  const base = all((file) => file.dataClasses?.base ?? []);
  const advice: RuleSet['advice'] = {};
  const withAdvice = <Rule extends Advice>(
    file: RuleFile,
    weakness: string,
    rule: Rule,
  ): Rule & { advice?: string } => {
    const {
      confidence,
      severity,
      note,
      remedy = file.remedies[weakness],
      fix = file.fixes[weakness],
      versions = file.versions,
    } = rule;
    const own = { confidence, severity, note, remedy, fix, versions };
    if (Object.values(own).every((value) => value === undefined)) {
      return rule;
    }
    const id = `${file.language} ${file.library} ${Object.keys(advice).length}`;
    advice[id] = own;
    return { ...rule, advice: id };
  };
  return {
    advice,
    libraries: files.map((file) => ({
      name: file.library,
      packages: file.packages,
      givesInput: givesInput(file),
    })),
    harmlessTypes: harmless.length > 0 ? new RegExp(`^(?:${harmless.join('|')})$`) : /(?!)/,
    ...(base.length > 0 && {
      dataClasses: { base, converts: all((file) => file.dataClasses?.converts ?? []) },
    }),
    sources: all((file) => file.sources),
    parameters: all((file) => file.parameters),
    sinks: all((file) => file.sinks.map((sink) => withAdvice(file, sink.weakness, sink))),
    misuses: all((file) => file.misuses.map((misuse) => withAdvice(file, misuse.rule, misuse))),
    models: all((file) => file.models),
    constraints: all((file) => file.constraints),
    operations: all((file) => file.operations),
    collections: all((file) => file.collections),
    namespaces: all((file) => file.namespaces),
    globals: all((file) => file.globals),
    channels: all((file) => file.channels),
    endpoints: {
      frameworks: files.flatMap(({ routing, library, packages }) =>
        routing ? { ...routing, name: routing.name ?? library, mentions: routing.mentions ?? packages } : [],
      ),
      guards: all((file) => file.guards),
      context: all((file) => file.context),
      refusals: all((file) => file.refusals),
      tables: all((file) => file.tables),
      repositories: all((file) => file.repositories),
      statements: all((file) => file.statements),
    },
  };
}

function givesInput({ sources, parameters, models }: RuleFile): boolean {
  return (
    sources.some(({ kind = 'input' }) => kind === 'input') ||
    parameters.length > 0 ||
    models.some(({ callback }) => callback)
  );
}
