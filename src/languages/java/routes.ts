import type { CodeText, Fragment } from '../../code/conventions/code-text';
import {
  joinPaths,
  methodNamed,
  methodsIn,
  type RouteFacts,
  type RouteReader,
} from '../../code/conventions/route-facts';

interface Annotation {
  name: string;
  args: Fragment[];
  offset: number;
}

/** The annotations of one class or method. */
interface Declaration {
  annotations: Annotation[];
  isType: boolean;
}

const ANNOTATION = /@(?:\w+\.)*(\w+)\s*(\()?/g;
const MODIFIERS = /^(?:\s|public\b|protected\b|private\b|abstract\b|static\b|final\b)*/;
const SERVLET_METHOD = /\bvoid\s+do(Get|Post|Put|Patch|Delete|Head|Options)\s*\(/g;
const CLIENTS = new Set(['FeignClient', 'RegisterRestClient']);
const LOOK_AHEAD = 200;

/** Spring, JAX-RS and Servlets. */
export const javaRoutes: RouteReader = {
  sign: /@(\w+\.)*(\w+Mapping|Path|WebServlet)\b/,
  read(code) {
    const routes: RouteFacts['routes'] = [];
    let prefixes = [''];
    for (const { annotations, isType } of declarationsOf(code)) {
      const mapping = annotations.find(({ name }) =>
        /^(Path|WebServlet|(Request|Get|Post|Put|Patch|Delete)Mapping)$/.test(name),
      );
      const paths = pathsOf(code, mapping);
      const add = (methods: string[], all: string[]): void => {
        const offset = (mapping ?? annotations[0])?.offset ?? 0;
        routes.push(
          ...methods.flatMap((method) => all.map((path) => ({ router: '', method, path, offset }))),
        );
      };
      if (mapping?.name === 'WebServlet') {
        const implemented = [...code.bare.matchAll(SERVLET_METHOD)].map(([, method]) => method);
        add(methodsIn(implemented.join(' '), 'ANY'), paths);
      } else if (isType && annotations.some(({ name }) => CLIENTS.has(name))) {
        prefixes = [];
      } else if (isType && (mapping || annotations.some(({ name }) => name.endsWith('Controller')))) {
        prefixes = paths;
      } else if (!isType) {
        add(
          methodsOf(code, annotations, mapping),
          prefixes.flatMap((prefix) => paths.map((path) => joinPaths(prefix, path))),
        );
      }
    }
    return { routes, mounts: [], prefixes: new Map() };
  },
};

function methodsOf(code: CodeText, annotations: Annotation[], mapping: Annotation | undefined): string[] {
  if (mapping?.name.endsWith('Mapping')) {
    const implied = methodNamed(mapping.name.replace('Mapping', '')) ?? 'ANY';
    return methodsIn(code.named(mapping.args, 'method')?.text, implied);
  }
  // Retrofit's `@GET("/path")` describes a client's call. JAX-RS's takes no argument.
  return annotations
    .filter(({ name, args }) => args.length === 0 && methodNamed(name) === name)
    .map(({ name }) => name);
}

function pathsOf(code: CodeText, mapping: Annotation | undefined): string[] {
  const args = mapping?.args ?? [];
  const given =
    code.named(args, 'value', 'path', 'urlPatterns') ?? args.find(({ text }) => !/^\w+\s*=/.test(text));
  return given ? code.itemsOf(given).flatMap((item) => code.stringOf(item) ?? []) : [''];
}

function declarationsOf(code: CodeText): Declaration[] {
  const declarations: Declaration[] = [];
  let annotations: Annotation[] = [];
  let end = 0;
  for (const { 0: whole, 1: name = '', 2: parenthesis, index } of code.bare.matchAll(ANNOTATION)) {
    if (index < end) {
      continue;
    }
    const open = index + whole.length - 1;
    end = parenthesis ? code.endOfBracket(open) : open + 1;
    annotations.push({
      name,
      args: parenthesis ? code.itemsOf({ text: '(', start: open }) : [],
      offset: index,
    });
    const next = code.bare.slice(end, end + LOOK_AHEAD).replace(MODIFIERS, '');
    if (!next.startsWith('@')) {
      declarations.push({ annotations, isType: /^(class|interface|record)\b/.test(next) });
      annotations = [];
    }
  }
  return declarations;
}
