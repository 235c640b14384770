import type { RuleSet } from '../rule-types';
import { BEHAVIOURS } from './behaviours';
import { INJECTION_SINKS } from './injection-sinks';
import { MISUSES } from './misuses';
import { RESOURCE_SINKS } from './resource-sinks';
import { SANITIZERS } from './sanitizers';
import { PARAMETERS, SOURCES } from './sources';
import { WEB_SINKS } from './web-sinks';

const TRIGGERS = [
  /\.servlet\b|\.ws\.rs\b|springframework\.(web|http|security)|fileupload/,
  /Socket|URLConnection|openConnection|openStream/,
  /getenv|System\.getProperty|Random|Math\.random/,
  /MessageDigest|DigestUtils|Hashing|javax\.crypto|javax\.net\.ssl|[hH]ostnameVerifier|[tT]rust(Material|Manager)/,
  /jsonwebtoken|\.jwt\b|DebuggingEnabled/,
];

export const JAVA_RULES: RuleSet = {
  triggers: new RegExp(TRIGGERS.map(({ source }) => source).join('|')),
  // Not `byte` or `char`: text is copied through them.
  harmlessTypes:
    /^(int|long|short|float|double|boolean|Integer|Long|Short|Float|Double|Boolean|BigDecimal|BigInteger|UUID|Date|Instant|Duration|(Local|Zoned|Offset)(Date|Time|DateTime))$/,
  sources: SOURCES,
  parameters: PARAMETERS,
  sinks: [...INJECTION_SINKS, ...RESOURCE_SINKS, ...WEB_SINKS],
  misuses: MISUSES,
  behaviours: [...BEHAVIOURS, ...SANITIZERS],
};
