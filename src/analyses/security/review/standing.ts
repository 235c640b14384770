// How much it matters that a model reads a file which is not an endpoint's own code.
import { LANGUAGES } from '../../../languages/registry';
import { wordsOf } from '../../../search/words';
import { languageOf } from '../../../workspace/languages';
import type { Excerpts } from '../../prompts/excerpts';
import type { Piece } from '../../prompts/source';
import { filesOnTraces, takesInputOrRisk } from '../risk';
import type { ReviewSubject } from './review-prompt';

/**
 * In the order in which they get the budget. A `gate` decides who gets in, and an `entry` takes requests. `core` is
 * about identity, or on a rule's trace. `unread` is in a language that the rules do not read, and `reached` is what
 * a request may run. A report is complete without the `other`.
 */
export const STANDINGS = ['gate', 'entry', 'core', 'unread', 'reached', 'other'] as const;
export type Standing = (typeof STANDINGS)[number];

const GATE =
  /\b(permissions?|polic(y|ies)|middlewares?|guards?|acl|rbac|authz|authori[sz](ation|er)|abilit(y|ies)|interceptors?|realms?|voters?|rout(es?|ers?|ing)|urls)\b/;
const ENTRY = /\b(controllers?|handlers?|endpoints?|resolvers?|servlets?|webhooks?|views py)\b/;
const IDENTITY =
  /\b(authn?|authenticat\w+|security|access|sessions?|login|passwords?|oauth|oidc|saml|ldap|mfa|jwt|csrf|cors|crypto?)\b/;
const IDENTITY_CODE = /authenticat|authori[sz]|csrf|\bcors|\blog(in|out)\b|security/gi;
const LEAST_MENTIONS = 6;
/** Markup, scripts of the build, and schemas. No request enters by them. */
const NOT_PROGRAM =
  /^(HTML|Templates|Vue|Svelte|SQL|Shell|Batch|PowerShell|Terraform|GraphQL|Protocol Buffers)$/;
const COMPONENT_OR_TYPES = /\.([jt]sx|d\.ts|blade\.php)$/;
const MIGRATION = /(^|\/)(migrat(e|ions?)|alembic|seed(er)?s)\//i;
const DEPLOYED_SETTINGS =
  /(^|\/)(\.env|\.htaccess|(application|appsettings|nginx|security|web)\b[^/]*\.\w+)$/i;

export async function standingsFor(
  { endpoints, known }: ReviewSubject,
  sharedGuards: readonly Piece[],
  excerpts: Excerpts,
): Promise<(path: string) => Standing> {
  const onTraces = await filesOnTraces(known);
  return (path) => {
    const { name, kind } = languageOf(path);
    if (sharedGuards.some((guard) => guard.path === path)) {
      return 'gate';
    }
    if (kind !== 'code' || NOT_PROGRAM.test(name) || COMPONENT_OR_TYPES.test(path) || MIGRATION.test(path)) {
      return kind === 'config' && DEPLOYED_SETTINGS.test(path) ? 'core' : 'other';
    }
    const words = wordsOf(path).join(' ');
    if (GATE.test(words) || ENTRY.test(words)) {
      return GATE.test(words) ? 'gate' : 'entry';
    }
    const text = excerpts.linesOf(path).join('\n');
    if (
      onTraces.has(path) ||
      IDENTITY.test(words) ||
      (text.match(IDENTITY_CODE)?.length ?? 0) >= LEAST_MENTIONS
    ) {
      return 'core';
    }
    if (LANGUAGES.of(path)?.lower === undefined) {
      return 'unread';
    }
    // Without endpoints to go by, any of a program's code may be reached.
    return endpoints.length === 0 || takesInputOrRisk(text) ? 'reached' : 'other';
  };
}
