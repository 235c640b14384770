import type { Behaviour, Condition } from '../rule-types';
import { CORS_HALVES } from './misuses';
import {
  BODY_WRITER,
  COOKIE,
  INERT_TYPE,
  INERT_TYPE_CONSTANT,
  JAX_RS,
  NO_ENTITIES,
  NOT_HTML,
  RESPONSE,
  RESPONSE_BODY,
  RESTRICTED,
  SPRING,
} from './names';

const ENTITY = `${SPRING}.http.ResponseEntity`;
const JAX_RESPONSE = `${JAX_RS}.core.Response`;
const XML_SETTERS = '*.{setFeature,setProperty,setAttribute}';

function isInertType(on: string): Condition[] {
  return [
    { on, matches: INERT_TYPE },
    { on, named: INERT_TYPE_CONSTANT },
  ];
}

const RESPONSES: Behaviour[] = [
  ...isInertType('0').flatMap((isInert): Behaviour[] => [
    {
      call: [`${RESPONSE}.setContentType`, `${ENTITY}.*.contentType`],
      when: [isInert],
      label: { on: 'this', as: NOT_HTML },
    },
    { call: `${JAX_RESPONSE}.*.type`, when: [isInert], sanitizes: ['xss'] },
  ]),
  ...isInertType('1').flatMap((isInert): Behaviour[] => [
    {
      call: `${RESPONSE}.{setHeader,addHeader}`,
      when: [{ on: '0', matches: /^content-type$/i }, isInert],
      label: { on: 'this', as: NOT_HTML },
    },
    { call: `${JAX_RESPONSE}.ok`, when: [isInert], sanitizes: ['xss'] },
  ]),
  { call: [ENTITY, `${ENTITY}.{ok,*.body}`], carries: '0' },
  { call: `${ENTITY}.*.body`, when: [{ on: 'this', labelled: NOT_HTML }], sanitizes: ['xss'] },
  // The body's known text is kept, to tell a page from data.
  { call: `${JAX_RESPONSE}.{ok,*.entity}`, wraps: '0' },
  { call: `${JAX_RESPONSE}.*.{build,header,status,cookie}`, wraps: 'this' },
  {
    call: 'java.io.{PrintWriter,PrintStream,BufferedWriter,OutputStreamWriter,BufferedOutputStream}',
    when: [
      { on: '0', named: RESPONSE_BODY },
      { on: '0', labelled: NOT_HTML, not: true },
    ],
    type: BODY_WRITER,
  },
  ...CORS_HALVES.map(
    ({ label, call, when }): Behaviour => ({ call, when, label: { on: 'this', as: label } }),
  ),
];

const PARSERS: Behaviour[] = [
  ...[
    [
      { on: '0', matches: /disallow-doctype-decl$/ },
      { on: '1', is: true },
    ],
    [
      { on: '0', matches: /external-general-entities$|supportDTD$|isSupportingExternalEntities$/ },
      { on: '1', is: false },
    ],
    [
      { on: '0', named: '*.{SUPPORT_DTD,IS_SUPPORTING_EXTERNAL_ENTITIES}' },
      { on: '1', is: false },
    ],
    [
      { on: '0', named: '*.{SUPPORT_DTD,IS_SUPPORTING_EXTERNAL_ENTITIES}' },
      { on: '1', named: '*Boolean.FALSE' },
    ],
    [
      { on: '0', named: '*.ACCESS_EXTERNAL_DTD' },
      { on: '1', is: '' },
    ],
    [
      { on: '0', named: '*.FEATURE_SECURE_PROCESSING' },
      { on: '1', is: true },
    ],
  ].map((when): Behaviour => ({ call: XML_SETTERS, when, label: { on: 'this', as: NO_ENTITIES } })),
  { call: '*.setEntityResolver', label: { on: 'this', as: NO_ENTITIES } },
  {
    call: [
      'java.io.ObjectInputStream.setObjectInputFilter',
      'com.thoughtworks.xstream.XStream.allowTypes{,ByWildcard}',
    ],
    label: { on: 'this', as: RESTRICTED },
  },
  { call: 'org.yaml.snakeyaml.Yaml', when: [{ on: '0', named: '*.SafeConstructor' }], type: RESTRICTED },
];

const VALUES: Behaviour[] = [
  {
    call: [
      'java.util.{Arrays.asList,List.of,Set.of,Collections.singletonList}',
      'java.util.stream.Stream.of',
    ],
    lists: '0+',
  },
  {
    call: [
      'java.util.Objects.requireNonNull',
      'java.util.Optional.{of,ofNullable}',
      'java.util.Collections.unmodifiable{List,Set,Map}',
    ],
    returns: '0',
  },
  { call: 'java.util.{ArrayList,LinkedList}', when: [{ on: '0.0', matches: /[^…]/ }], returns: '0' },
  {
    call: [
      'java.lang.{Integer,Long,Float,Double,Character}.toString',
      'java.lang.Character.valueOf',
      'java.util.Arrays.toString',
    ],
    carries: 'this|0',
  },
  // These are named like a collection's look-up, but build their result from what they are given.
  { call: ['java.nio.file.Paths.get', 'okhttp3.HttpUrl.get'], carries: '0+' },
  // Where a cookie applies is no part of its name or value.
  { call: `${COOKIE}.{setPath,setDomain}`, carries: 'this' },
  { call: 'java.text.MessageFormat.format', formats: '0+' },
  // A bound value is no part of the query, and none of its results.
  { call: '*.{setParameter,setParameterList,bind,param,params}', carries: 'this' },
  { call: `${SPRING}.web.util.UriComponentsBuilder*.{queryParam,pathSegment}`, carries: 'this' },
  { call: 'java.*.{read,readFully,nextBytes}', writes: { into: '0', from: 'this' } },
  { call: 'java.*.getChars', writes: { into: '2', from: 'this' } },
  { call: 'java.io.*.{transferTo,writeTo}', writes: { into: '0', from: 'this' } },
  { call: 'java.io.ByteArrayOutputStream.write', writes: { into: 'this', from: '0' } },
  { call: 'java.util.Properties.load', writes: { into: 'this', from: '0' } },
  { call: 'java.lang.System.arraycopy', writes: { into: '2', from: '0' } },
  { call: 'java.util.Collections.addAll', writes: { into: '0', from: '1+' } },
  { call: '*.{IOUtils,StreamUtils,FileCopyUtils}.copy', writes: { into: '1', from: '0' } },
  { call: 'java.net.DatagramSocket.receive', writes: { into: '0' } },
  { call: 'java.lang.System.exit', exits: true },
];

export const BEHAVIOURS: Behaviour[] = [...RESPONSES, ...PARSERS, ...VALUES];
