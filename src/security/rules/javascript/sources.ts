import type { Weakness } from '../catalog';
import type { Source } from '../rule-types';
import {
  GLOBAL,
  KOA_CONTEXT,
  LOCATION,
  LODASH,
  MAYBE_REQUEST,
  NEXT_CONTEXT,
  NODE_REQUEST,
  WEB_REQUEST,
} from './names';

export const IS_TEXT: Weakness[] = ['nosql-operator'];
/** A link cannot set its visitor's headers, and the address that was asked for leads back to the same site. */
export const CANNOT_REDIRECT: Weakness[] = [...IS_TEXT, 'open-redirect'];
const IN_BROWSER: Weakness[] = [...IS_TEXT, 'ssrf', 'path-traversal', 'trust-boundary'];

const KOA_REQUEST = `${KOA_CONTEXT}{,.request}`;

const SECRET_ENDING =
  '(?:SECRET|PASSWORD|PASSWD|_PASS|TOKEN|CREDENTIALS|(?:API|SECRET|PRIVATE|ACCESS|SIGNING|ENCRYPTION|MASTER)_?KEY|DATABASE_URL|CONNECTION_STRING)';
/** Bundlers put variables with these prefixes into the page on purpose. */
const SECRET_NAME = new RegExp(
  `^(?!(?:NEXT_|EXPO_|NUXT_)?PUBLIC_|VITE_|REACT_APP_)[A-Z\\d_]*${SECRET_ENDING}$`,
);
export const MENTIONS_SECRET = new RegExp(`${SECRET_ENDING}\\b`);

const SERVER: Source[] = [
  { read: [`${NODE_REQUEST}.{query,body,rawBody}`, `${KOA_CONTEXT}.request.{body,rawBody,files}`] },
  { read: `${MAYBE_REQUEST}.{query,body}` },
  { call: `${NODE_REQUEST}.param` },
  { read: `${NODE_REQUEST}[]` },
  { read: `{${NODE_REQUEST},${MAYBE_REQUEST}}.params`, safeFor: IS_TEXT },
  // A cookie parser reads a value that starts with `j:` as JSON.
  { read: `{${NODE_REQUEST},${MAYBE_REQUEST}}.cookies`, safeFor: ['open-redirect'] },
  {
    read: [
      `${MAYBE_REQUEST}.headers`,
      `${NODE_REQUEST}{,.raw}.{headers,url,hostname}`,
      `${KOA_REQUEST}.{headers,header,url,href}`,
    ],
    safeFor: CANNOT_REDIRECT,
  },
  { read: `{${NODE_REQUEST},${KOA_REQUEST}}.{path,originalUrl}`, safeFor: [...CANNOT_REDIRECT, 'ssrf'] },
  {
    call: [`${NODE_REQUEST}.{get,header}`, `${KOA_REQUEST}.get`, `${KOA_CONTEXT}.cookies.get`],
    safeFor: CANNOT_REDIRECT,
  },
  // The upload's own path is the server's choice.
  {
    read: `${NODE_REQUEST}.{file,files*}.{originalname,originalFilename,name,mimetype,buffer,data}`,
    safeFor: IS_TEXT,
  },
  { read: `${KOA_REQUEST}.{query,querystring,params}`, safeFor: IS_TEXT },

  { call: `${WEB_REQUEST}.json` },
  { call: `${WEB_REQUEST}.{text,formData}`, safeFor: IS_TEXT },
  { read: `${WEB_REQUEST}.{url,nextUrl,headers,cookies}`, safeFor: CANNOT_REDIRECT },
  { call: 'next/headers.{headers,cookies}', safeFor: CANNOT_REDIRECT },
  { read: `${NEXT_CONTEXT}.{params,query,searchParams}`, safeFor: IS_TEXT },
  { read: `${NEXT_CONTEXT}.req.{headers,cookies,url}`, safeFor: CANNOT_REDIRECT },
];

const BROWSER: Source[] = [
  {
    read: [
      `${LOCATION}.{hash,search}`,
      'window.{name,message.data}',
      `${GLOBAL}document.referrer`,
      '@angular/router.ActivatedRoute{,.snapshot}.{params,queryParams,paramMap,queryParamMap,fragment}',
      '{vue-router.useRoute(),*.$route,next/router.useRouter()}.{query,params,hash}',
      'react-router{,-dom}.useLocation().{search,hash}',
    ],
    alwaysSafeFor: IN_BROWSER,
  },
  {
    read: [`${LOCATION}.{href,pathname}`, `${GLOBAL}document.{URL,documentURI}`],
    safeFor: CANNOT_REDIRECT,
    alwaysSafeFor: IN_BROWSER,
  },
  {
    call: '{react-router,react-router-dom,next/navigation}.{useParams,useSearchParams}',
    alwaysSafeFor: IN_BROWSER,
  },
];

export const SOURCES: Source[] = [
  ...SERVER,
  ...BROWSER,
  { kind: 'secret', read: '{process,import.meta,Bun}.env', key: SECRET_NAME },
  {
    kind: 'secret',
    call: ['@nestjs/config.ConfigService.{get,getOrThrow}', 'Deno.env.get'],
    when: [{ on: '0', matches: SECRET_NAME }],
  },
  { kind: 'random', call: ['Math.random', `${LODASH}.random`] },
];
