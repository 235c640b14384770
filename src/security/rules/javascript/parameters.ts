import type { Behaviour, ParameterRule } from '../rule-types';
import { GLOBAL, MAYBE_REQUEST, NEXT_CONTEXT, NODE_REQUEST, WEB_REQUEST } from './names';
import { CANNOT_REDIRECT, IS_TEXT } from './sources';

/** A request, which may be destructured, and then its response. An error handler has the error first. */
const HANDLER = /^(?:\w+,)?(?:_?req(?:uest)?|_|%argument\d+),_?(?:res|resp|response|reply)(?:,|$)/;
const ROUTE_HANDLER = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/;
/** Nest's pipes convert a value to such a declared type, or refuse it. */
const CONVERTED = '?{number,boolean}';

export const PARAMETERS: ParameterRule[] = [
  { name: /^req(uest)?$/, signature: HANDLER, gives: 'express.Request' },
  { name: /^req$/, gives: MAYBE_REQUEST },
  { position: 0, signature: /^%argument\d+,(?:res|reply)(?:,|$)/, gives: 'express.Request' },
  { name: /^(res|resp|response)$/, signature: HANDLER, gives: 'express.Response' },
  { name: /^reply$/, signature: HANDLER, gives: 'fastify.FastifyReply' },
  { name: /^ctx$/, signature: /^ctx(,next)?$/, gives: 'koa.Context' },

  { position: 0, functionName: ROUTE_HANDLER, gives: WEB_REQUEST },
  {
    position: 0,
    functionName: /^(middleware|proxy)$/,
    path: /(^|\/)(middleware|proxy)\.[jt]s$/,
    signature: /^req(uest)?$/,
    gives: WEB_REQUEST,
  },
  { position: 1, functionName: ROUTE_HANDLER, gives: NEXT_CONTEXT },
  { position: 0, functionName: /^getServerSideProps$/, gives: NEXT_CONTEXT },
  {
    position: 0,
    name: /^(props|%argument\d+)$/,
    path: /(^|\/)app\/(.*\/)?page\.[jt]sx?$/,
    gives: NEXT_CONTEXT,
  },

  { annotation: '@nestjs/common.{Body,Query}', exceptType: [CONVERTED, '?string'] },
  { annotation: '@nestjs/common.{Body,Query,Param}', exceptType: CONVERTED, safeFor: IS_TEXT },
  { annotation: '@nestjs/common.Headers', safeFor: CANNOT_REDIRECT },
  { annotation: '@nestjs/common.{Req,Request}', gives: 'express.Request' },
  { annotation: '@nestjs/common.{Res,Response}', gives: 'express.Response' },
];

const ROUTES = 'get,head,post,put,patch,delete,options,all';

/** What frameworks pass to the functions that are registered with them, whatever those call their parameters. */
export const REGISTRATIONS: Behaviour[] = [
  {
    call: `express{(),.Router(),.Express,.Application,.Router}{,.*()}.{${ROUTES},use}`,
    callback: ['express.Request', 'express.Response'],
  },
  {
    call: `{fastify{,.fastify}(),fastify.FastifyInstance,?fastify}.{${ROUTES},route,addHook}`,
    callback: ['fastify.FastifyRequest', 'fastify.FastifyReply'],
  },
  { call: `{koa,koa-router,@koa/router}(){,.*()}.{${ROUTES},use}`, callback: ['koa.Context'] },
  {
    call: '{http,https,http2}.{createServer,createSecureServer}',
    callback: ['http.IncomingMessage', 'http.ServerResponse'],
  },
  { call: `${NODE_REQUEST}.on`, when: [{ on: '0', is: 'data' }], callback: ['input'] },
  { call: `${GLOBAL}addEventListener`, when: [{ on: '0', is: 'message' }], callback: ['window.message'] },
];
