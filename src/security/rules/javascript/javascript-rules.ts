import type { RuleSet } from '../rule-types';
import { BEHAVIOURS } from './behaviours';
import { CORS_HEADERS, CORS_MISUSES } from './cors';
import { MISUSES } from './misuses';
import { PARAMETERS, REGISTRATIONS } from './parameters';
import { QUERY_SINKS } from './query-sinks';
import { RESPONSE_SINKS } from './response-sinks';
import { MENTIONS_SECRET, SOURCES } from './sources';
import { SYSTEM_SINKS } from './system-sinks';

const TRIGGERS = [
  // Handlers, by their parameters or their framework.
  /\breq\b|\brequest\b[^()]{0,80},\s*_?(?:res|resp|response|reply)\b|\}[\w :.]*,\s*(?:res|reply)\b/,
  /\bctx\.(?:request|query|params|headers?|cookies|get|url|href|path|body|originalUrl)/,
  /['"](?:node:)?(?:express|fastify|koa|@koa\/|@fastify\/|@nestjs\/|next['"/]|https?2?['"])|\bfastify\./,
  /\b(?:function|const) (?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|middleware|proxy|getServerSideProps)\b/,
  /\bsearchParams\b|\{\s*params\b|\bprops\.params\b/,
  // The browser.
  /\blocation\.(?:hash|search|href|pathname)|= (?:window|document)\.location\b|\b(?:hash|search)\b[\w ,]*\} = location\b|\bdocument\.(?:URL|documentURI|referrer)|\bwindow\.name\b/,
  /addEventListener\(\s*['"`]message|ActivatedRoute|\$route\b|\buse(?:Router?|Location|Params|SearchParams)\b/,
  MENTIONS_SECRET,
  // Randomness and misuses.
  /\.random\(|['"](?:node:)?(?:crypto|inspector|cors['"]|(?:js-|blueimp-)?md5['"]|sha1['"])|CryptoJS|\.subtle\b/,
  /rejectUnauthorized|strictSSL|NODE_TLS_REJECT|enableCors|cookie-session|jsonwebtoken|jwt-simple|decodeJwt|ApolloServer/,
];

export const JAVASCRIPT_RULES: RuleSet = {
  triggers: new RegExp(TRIGGERS.map(({ source }) => source).join('|')),
  // TypeScript's types are erased: a value that is declared a number is whatever the caller sent.
  harmlessTypes: /(?!)/,
  sources: SOURCES,
  parameters: PARAMETERS,
  sinks: [...QUERY_SINKS, ...SYSTEM_SINKS, ...RESPONSE_SINKS],
  misuses: [...MISUSES, ...CORS_MISUSES],
  behaviours: [...REGISTRATIONS, ...BEHAVIOURS, ...CORS_HEADERS],
};
