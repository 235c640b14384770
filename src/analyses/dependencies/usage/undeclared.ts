import { groupBy } from '../../../base/collections';
import { LineMap } from '../../../base/line-map';
import { sentences } from '../../../base/text';
import { pacedEach, pacedFilter } from '../../../platform/paced';
import type { DependenciesDetails } from '../../../report/details/dependencies';
import type { Finding } from '../../../report/finding';
import type { Scope } from '../../../report/report';
import type { Masker } from '../../../workspace/snapshot-types';
import { coversFile } from '../../scope';
import { code, ManifestFindings } from '../manifest-findings';
import type { Use } from '../package-tree';
import type { Site } from './import-sites';

const MAX_PLACES = 8;
/** The host provides them. */
const PROVIDED =
  /^(vscode|electron|atom|bun|k6|meteor|pnpapi|aws-sdk|@(docusaurus|theme|site|generated)\/.*)$/;
const ASSET = /\.(s?css|sass|less|svg|png|jpe?g|gif|webp|woff2?)(\?|$)/;
const TEMPLATE_FOLDER = /(^|\/)(templates?|__\w+__)\//;

type Texts = ReadonlyMap<string, string>;
/** The imports of one package under one manifest. */
type Group = [Site, ...Site[]];

/** Packages that shipped code imports, and that no manifest above it asks for. */
export async function findUndeclared(sites: readonly Site[], scope: Scope, texts: Texts): Promise<Group[]> {
  const localNames = new Set<string>();
  await pacedEach(texts.keys(), (path) => {
    for (const folder of path.split('/').slice(0, -1)) {
      localNames.add(folder);
    }
  });
  const undeclared = await pacedFilter(
    sites,
    (site) =>
      isUndeclared(site, texts, localNames) && coversFile(scope, site.file) && !isOptional(site, texts),
  );
  return [
    ...groupBy(
      undeclared,
      ({ manifests, name, ecosystem, uses }) =>
        `${manifests[0]?.file} ${ecosystem === 'Packagist' ? uses[0]?.node.name : name}`,
    ).values(),
  ];
}

/** Each finding quotes its group's first import. */
export function describeUndeclared(
  groups: readonly Group[],
  masker: Masker,
): { undeclared: DependenciesDetails['undeclared']; findings: Finding[] } {
  const maker = new ManifestFindings(masker);
  const found = groups.map((group) => {
    const [{ file, statement, name: imported, manifests, uses }] = group;
    const name = masker.text(uses[0]?.node.name ?? imported);
    const manifest = manifests[0]?.file ?? '';
    const importedBy = group
      .slice(0, MAX_PLACES)
      .map((site) => ({ file: site.file, line: site.statement.line }));
    const finding = maker.at(
      { ...statement, file },
      {
        ruleId: 'dependency/undeclared',
        severity: 'low',
        title: `${name} is imported but not declared`,
        description: sentences(
          `${code(manifest)} does not ask for ${code(name)}.`,
          uses.length > 0 &&
            'It is installed only because another package needs it, which an upgrade can change.',
        ),
        remediation: `Add it to ${code(manifest)}.`,
      },
      [name],
    );
    return { row: { name, manifest, importedBy }, finding };
  });
  return { undeclared: found.map(({ row }) => row), findings: found.map(({ finding }) => finding) };
}

function isUndeclared(site: Site, texts: Texts, localNames: ReadonlySet<string>): boolean {
  const { name, file, statement, ecosystem, manifests, uses } = site;
  const isDeclared = uses.some(({ declarations }) => declarations.length > 0);
  if (
    isDeclared ||
    manifests.length === 0 ||
    statement.typeOnly ||
    !site.ships ||
    TEMPLATE_FOLDER.test(file)
  ) {
    return false;
  }
  if (ecosystem === 'PyPI') {
    return isUndeclaredModule(site);
  }
  if (ecosystem === 'Packagist') {
    // Without its manifest, or where several packages share the namespace, nothing tells what is missing.
    const [use] = uses;
    return uses.length === 1 && use?.direct === false && !isOffered(use);
  }
  const isNamed = manifests.some(({ file: manifest, project }) => {
    const text = texts.get(manifest) ?? '';
    return project.ownNames.includes(name) || text.includes(`"${name}"`) || text.includes(`"@types/${name}"`);
  });
  // A bundler can give a folder the name of a package, and its plugins make up style sheets.
  const mayBeAlias = uses.length === 0 && (localNames.has(name.replace(/^@|\/.*/g, '')) || ASSET.test(name));
  return (
    ecosystem === 'npm' &&
    statement.specifier.startsWith(name) &&
    !isNamed &&
    !mayBeAlias &&
    !PROVIDED.test(name)
  );
}

/** What a framework or a metapackage brings in is meant to be used, and a replacement stands for what was asked for. */
function isOffered({ node, chain, parents }: Use): boolean {
  return [node, ...[...chain, ...parents.map(({ parent }) => parent)].map((each) => each.node)].some(
    ({ isBundle }) => isBundle,
  );
}

/** An unknown module may belong to a declared package under another name, unless installed metadata says not. */
function isUndeclaredModule({ uses, manifests }: Site): boolean {
  return (
    uses.length > 0 ||
    manifests.every(
      ({ project: { declarations, nodes } }) =>
        declarations.length > 0 && declarations.every(({ node }) => nodes[node]?.importNames !== undefined),
    )
  );
}

/** An import that is tried, or made under a condition, may be meant to fail. */
function isOptional({ file, statement, ecosystem }: Site, texts: Texts): boolean {
  if (ecosystem === 'PyPI') {
    return statement.column > 1;
  }
  const text = texts.get(file) ?? '';
  const start = new LineMap(text).offsetOf(statement.line, statement.column);
  return /\btry\s*\{[^}]*$/.test(text.slice(Math.max(0, start - 400), start));
}
