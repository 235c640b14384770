// The files that give classes their paths: web.xml, struts.xml and Play's routes.
import { type Deployment, fromServletPattern } from '../../../code/deployment';
import { walkXml } from '../../../platform/xml';

export interface Descriptor extends Pick<Deployment, 'mappings' | 'constraints'> {
  settings: [key: string, value: string][];
}

interface Element {
  name: string;
  attributes: Partial<Record<string, string>>;
  text: string;
  children: Element[];
}

/** Servlets that hand requests on to a framework, and the setting that rules know their path by. */
const DISPATCHERS = [
  [/\.DispatcherServlet$/, 'web-xml.spring-path'],
  [/jersey|resteasy|\.cxf\./, 'web-xml.jax-rs-path'],
] as const;

function rootOf(text: string): Element {
  const top: Element = { name: '', attributes: {}, text: '', children: [] };
  const open = [top];
  walkXml(text, {
    open(name, attributes) {
      const element = { name: name.replace(/.*:/, ''), attributes, text: '', children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    close: () => void open.pop(),
    text(piece) {
      (open.at(-1) ?? top).text += piece;
    },
  });
  return top.children[0] ?? top;
}

function named({ children }: Element, name: string): Element[] {
  return children.filter((child) => child.name === name);
}

function textsOf(parent: Element, name: string): string[] {
  return named(parent, name).map(({ text }) => text.trim());
}

export function readWebXml(file: string, text: string): Descriptor {
  const root = rootOf(text);
  const mappingsOf = (role: string, name: string | undefined): Element[] =>
    named(root, `${role}-mapping`).filter((mapping) => textsOf(mapping, `${role}-name`)[0] === name);
  const pathsOf = (mapping: Element): string[] => textsOf(mapping, 'url-pattern');
  const filteredBy = (mapping: Element): string[] =>
    textsOf(mapping, 'dispatcher').length > 0 && !textsOf(mapping, 'dispatcher').includes('REQUEST')
      ? []
      : [
          ...pathsOf(mapping),
          ...textsOf(mapping, 'servlet-name')
            .flatMap((name) => mappingsOf('servlet', name).flatMap(pathsOf))
            .map((path) => (path === '/' ? '/*' : path)),
        ];
  const mappings = ['servlet', 'filter'].flatMap((role) =>
    named(root, role).flatMap((element) =>
      textsOf(element, `${role}-class`).map((className) => ({
        format: role,
        file,
        className,
        paths: mappingsOf(role, textsOf(element, `${role}-name`)[0]).flatMap(
          role === 'filter' ? filteredBy : pathsOf,
        ),
      })),
    ),
  );
  const settings = DISPATCHERS.flatMap(([sign, key]): Descriptor['settings'] => {
    const [path, other] = mappings
      .filter(({ className }) => sign.test(className))
      .flatMap(({ paths }) => paths);
    return path?.endsWith('/*') && other === undefined ? [[key, path.slice(0, -2)]] : [];
  });
  const constraints = named(root, 'security-constraint').flatMap((element) => constraintsOf(file, element));
  return { mappings, constraints, settings };
}

function constraintsOf(file: string, constraint: Element): Deployment['constraints'] {
  const [demand] = named(constraint, 'auth-constraint');
  const roles = demand ? textsOf(demand, 'role-name') : [];
  const grants = demand ? (roles.some((role) => role.startsWith('*')) ? 'authenticated' : 'role') : 'public';
  return named(constraint, 'web-resource-collection').flatMap((collection) => {
    const methods = textsOf(collection, 'http-method');
    return textsOf(collection, 'url-pattern').map((pattern) => ({
      file,
      name: 'security-constraint',
      path: pattern === '/' ? '/**' : fromServletPattern(pattern),
      methods: methods.length > 0 ? methods : undefined,
      grants: named(collection, 'http-method-omission').length > 0 ? 'unknown' : grants,
      roles: grants === 'role' ? roles : [],
    }));
  });
}

export function readStrutsXml(file: string, text: string): Descriptor {
  const root = rootOf(text);
  const [extension] = (
    named(root, 'constant').find(({ attributes }) => attributes.name === 'struts.action.extension')
      ?.attributes.value ?? 'action'
  ).split(',');
  const mappings = named(root, 'package').flatMap((group) =>
    named(group, 'action').map(({ attributes: { name, class: className = '', method = 'execute' } }) => ({
      format: 'struts',
      file,
      className,
      function: method,
      paths: [
        `${(group.attributes.namespace ?? '').replace(/\/$/, '')}/${name}${extension ? `.${extension}` : ''}`,
      ],
    })),
  );
  return { mappings, constraints: [], settings: [] };
}

export function readPlayRoutes(file: string, text: string): Descriptor {
  const mappings = [...text.matchAll(/^[ \t]*([A-Z]+)[ \t]+(\/\S*)[ \t]+@?([\w.]+)\.(\w+)/gm)].map(
    ([, method, path = '', className = '', name]) => ({
      format: 'play',
      file,
      className,
      function: name,
      method,
      paths: [path],
    }),
  );
  return { mappings, constraints: [], settings: [] };
}
