import type { RuleSet } from '../rule-types';
import { BEHAVIOURS } from './behaviours';
import { INJECTION_SINKS } from './injection-sinks';
import { MISUSES } from './misuses';
import { PARAMETERS, ROUTE_REGISTRATIONS } from './parameters';
import { RESOURCE_SINKS } from './resource-sinks';
import { RESPONSE_SINKS } from './response-sinks';
import { SECRET_SINKS, SECRET_SOURCES } from './secrets';
import { SOURCES } from './sources';

const TRIGGERS = [
  /\b(?:import|from) (?:flask|quart|django|rest_framework|fastapi|starlette|werkzeug)/,
  /\brequest\.[A-Za-z]|def \w+\((?:self, )?request\b|@\w+\.(?:route|get|post|put|patch|delete|websocket)\(/,
  /\b(?:import|from) (?:[\w.]+, )*random\b|numpy\.random|np\.random|\b(?:environ|getenv)\b/,
  /hashlib|Crypto|cryptography|\bjwt\b|\bjose\b|\bssl\b|\bverify(?:_ssl)? ?=|cert_reqs|paramiko/,
  /DEBUG\b|_COOKIE_SECURE|\bdebug ?= ?True|set_cookie|CORS/,
];

export const PYTHON_RULES: RuleSet = {
  triggers: new RegExp(TRIGGERS.map(({ source }) => source).join('|')),
  // Python does not enforce annotations, so `id: int` can hold any text. Only a framework's conversion counts.
  harmlessTypes: /(?!)/,
  sources: [...SOURCES, ...SECRET_SOURCES],
  parameters: PARAMETERS,
  sinks: [...INJECTION_SINKS, ...RESOURCE_SINKS, ...RESPONSE_SINKS, ...SECRET_SINKS],
  misuses: MISUSES,
  behaviours: [...BEHAVIOURS, ...ROUTE_REGISTRATIONS],
};
