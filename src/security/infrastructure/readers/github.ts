import type { Deadline } from '../../../code/syntax/deadline';
import {
  entriesOf,
  extended,
  fieldOf,
  itemsOf,
  listAt,
  mapAt,
  type Reading,
  type Resource,
  textAt,
  textOf,
  type Value,
} from '../values';
import { readDocuments } from './documents';
import { contextsIn, EXPRESSION } from './github-expressions';
import { commandsOf, locatorIn } from './scripts';

/** Where an expression is. A composite action's `runs` is its one job. */
interface Scope {
  workflow: Value;
  job?: Value;
  step?: Value;
}

/** Gives a `github.workflow`, and each `github.job` and `github.step`, with the fields in docs/reference/rule-files.md. */
export function readGitHub(path: string, text: string, deadline: Deadline): Reading {
  const resources = readDocuments(path, text).flatMap((workflow): Resource[] => {
    const triggers = triggersOf(workflow);
    const describe = (value: Value, scope: Scope): Value => {
      deadline.check();
      const uses = fieldOf(value, 'uses');
      const [action, version] = textOf(uses)?.split('@') ?? [];
      return extended(value, {
        triggers,
        action: uses && textAt(uses, action?.toLowerCase() ?? ''),
        version: uses && version !== undefined ? textAt(uses, version) : undefined,
        commands: commandsOf(fieldOf(value, 'run'), text),
        expressions: listAt(value, expressionsOf(value, scope, text)),
      });
    };
    const stepsOf = (job: Value): Resource[] => {
      const steps = itemsOf(fieldOf(job, 'steps')).map((step) => describe(step, { workflow, job, step }));
      return steps.map((step, index) => ({
        type: 'github.step',
        value: extended(step, {
          job,
          workflow,
          earlier: listAt(step, steps.slice(0, index)),
          later: listAt(step, steps.slice(index + 1)),
        }),
      }));
    };
    const jobs = entriesOf(fieldOf(workflow, 'jobs')).map(([, job]) => job);
    const whole = extended(describe(workflow, { workflow }), { jobCount: textAt(workflow, jobs.length) });
    return [
      { type: 'github.workflow', value: whole },
      ...jobs.map((job) => ({
        type: 'github.job',
        value: extended(describe(job, { workflow, job }), { workflow }),
      })),
      ...[...jobs, ...itemsOf(fieldOf(workflow, 'runs'))].flatMap(stepsOf),
    ];
  });
  return { resources };
}

function triggersOf(workflow: Value): Value {
  const on = fieldOf(workflow, 'on');
  return listAt(
    workflow,
    on?.kind === 'map' ? entriesOf(on).map(([name, value]) => textAt(value, name)) : itemsOf(on),
  );
}

/** Those in a value's own texts, and in those of its `with`, `env` and `secrets`. */
function expressionsOf(value: Value, scope: Scope, source: string): Value[] {
  const fields = entriesOf(value).flatMap(([name, part]): [string, Value][] =>
    ['with', 'env', 'secrets'].includes(name)
      ? entriesOf(part).map(([key, inner]) => [`${name}.${key}`, inner])
      : [[name, part]],
  );
  return fields.flatMap(([name, part]) => {
    if (part.kind !== 'text') {
      return [];
    }
    const locate = locatorIn(source, part);
    return [...part.text.matchAll(EXPRESSION)].map(([written, inner = '']) => {
      const place = locate(written);
      const gives = contextsIn(inner).flatMap((context) => withOrigins(context, scope, new Set()));
      return mapAt(place, [
        ['field', textAt(place, name)],
        [
          'gives',
          listAt(
            place,
            gives.map((context) => textAt(place, context)),
          ),
        ],
      ]);
    });
  });
}

/** A context, and those that the workflow fills it from. */
function withOrigins(context: string, scope: Scope, seen: Set<string>): string[] {
  if (seen.has(context)) {
    return [];
  }
  seen.add(context);
  const origins = definitionsOf(context, scope).flatMap(({ text, scope: where }) =>
    [...text.matchAll(EXPRESSION)]
      .flatMap(([, inner = '']) => contextsIn(inner))
      .flatMap((origin) => withOrigins(origin, where, seen)),
  );
  return [context, ...origins];
}

function definitionsOf(context: string, scope: Scope): { text: string; scope: Scope }[] {
  const { workflow, job, step } = scope;
  const [root, name = '', , output = ''] = context.split('.');
  const steps = itemsOf(fieldOf(job, 'steps'));
  const texts = (value: Value | undefined, where: Scope): { text: string; scope: Scope }[] =>
    itemsOf(value).map((item) => ({ text: textOf(item) ?? '', scope: where }));
  switch (root) {
    case 'env': {
      const declared = [step, job, workflow]
        .map((holder) => named(fieldOf(holder, 'env'), name))
        .find(Boolean);
      return [
        ...texts(declared, scope),
        ...steps.flatMap((other) => written(other, name, 'GITHUB_ENV', scope)),
      ];
    }
    case 'matrix':
      return texts(named(fieldOf(job, 'strategy', 'matrix'), name), scope);
    case 'needs': {
      const other = named(fieldOf(workflow, 'jobs'), name);
      return texts(named(fieldOf(other, 'outputs'), output), { workflow, job: other });
    }
    case 'steps':
      return steps
        .filter((other) => textOf(fieldOf(other, 'id'))?.toLowerCase() === name)
        .flatMap((other) => written(other, output, 'GITHUB_OUTPUT', scope));
    default:
      return [];
  }
}

/** What a step writes to one of the runner's files by `echo "name=…"`, unless a command works on it first. */
function written(step: Value, name: string, file: string, scope: Scope): { text: string; scope: Scope }[] {
  const script = textOf(fieldOf(step, 'run')) ?? '';
  return (script.includes(file) ? script.split('\n') : []).flatMap((line) => {
    const [, key, value = ''] = /^\s*echo\s+["']?([\w-]+)=(.*)>>/.exec(line) ?? [];
    const text = value.replace(
      /\$(?:(\w+)|\{(\w+)\})/g,
      (_, bare?: string, braced?: string) => `\${{ env.${bare ?? braced} }}`,
    );
    return key?.toLowerCase() === name && line.includes(file) && !/\$\(|`/.test(value)
      ? { text, scope: { ...scope, step } }
      : [];
  });
}

/** Expressions ignore case. */
function named(holder: Value | undefined, name: string): Value | undefined {
  return entriesOf(holder).find(([key]) => key.toLowerCase() === name)?.[1];
}
