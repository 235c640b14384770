// What a dotted name in a text stands for, and the variables of a project's settings.
import { remember } from '../../../base/collections';
import type { Machine } from '../evaluator/machine';
import { either, force, principal, textOf, unknown, type Value } from '../evaluator/values';
import { fromReferent } from '../evaluator/variables';

const NOT_PRODUCTION = /(^|[/_])(tests?|testing|dev|development|local|ci)[/_.]/;

/** Those that share most folders with a file, since a repository may hold several applications. */
function nearest(paths: readonly string[], file: string): string[] {
  const folders = file.split('/').slice(0, -1);
  const shared = (path: string): number => {
    const own = path.split('/');
    const first = folders.findIndex((folder, position) => folder !== own[position]);
    return first < 0 ? folders.length : first;
  };
  const most = Math.max(...paths.map(shared));
  return paths.filter((path) => shared(path) === most);
}

export function valueIn(machine: Machine, file: string, name: string): Value {
  return force(fromReferent(machine, file, machine.resolution.name(file, name, false)));
}

/** The file of a module such as `shop.views` that has this name in it. */
export function moduleWith(machine: Machine, module: string, name: string, near: string): string | undefined {
  const ending = `/${module.replace(/^\.+/, '').replaceAll('.', '/')}`;
  const paths = machine.program
    .mentioning(machine.book.language, name)
    .filter((path) => `/${path}`.replace(/(\/__init__)?\.\w+$/, '').endsWith(ending));
  return nearest(paths, near).sort((a, b) => a.length - b.length)[0];
}

/** A text such as `shop.guards.IsOwner` gives the project's code, or else a library's. Other values stay. */
export function named(machine: Machine, value: Value, near: string): Value {
  if (value.kind === 'list') {
    return { ...value, items: value.items.map((item) => named(machine, force(item), near)) };
  }
  if (value.kind === 'choice') {
    return either(value.options.map((option) => named(machine, option, near)));
  }
  const [whole, module = '', name = ''] = /^([\w.]+)[.:](\w+)$/.exec(textOf(value) ?? '') ?? [];
  if (whole === undefined) {
    return value;
  }
  const file = moduleWith(machine, module, name, near);
  return file === undefined ? unknown({ names: [whole] }) : valueIn(machine, file, name);
}

/** A variable such as `MIDDLEWARE` or a key in one such as `API.GUARDS`: a choice where files differ, and undefined if none sets it. */
export function settingOf(machine: Machine, setting: string, near: string): Value | undefined {
  const { program, book, once } = machine;
  const [variable = '', key] = setting.split('.');
  const all = program.mentioning(book.language, variable).filter((path) => program.role(path)?.isOwn);
  const declaring = all.filter((path) => program.declaration(path, variable)?.initialiser);
  const serving = declaring.filter((path) => !NOT_PRODUCTION.test(path));
  const values = nearest(serving.length > 0 ? serving : declaring, near).flatMap((file) => {
    const whole = valueIn(machine, file, variable);
    const owner = principal(whole);
    const isKnown = owner.kind === 'object' && !owner.isOpen;
    const own = key === undefined ? whole : isKnown ? owner.fields?.get(key) : unknown({ step: setting });
    return own ? force(remember(once, `${file} ${setting}`, () => named(machine, force(own), file))) : [];
  });
  // It may be set in a way that is not read, such as in a class.
  const isElsewhere =
    key !== undefined && all.some((path) => program.matches(path, new RegExp(`\\b${key}\\b['"]\\s*[:\\]]`)));
  return values.length > 0 ? either(values) : isElsewhere ? unknown({ step: setting }) : undefined;
}
