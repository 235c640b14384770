import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { readToml } from '../../platform/toml';
import type { Machine } from '../machine';
import type { Registry } from '../private-registries';
import { uvIndexesOf, uvIndexSchema } from './pyproject-schema';
import { normalName } from './requirement';

const VARIABLES =
  /^(?:(?:PIP|UV)_(?:(?:EXTRA_)?INDEX_URL|FIND_LINKS)|UV_(?:DEFAULT_)?INDEX|PIP_PYPI_URL|PDM_PYPI_(?:\w+_)?URL|PIPENV_PYPI_MIRROR)$/i;
/** A value goes on in the lines that are indented below it. */
const PIP_SETTING =
  /^[ \t]*(?:--)?(?:(?:extra[-_])?index[-_]url|pypi[-_]url|find[-_]links)[ \t]*[=:](.*(?:\n+[ \t]+\S.*)*)/gim;
const NO_CONFIGURATION = /^(?:\/dev\/null|nul)$/i;

/**
 * The indexes that pip or uv may use in `folder`, beside those that its manifests name. Poetry installs only from the
 * sources in pyproject.toml: the repositories in its own configuration are for publishing.
 */
export function configuredIndexes(machine: Machine, folder: string): Registry[] {
  const inFiles = (paths: string[], parse: (text: string) => string[]): Registry[] =>
    paths.flatMap((path) => {
      const addresses = machine.read(path, parse);
      return (addresses === null ? [''] : (addresses ?? [])).map((address) => ({
        address,
        place: machine.placeOf(path),
      }));
    });
  return [
    ...machine.variables(VARIABLES).flatMap(([place, value]) =>
      // uv lets an index have a name, and parts a list of links with commas.
      value
        .trim()
        .split(/^UV_FIND/i.test(place) ? /\s*,\s*/ : /\s+/)
        .map((address) => ({ address: address.replace(/^[\w.-]+=/, ''), place })),
    ),
    ...inFiles(pipFiles(machine, folder), parsePipConfig),
    ...inFiles(uvFiles(machine, folder), parseUvConfig),
    ...inFiles(pdmFiles(machine, folder), parsePdmConfig),
    ...inFiles(machine.upFrom(folder, 'pyproject.toml').slice(1), parseUvTable),
  ].map((index) => withContents(machine, index));
}

function pipFiles(machine: Machine, folder: string): string[] {
  if (NO_CONFIGURATION.test(machine.variable('PIP_CONFIG_FILE') ?? '')) {
    return [];
  }
  const name = machine.isWindows ? 'pip.ini' : 'pip.conf';
  const system = machine.isWindows
    ? [...machine.under('APPDATA', 'pip', name), ...machine.under('ProgramData', 'pip', name)]
    : [...machine.inConfigFolders('pip', name), '/etc/pip.conf'];
  const support = ['Library', 'Application Support', 'pip', name];
  return [
    ...machine.under('PIP_CONFIG_FILE'),
    // pip does not read the first, but a project keeps it there for its image or its CI.
    ...machine.upFrom(folder, name, join('.venv', name), join('venv', name)),
    ...machine.under('VIRTUAL_ENV', name),
    ...machine.under('CONDA_PREFIX', name),
    ...['python3', 'python']
      .flatMap((program) => machine.prefixesOf(program))
      .map((each) => join(each, name)),
    machine.inConfigHome('pip', name),
    machine.inHome(machine.isWindows ? 'pip' : '.pip', name),
    ...(machine.isMac ? [machine.inHome(...support), join('/', ...support)] : []),
    ...system,
  ];
}

function uvFiles(machine: Machine, folder: string): string[] {
  const system = machine.isWindows
    ? [...machine.under('APPDATA', 'uv', 'uv.toml'), ...machine.under('ProgramData', 'uv', 'uv.toml')]
    : [...machine.inConfigFolders('uv', 'uv.toml'), '/etc/uv/uv.toml'];
  const discovered = [...machine.upFrom(folder, 'uv.toml'), machine.inConfigHome('uv', 'uv.toml'), ...system];
  const named = machine.under('UV_CONFIG_FILE');
  return named.length > 0 ? named : discovered;
}

function pdmFiles(machine: Machine, folder: string): string[] {
  const file = ['pdm', 'config.toml'];
  return [
    ...machine.upFrom(folder, 'pdm.toml', '.pdm.toml'),
    ...machine.under('PDM_CONFIG_FILE'),
    machine.inConfigHome(...file),
    ...machine.inConfigFolders(...file),
    ...machine.under('LOCALAPPDATA', 'pdm', ...file),
    ...(machine.isMac ? [machine.inHome('Library', 'Application Support', ...file)] : []),
  ];
}

/** `pypi.url`, and `pypi.NAME.url` for each further index. */
function parsePdmConfig(text: string): string[] {
  const { pypi } = z.object({ pypi: z.record(z.string(), z.unknown()).default({}) }).parse(readToml(text));
  return [pypi, ...Object.values(pypi)].flatMap(
    (index) => z.object({ url: z.string() }).safeParse(index).data?.url ?? [],
  );
}

function parsePipConfig(text: string): string[] {
  const settings = text.replace(/^[ \t]*[#;].*/gm, '').matchAll(PIP_SETTING);
  // In a file whose keys are all indented, the next key follows the value.
  return [...settings].flatMap(([, value = '']) => {
    const [own = '', ...rest] = value.split(/\n(?=[ \t]*[\w-]+[ \t]*(?:=|:\s))/);
    return [...(own.match(/\S+/g) ?? []), ...rest.flatMap(parsePipConfig)];
  });
}

function parseUvConfig(text: string): string[] {
  return uvIndexesOf(uvIndexSchema.parse(readToml(text)));
}

function parseUvTable(text: string): string[] {
  const { tool } = z
    .object({ tool: z.object({ uv: uvIndexSchema.optional() }).optional() })
    .parse(readToml(text));
  return uvIndexesOf(tool?.uv);
}

/** A folder of wheels, or an index on the disk, shows which packages it has. */
function withContents(machine: Machine, index: Registry): Registry {
  const { address } = index;
  const isFileUrl = /^file:\/\/\/[^%]*$/.test(address) && !machine.isWindows;
  if (!isFileUrl && !/^(?:~?\/|[a-z]:[/\\])(?!.*\.html?$)/i.test(address)) {
    return index;
  }
  const names = machine.namesIn(isFileUrl ? fileURLToPath(address) : machine.pathOf(address)).map(normalName);
  const serves = (name: string): boolean =>
    names.some((each) => each.startsWith(name) && /^(?:-\d|$)/.test(each.slice(name.length)));
  return { ...index, serves };
}
