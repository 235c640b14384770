// A change is judged by the policy of its base, so that it cannot switch off what would find its own flaw.
import { isDeepStrictEqual } from 'node:util';
import { PROJECT_CONFIG_PATH, projectConfigSchema } from '../../../config/project-config';
import type { ProjectFile } from '../../../config/project-files';
import { type Settings, settingsSchema } from '../../../config/settings';
import { parseJsonc } from '../../../platform/jsonc';
import type { Weakening } from '../../../report/details/security';
import { compareText, SEVERITIES } from '../../../report/finding';
import { isRuleFile, type ProjectRules, ruleFilesOf, rulesOf } from '../../../security/rules/team-files';
import type { BaseCommit } from '../../../workspace/changes/base-commit';
import { readWhatever } from '../../../workspace/read-source';
import { withUnixLineEnds } from '../../../workspace/text';
import type { AnalysisContext } from '../../analysis';

const MAX_POLICY_BYTES = 4 * 2 ** 20;

export interface BasePolicy {
  settings: Settings;
  projectRules: ProjectRules;
  /** What the change would relax, once it is merged. */
  weakened: Weakening[];
}

type Key = readonly string[];
type Json = Record<string, unknown>;

export async function basePolicy(context: AnalysisContext, base: BaseCommit): Promise<BasePolicy> {
  const config = await configInBase(context, base);
  const rules = await rulesInBase(context, base);
  return {
    settings: config.settings,
    projectRules: rules.projectRules,
    weakened: [...config.weakened, ...rules.weakened],
  };
}

async function configInBase(
  { snapshot, settings }: AnalysisContext,
  base: BaseCommit,
): Promise<Pick<BasePolicy, 'settings' | 'weakened'>> {
  if (!base.listing.onDisk.has(PROJECT_CONFIG_PATH)) {
    return { settings, weakened: [] };
  }
  const before = configOf(
    (await base.texts([PROJECT_CONFIG_PATH], MAX_POLICY_BYTES)).get(PROJECT_CONFIG_PATH),
  );
  const after = configOf(readWhatever(snapshot.root, PROJECT_CONFIG_PATH, MAX_POLICY_BYTES));
  const defaults = settingsSchema.parse({});
  const result = structuredClone(settings);
  const messages: string[] = [];
  const addedTo = (key: Key): string[] =>
    listAt(after, key).filter((item) => !listAt(before, key).includes(item));

  const excluded = addedTo(['exclude']);
  result.exclude = settings.exclude.filter((glob) => !excluded.includes(glob));
  messages.push(...excluded.map((glob) => `excludes "${glob}"`));
  // What is private stays so at once.
  messages.push(
    ...addedTo(['dependencies', 'privatePackages']).map((name) => `keeps "${name}" from look-ups`),
  );

  for (const key of gateKeys(before, after)) {
    const old = valueAt(before, key) ?? valueAt(defaults, key);
    const now = valueAt(after, key) ?? valueAt(defaults, key);
    // A value from another configuration file, or from the user, is not the change's doing.
    if (
      !isDeepStrictEqual(old, now) &&
      isDeepStrictEqual(valueAt(settings, key), now) &&
      !isStricter(key, old, now)
    ) {
      setAt(result, key, old);
      messages.push(
        Array.isArray(now) || key[1] === 'profile'
          ? `changes ${key.join('.')}`
          : `sets ${key.join('.')} to ${JSON.stringify(now ?? null)}`,
      );
    }
  }
  return { settings: result, weakened: messages.map((message) => ({ file: PROJECT_CONFIG_PATH, message })) };
}

/** A file that is not valid sets nothing. Today's has been refused before it comes to this. */
function configOf(text = '{}'): Json {
  return projectConfigSchema.safeParse(parseJsonc(text).value).data ?? {};
}

/** The settings that decide what a scan finds, and how severe it is. */
function gateKeys(...configs: Json[]): Key[] {
  const below = (...key: string[]): Key[] =>
    [...new Set(configs.flatMap((config) => Object.keys(valueAt(config, key) ?? {})))].map((name) => [
      ...key,
      name,
    ]);
  return [
    ['maxFileBytes'],
    ['dependencies', 'checks', 'advisories'],
    ['dependencies', 'checks', 'transitive'],
    ...['includeTests', 'severityThreshold', 'sources', 'sinks', 'sanitizers'].map((name) => [
      'security',
      name,
    ]),
    ...below('security', 'parts'),
    ...below('security', 'rules'),
    // It tells the model what is meant to be open.
    ...below('security', 'profile'),
  ];
}

function isStricter(key: Key, old: unknown, now: unknown): boolean {
  const rank = (severity: unknown): number => [...SEVERITIES, 'off'].indexOf(String(severity));
  if (Array.isArray(old) && Array.isArray(now)) {
    const [fewer, more] = key.at(-1) === 'sanitizers' ? [now, old] : [old, now];
    return fewer.every((item) => more.some((other) => isDeepStrictEqual(item, other)));
  }
  if (key[1] === 'rules') {
    return old === 'off' || rank(now) === 0 || (rank(now) > 0 && rank(now) < rank(old));
  }
  return key[1] === 'severityThreshold' ? rank(now) > rank(old) : Number(now) > Number(old);
}

function valueAt(config: unknown, key: Key): unknown {
  return key.reduce(
    (holder, name) =>
      typeof holder === 'object' && holder !== null && Object.hasOwn(holder, name)
        ? Reflect.get(holder, name)
        : undefined,
    config,
  );
}

function listAt(config: Json, key: Key): string[] {
  const list = valueAt(config, key);
  return Array.isArray(list) ? list.map(String) : [];
}

function setAt(settings: Settings, key: Key, value: unknown): void {
  const holder = Object(valueAt(settings, key.slice(0, -1)));
  const name = key.at(-1) ?? '';
  if (value === undefined) {
    Reflect.deleteProperty(holder, name);
  } else {
    Reflect.set(holder, name, value);
  }
}

/** Any rule can take findings away, as a sanitizer or a guard does. So none of the change's own counts yet. */
async function rulesInBase(
  { snapshot }: AnalysisContext,
  base: BaseCommit,
): Promise<Pick<BasePolicy, 'projectRules' | 'weakened'>> {
  const today = await ruleFilesOf(snapshot);
  const touched = [...new Set([...base.listing.touched, ...base.listing.onDisk])].filter(isRuleFile);
  const oldTexts = await base.texts(touched, MAX_POLICY_BYTES);
  const textOf = (path: string): string | undefined =>
    today.flatMap((file) => (file.path === path && 'text' in file ? withUnixLineEnds(file.text) : []))[0];
  const changed = touched.filter((path) => {
    const old = oldTexts.get(path);
    return (old && withUnixLineEnds(old)) !== textOf(path);
  });
  const current = await rulesOf(snapshot, today);
  const files: ProjectFile[] = [
    ...today.filter(({ path }) => !changed.includes(path)),
    ...[...oldTexts].filter(([path]) => changed.includes(path)).map(([path, text]) => ({ path, text })),
  ].sort((a, b) => compareText(a.path, b.path));
  const { rules, documents } = changed.length > 0 ? await rulesOf(snapshot, files) : current;
  return {
    projectRules: { rules, documents, faults: current.faults },
    weakened: changed.map((file) => ({
      file,
      message: textOf(file) === undefined ? 'removes these rules' : 'changes the team’s rules',
    })),
  };
}
