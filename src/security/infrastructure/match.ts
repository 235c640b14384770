import { remember } from '../../base/collections';
import type { Span } from '../../code/findings/identity';
import type { Deadline } from '../../code/syntax/deadline';
import { type Condition, fieldKey, type InfrastructureRule, type Path } from '../rules/infrastructure-schema';
import { borrowed, type Resource, textOf, type Value } from './values';

/** Only what surely holds is reported, so the opposite of `unknown` is `unknown`. `place` is the first evidence. */
type Verdict = 'no' | 'unknown' | { place?: Span };

interface Selection {
  values: Value[];
  /** The path led into an unknown value, which may hold more. */
  isPartial: boolean;
}

export interface Hit {
  /** The rule's position among all. */
  rule: number;
  place: Span;
  /** The text that the rule's `once` names. */
  once?: string;
}

/** Applies the rules to the resources of one file. */
export class Matcher {
  private readonly keys = new Map<string, string>();

  constructor(
    private readonly rules: readonly InfrastructureRule[],
    private readonly path: string,
    private readonly deadline: Deadline,
  ) {}

  hitsIn({ type, value: root }: Resource): Hit[] {
    return this.rules.flatMap(({ resource, each, where, once, exceptIn }, rule) => {
      if (!resource.some((pattern) => fits(pattern, type)) || exceptIn?.test(this.path)) {
        return [];
      }
      return (each ? this.select(each, root, root).values : [root]).flatMap((subject) => {
        const verdict = this.judge(where, subject, root);
        return typeof verdict === 'string'
          ? []
          : {
              rule,
              place: verdict.place ?? subject,
              once: once && textOf(this.select(once, subject, root).values[0]),
            };
      });
    });
  }

  private judge(condition: Condition, value: Value, root: Value): Verdict {
    switch (condition.type) {
      case 'all':
        return every(condition.of, (part) => this.judge(part, value, root));
      case 'any':
        return some(condition.of, (part) => this.judge(part, value, root));
      case 'not': {
        const verdict = this.judge(condition.of, value, root);
        return verdict === 'no' ? {} : verdict === 'unknown' ? verdict : 'no';
      }
      case 'absent': {
        const { values, isPartial } = this.select(condition.path, value, root);
        return values.length > 0 ? 'no' : isPartial ? 'unknown' : {};
      }
      case 'field': {
        const { values, isPartial } = this.select(condition.path, value, root);
        const verdict = some(values, (part) => {
          const inner = this.judge(condition.holds, part, root);
          return typeof inner === 'string' ? inner : { place: inner.place ?? part };
        });
        return verdict === 'no' && isPartial ? 'unknown' : verdict;
      }
      case 'text':
        if (value.kind !== 'text') {
          return value.kind === 'unknown' ? 'unknown' : 'no';
        }
        return condition.among.includes(value.text.toLowerCase()) ||
          condition.patterns.some((pattern) => pattern.test(value.text))
          ? {}
          : 'no';
      case 'ports': {
        const [last] = condition.to ? this.select(condition.to, value, root).values : [];
        return some(this.select(condition.from, value, root).values, (first) => {
          if (first.kind !== 'text' || last?.kind === 'unknown') {
            return 'unknown';
          }
          return coversAny(last ? `${first.text}-${textOf(last)}` : first.text, condition.among) ? {} : 'no';
        });
      }
    }
  }

  private select({ fromResource, choices }: Path, subject: Value, root: Value): Selection {
    this.deadline.check();
    let isPartial = false;
    const values = choices.flatMap((steps) =>
      steps.reduce(
        (reached, step) => {
          isPartial ||= step !== '**' && reached.some(({ kind }) => kind === 'unknown');
          return step === '**'
            ? this.spread(reached, (value) => this.fieldsOf(value, '*'))
            : this.spread(reached.flatMap((value) => this.fieldsOf(value, step)));
        },
        [fromResource ? root : subject],
      ),
    );
    return { values, isPartial };
  }

  private fieldsOf(value: Value, step: string): Value[] {
    const found: Value[] = [];
    for (const [name, part] of value.kind === 'map' ? value.fields : []) {
      if (
        fits(
          step,
          remember(this.keys, name, () => fieldKey(name)),
        )
      ) {
        found.push(partOf(value, part));
      }
    }
    return found;
  }

  /** Puts the items of each list in its place, and adds what lies `below`. What aliases share comes once. */
  private spread(values: readonly Value[], below?: (value: Value) => Value[]): Value[] {
    const all = new Set(values);
    for (const value of all) {
      this.deadline.check();
      for (const part of value.kind === 'list' ? value.items : (below?.(value) ?? [])) {
        all.add(partOf(value, part));
      }
    }
    return [...all].filter(({ kind }) => kind !== 'list');
  }
}

function partOf(whole: Value, part: Value): Value {
  return whole.isBorrowed ? borrowed(part, whole) : part;
}

/** One `*` stands for any text. */
function fits(pattern: string, name: string): boolean {
  const star = pattern.indexOf('*');
  return star < 0
    ? pattern === name
    : name.startsWith(pattern.slice(0, star)) && name.slice(star).endsWith(pattern.slice(star + 1));
}

/** `ranges` is like `22`, `20-30`, `80,443` or `*`. */
function coversAny(ranges: string, ports: readonly number[]): boolean {
  return ranges.split(',').some((range) => {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range.trim()) ?? [];
    return range.trim() === '*' || ports.some((port) => port >= Number(first) && port <= Number(last));
  });
}

function every<Item>(items: readonly Item[], judge: (item: Item) => Verdict): Verdict {
  let result: Verdict = {};
  for (const item of items) {
    const verdict = judge(item);
    if (verdict === 'no') {
      return verdict;
    }
    if (verdict === 'unknown' || (typeof result !== 'string' && !result.place)) {
      result = verdict;
    }
  }
  return result;
}

function some<Item>(items: readonly Item[], judge: (item: Item) => Verdict): Verdict {
  let result: Verdict = 'no';
  for (const item of items) {
    const verdict = judge(item);
    if (typeof verdict !== 'string') {
      return verdict;
    }
    result = verdict === 'unknown' ? verdict : result;
  }
  return result;
}
