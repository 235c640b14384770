// Registries that only a command names, as in a Dockerfile, a CI job or a script.
import { isLoopback } from '../platform/http/choose-proxy';
import type { Ecosystem } from '../report/details/dependencies';
import type { LocalFiles } from '../workspace/local-files';
import type { PackageProject } from './inventory-types';
import type { Mirrors } from './mirrors';
import { isPublicRegistry } from './npm/registries';
import { isPublicFeed } from './nuget/feeds';
import { withhold } from './private-registries';
import { ProjectFiles } from './project-files';
import { isPublicIndex } from './python/requirement';

const SCRIPT =
  /(?:^|\/)(?:[^/]*(?:docker|container|make|just|jenkins)file[^/]*|[^/]+\.(?:sh|ps1)|package\.json|tox\.ini|(?:\.gitlab-ci|\.travis|taskfile|buildspec|cloudbuild|[\w-]+-pipelines)\.ya?ml|\.(?:github|circleci|buildkite)\/.+\.ya?ml)$/i;
/** What these install says nothing about the project's own packages. */
const ASIDE = /(?:^|\/)(?:tests?|e2e|fixtures|examples?|samples?|docs?)\//i;
const VALUE = String.raw`[ =]+\\?["']?(?<address>[^\s"'\\;&|,]+)`;

interface Installer {
  /** A command that installs the project's packages, or sets the registry for those that follow. */
  command: RegExp;
  flag: RegExp;
  isPublic(address: string, mirrors: Mirrors): boolean;
}

const INSTALLERS: Partial<Record<Ecosystem, Installer>> = {
  npm: {
    command:
      /\b(?:npm|pnpm|yarn|bun) +(?:ci\b|(?:i|install) +-|--|(?:config +)?set\b)(?!g\b|.* (?:-g|--global)\b)/,
    flag: new RegExp(
      `(?:--|set +["']?)(?:(?<scope>@[\\w.-]+):)?(?:registry|npmRegistryServer)["']?${VALUE}`,
      'g',
    ),
    isPublic: isPublicRegistry,
  },
  PyPI: {
    command:
      /\bpip3? +(?:config +set|(?:install|wheel|download)\b.* (?:-r|--requirement|-e|\.(?:[ [/]|$)))|\b(?:uv +(?:sync|lock)|pip[ -](?:sync|compile))\b/,
    flag: new RegExp(`(?: -i|[-.](?<extra>extra-)?index-url|--(?:default-)?index)${VALUE}`, 'g'),
    isPublic: isPublicIndex,
  },
  NuGet: {
    command: /\b(?:dotnet|nuget) +(?:restore|nuget +add|sources +add)\b/i,
    flag: new RegExp(`(?: -s|[ -]source)${VALUE}`, 'gi'),
    isPublic: isPublicFeed,
  },
};

export function withholdByCommands(
  projects: readonly PackageProject[],
  local: LocalFiles,
  mirrors: Mirrors,
): void {
  const files = new ProjectFiles(local);
  const isWanted = projects.some(({ ecosystem }) => INSTALLERS[ecosystem]);
  for (const place of local.sources.filter((path) => isWanted && SCRIPT.test(path) && !ASIDE.test(path))) {
    const commands = files.readIfSound(place, commandsIn) ?? [];
    for (const { ecosystem, nodes } of commands.length > 0 ? projects : []) {
      const installer = INSTALLERS[ecosystem];
      const named = commands
        .filter((command) => installer?.command.test(command))
        .flatMap((command) => (installer ? [...command.matchAll(installer.flag)] : []));
      const registries = named.flatMap(({ groups: { address = '', scope, extra } = {} }) => {
        // A variable mostly stands for a mirror, but a second index is there for what the first lacks.
        const isClosed = /^https?:\/\//.test(address)
          ? !installer?.isPublic(address, mirrors) && !(URL.canParse(address) && isLoopback(new URL(address)))
          : (scope ?? extra) !== undefined && address.startsWith('$');
        const serves = (name: string): boolean => scope === undefined || name.startsWith(`${scope}/`);
        return isClosed ? { address, place, serves } : [];
      });
      withhold(nodes, registries);
    }
  }
}

/** Only those that may name a registry. */
function commandsIn(text: string): string[] {
  return text
    .replace(/\\\n/g, ' ')
    .replace(/^[ \t]*#.*/gm, '')
    .split(/\n|&&|;/)
    .filter((command) => command.length < 2000 && /registry|index|source| -[is] /i.test(command));
}
