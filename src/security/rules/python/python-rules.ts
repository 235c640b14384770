import type { RuleSet } from '../rule-types';
import { BEHAVIOURS } from './behaviours';
import { INJECTION_SINKS } from './injection-sinks';
import { MISUSES } from './misuses';
import { CONVERTED, PARAMETERS, ROUTE_REGISTRATIONS } from './parameters';
import { RESOURCE_SINKS } from './resource-sinks';
import { RESPONSE_SINKS } from './response-sinks';
import { SECRET_SINKS, SECRET_SOURCES } from './secrets';
import { SOURCES } from './sources';

const SENSITIVE =
  '(?:token|password|passwd|secret|nonce|salt|otp|csrf|session|(?:api|private|encryption)_?key|_code)';
const TRIGGERS = [
  /\b(?:import|from) (?:flask|quart|django|rest_framework|fastapi|starlette|werkzeug)(?:\b|_)/,
  /\brequest\.[A-Za-z]|def \w+\((?:self, )?request\b|@\w+\.(?:route|get|post|put|patch|delete|websocket)\(/,
  /\b(?:environ|getenv|config)\b[^\n]*(?:SECRET|PASSW|TOKEN|CREDENTIALS|KEY)/,
  // Numerical code is full of random numbers, so they count only in a file that also names something to protect.
  new RegExp(
    String.raw`^(?=[\s\S]*?(?:(?:import|from) (?:[\w.]+, )*|numpy\.|np\.)random\b)[\s\S]*?(?:${SENSITIVE}|${SENSITIVE.toUpperCase()}|\biv)['"\]]*(?: ?[=:(\[]|_?id)`,
  ),
  /hashlib|\bCrypto(?:dome)?\.|\b(?:import|from) (?:cryptography|jwt|jose|ssl)\b/,
  /\b(?:verify|verify_ssl|ssl) ?= ?False|cert_reqs/,
  /\b(?:DEBUG|debug)\W{1,6}True|_COOKIE_SECURE|set_cookie|CORS/,
];

export const PYTHON_RULES: RuleSet = {
  triggers: new RegExp(TRIGGERS.map(({ source }) => source).join('|')),
  // Python does not enforce annotations, so `id: int` can hold any text. Only a framework's conversion counts.
  harmlessTypes: /(?!)/,
  models: { base: ['pydantic.BaseModel', 'sqlmodel.SQLModel'], converts: CONVERTED },
  sources: [...SOURCES, ...SECRET_SOURCES],
  parameters: PARAMETERS,
  sinks: [...INJECTION_SINKS, ...RESOURCE_SINKS, ...RESPONSE_SINKS, ...SECRET_SINKS],
  misuses: MISUSES,
  behaviours: [...BEHAVIOURS, ...ROUTE_REGISTRATIONS],
};
