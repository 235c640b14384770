// Which files deploy or build a project. The editor loads this as it starts, so it imports no parser.
import { languageOf } from '../../workspace/languages';

export const FORMATS = ['terraform', 'dockerfile', 'github', 'compose', 'values', 'manifest'] as const;
/** A `manifest` is Kubernetes' or CloudFormation's, which only its content tells. */
export type Format = (typeof FORMATS)[number];

const BY_NAME: [Format, RegExp][] = [
  ['terraform', /\.(?:tf|tofu|tfvars)(?:\.json)?$/i],
  ['github', /(?:^|\/)(?:\.(?:github|gitea|forgejo)\/workflows\/[^/]+|action)\.ya?ml$/i],
  ['compose', /(?:^|[/._-])compose(?:[._-][^/]*)?\.ya?ml$/i],
  ['values', /(?:^|[/._-])values(?:[._-][^/]*)?\.ya?ml$/i],
];
const DOCKERFILE = /(?:^|[/.])(?:docker|container)file(?:[._-][^/]*)?$/i;
const YAML = /\.ya?ml$/i;
const JSON_OR_TEMPLATE = /\.(?:json|template|cfn)$/i;

export function formatByName(path: string): Format | undefined {
  return DOCKERFILE.test(path) &&
    ['Dockerfile', 'Other'].includes(languageOf(path).name) &&
    !path.endsWith('ignore')
    ? 'dockerfile'
    : BY_NAME.find(([, name]) => name.test(path))?.[0];
}

/** Without JSON files, of which very few are. */
export function isOftenInfrastructure(path: string): boolean {
  return YAML.test(path) || formatByName(path) !== undefined;
}

export function mayBeInfrastructure(path: string): boolean {
  return JSON_OR_TEMPLATE.test(path) || isOftenInfrastructure(path);
}

export function formatOf(path: string, text: string): Format | undefined {
  if (!mayBeInfrastructure(path)) {
    return undefined;
  }
  const named = formatByName(path);
  const isManifest =
    (/(?:^|["'{,]) *apiVersion["']? *:/m.test(text) && /(?:^|["'{,]) *kind["']? *:/m.test(text)) ||
    (/\bResources["']? *:/.test(text) && /\bType["']? *: *["']?AWS::/.test(text));
  if (
    named &&
    !(isManifest && /^(?:apiVersion|Resources):/m.test(text) && ['values', 'compose'].includes(named))
  ) {
    return named;
  }
  const isCompose = YAML.test(path) && /^services:/m.test(text) && /^ +(?:image|build):/m.test(text);
  return isCompose ? 'compose' : isManifest ? 'manifest' : undefined;
}
