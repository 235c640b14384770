import type { Behaviour, ParameterRule } from '../rule-types';
import {
  DJANGO_VIEW,
  FASTAPI_ROUTE,
  FLASK_ROUTE,
  FLASK_VIEW,
  HANDLER_METHOD,
  OTHER_ROUTE,
} from './frameworks';
import { TEXT } from './sources';

const DJANGO_REQUEST = 'django.http.HttpRequest';
export const CONVERTED =
  '?{int,float,bool,Decimal,UUID,UUID4,date,datetime,time,timedelta,Literal,PositiveInt,*Enum}';
/** What FastAPI supplies by type. `Annotated[]` is an alias, which is how dependencies are shared. */
const SUPPLIED = [
  '?{Request,WebSocket,Response,BackgroundTasks,Session,AsyncSession,SecurityScopes}',
  '{typing,typing_extensions}.Annotated[]',
];
/** Not what a decorator usually passes in. */
const NOT_INJECTED = /^(?!(self|cls|request|current_\w+|db|session|conn|connection|cursor)$)/;
/** Without the route it cannot be told whether a key was converted, or whether the function is only a helper. */
const LIKELY_ROUTE_TEXT =
  /^(?!(request|pk|id|\w+_(id|pk)|year|month|day|format|form|user|obj|queryset|context|exception|template\w*|args)$)/;

export const PARAMETERS: readonly ParameterRule[] = [
  { name: /^request$/, position: 0, bare: true, gives: DJANGO_REQUEST },

  { functionAnnotation: FLASK_ROUTE, name: NOT_INJECTED, exceptType: CONVERTED, safeFor: TEXT },
  {
    base: [FLASK_VIEW, '{flask_restful,flask_restx}.Resource'],
    functionName: HANDLER_METHOD,
    name: LIKELY_ROUTE_TEXT,
    safeFor: TEXT,
  },

  { functionAnnotation: FASTAPI_ROUTE, bare: true, type: '?{dict,Dict,Any}' },
  {
    functionAnnotation: [FASTAPI_ROUTE, OTHER_ROUTE],
    bare: true,
    name: NOT_INJECTED,
    exceptType: [CONVERTED, ...SUPPLIED],
    safeFor: TEXT,
  },
  { annotation: 'fastapi.Body', type: '?{dict,Dict,Any}' },
  { annotation: 'fastapi.{Query,Path,Header,Cookie,Form,File,Body}', exceptType: CONVERTED, safeFor: TEXT },

  {
    signature: /^request,/,
    base: DJANGO_VIEW,
    functionName: /^(get|post|put|patch|delete|list|retrieve|create|update|destroy)$/,
    name: LIKELY_ROUTE_TEXT,
    exceptType: CONVERTED,
    safeFor: TEXT,
  },
  {
    signature: /^request,/,
    functionAnnotation: ['django.*decorators.*', 'rest_framework.decorators.*'],
    name: LIKELY_ROUTE_TEXT,
    exceptType: CONVERTED,
    safeFor: TEXT,
  },
];

const FREE_VARIABLE = /<(?!int:|float:|uuid:|slug:)/;
/** A group that matches more than digits or the characters of a word. */
const FREE_GROUP = /\((?!\?:)(?!(\?P<\w+>)?(\\[dw]|\[(\\[dw]|[\w-])+\])([+*]|\{[\d,]+\})\))/;
const VARIABLES = ['input', 'input', 'input'];

/** A table of routes says which functions are views, and whether their arguments are free text. */
export const ROUTE_REGISTRATIONS: readonly Behaviour[] = [
  {
    call: 'django.urls.path',
    when: [{ on: '0', matches: FREE_VARIABLE }],
    callback: [DJANGO_REQUEST, ...VARIABLES],
  },
  {
    call: 'django.{urls.re_path,conf.urls.url}',
    when: [{ on: '0', matches: FREE_GROUP }],
    callback: [DJANGO_REQUEST, ...VARIABLES],
  },
  { call: 'django.{urls.path,urls.re_path,conf.urls.url}', callback: [DJANGO_REQUEST] },
  { call: '*.add_url_rule', when: [{ on: '0', matches: FREE_VARIABLE }], callback: VARIABLES },
];
