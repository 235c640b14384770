import { SECURITY_PARTS, type SecurityPart, type Settings } from '../../config/settings';
import type { Finding } from '../../report/finding';

interface PartBrief {
  categories: readonly string[];
  lookFor: string;
}

export const PART_BRIEFS: Record<SecurityPart, PartBrief> = {
  owasp: {
    categories: ['injection', 'design', 'integrity', 'logging'],
    lookFor:
      'the OWASP Top 10, above all SQL, NoSQL, command, code and template injection, server-side request forgery, unsafe deserialization, flawed business logic, and sensitive data in logs',
  },
  secrets: {
    categories: ['secrets'],
    lookFor:
      'credentials in source that are not already listed among the facts, and secrets that reach a client',
  },
  validation: {
    categories: ['validation'],
    lookFor:
      'missing input validation: path traversal, open redirects, unrestricted uploads, mass assignment',
  },
  encoding: {
    categories: ['encoding'],
    lookFor: 'missing output encoding: cross-site scripting and header injection',
  },
  authentication: {
    categories: ['authentication', 'access-control'],
    lookFor:
      'authentication and authorization: routes without a check, objects reached by id without an ownership check, weak sessions and tokens, cross-site request forgery',
  },
  cryptography: {
    categories: ['cryptography'],
    lookFor: 'cryptography: weak hashes, ciphers and randomness, and how passwords are stored',
  },
  errorDisclosure: {
    categories: ['error-disclosure'],
    lookFor: 'error disclosure: stack traces and internals in responses, and checks that fail open',
  },
  configuration: {
    categories: ['configuration'],
    lookFor: 'configuration: security headers, CORS, cookie flags, TLS checks, debug mode',
  },
};

export const ALL_PARTS = Object.keys(SECURITY_PARTS) as SecurityPart[];

export function enabledParts(settings: Settings): SecurityPart[] {
  return ALL_PARTS.filter((part) => settings.security.parts[part]);
}

/** A category that belongs to no part is never hidden. */
export function isSwitchedOff(finding: Finding, settings: Settings): boolean {
  const part = ALL_PARTS.find((candidate) => PART_BRIEFS[candidate].categories.includes(finding.category));
  return part !== undefined && !settings.security.parts[part];
}
