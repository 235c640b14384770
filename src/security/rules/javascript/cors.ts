import type { Behaviour, Condition, Misuse } from '../rule-types';
import { SETS_HEADER } from './names';

const REFLECTS_ORIGIN: Condition[] = [
  { on: '0', matches: /^access-control-allow-origin$/i },
  { on: '1', unchecked: true },
];
const ALLOWS_CREDENTIALS: Condition[] = [
  { on: '0', matches: /^access-control-allow-credentials$/i },
  { on: '1', matches: /^true$/ },
];

/** A policy that is written by hand has two headers, in either order. The first one marks the response. */
export const CORS_HEADERS: Behaviour[] = [
  { call: SETS_HEADER, when: REFLECTS_ORIGIN, label: { on: 'this', as: 'reflects-origin' } },
  { call: SETS_HEADER, when: ALLOWS_CREDENTIALS, label: { on: 'this', as: 'allows-credentials' } },
];

export const CORS_MISUSES: Misuse[] = [
  {
    rule: 'cors-credentials',
    call: SETS_HEADER,
    when: [...ALLOWS_CREDENTIALS, { on: 'this', labelled: 'reflects-origin' }],
  },
  {
    rule: 'cors-credentials',
    call: SETS_HEADER,
    when: [...REFLECTS_ORIGIN, { on: 'this', labelled: 'allows-credentials' }],
  },
  // `true` reflects the caller's origin. A literal `*` is not flagged, since browsers refuse it with credentials.
  {
    rule: 'cors-credentials',
    call: ['cors', '*.enableCors'],
    when: [
      { on: '0.origin', is: true },
      { on: '0.credentials', is: true },
    ],
  },
  {
    rule: 'cors-credentials',
    call: '*.register',
    when: [
      { on: '0', named: '{@fastify/cors,fastify-cors}*' },
      { on: '1.origin', is: true },
      { on: '1.credentials', is: true },
    ],
  },
  {
    rule: 'cors-credentials',
    call: '@koa/cors',
    when: [
      { on: '0.origin', off: true },
      { on: '0.credentials', is: true },
    ],
  },
];
