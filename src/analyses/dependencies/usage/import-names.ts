import type { Use } from '../package-tree';

/** Well-known distributions whose module cannot be told from their name. */
const PYTHON_MODULES = new Map(
  Object.entries({
    attrs: 'attr',
    beautifulsoup4: 'bs4',
    djangorestframework: 'rest_framework',
    gitpython: 'git',
    grpcio: 'grpc',
    mysqlclient: 'mysqldb',
    'opencv-python': 'cv2',
    'opencv-python-headless': 'cv2',
    pillow: 'pil',
    protobuf: 'google',
    pycryptodome: 'crypto',
    pymongo: 'bson',
    pymupdf: 'fitz',
    'scikit-image': 'skimage',
    'scikit-learn': 'sklearn',
    setuptools: 'pkg_resources',
  }),
);

/** The names under which code imports a package. Most are in lower case; for Java it is the group. */
export function importNamesOf({ project, node, declarations }: Use): Set<string> {
  switch (project.ecosystem) {
    case 'npm':
      return new Set(declarations.length > 0 ? declarations.map(({ name }) => name) : [node.name]);
    case 'PyPI':
      return new Set((node.importNames ?? likelyModulesOf(node.name)).map((name) => name.toLowerCase()));
    case 'Go':
      return new Set([node.name, ...declarations.map(({ name }) => name)]);
    case 'Maven':
      return new Set(node.name.split(':', 1));
    case 'crates.io':
      return new Set([node.name]);
    case 'NuGet':
    case 'Packagist':
      return new Set((node.importNames ?? [node.name]).map((name) => name.toLowerCase()));
    case 'RubyGems':
      return new Set(
        [
          node.name,
          node.name.replaceAll('-', '/'),
          node.name.replace(/^ruby-?|[-_]?r(?:uby|b)$/, ''),
          ...(node.importNames ?? []),
        ].map(gemPathOf),
      );
  }
}

/** A gem's file often parts its words differently, as `active_support` does. */
export function gemPathOf(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

function likelyModulesOf(distribution: string): string[] {
  const bare = distribution.replace(/^(python-|py-?)|-(python|py|binary)$/g, '');
  return [distribution, bare, PYTHON_MODULES.get(distribution) ?? bare].map((name) =>
    name.replaceAll('-', '_'),
  );
}
