library: Serverless functions
packages:
  - aws-lambda
  - "@middy/core"
  - "@netlify/functions"
  - "@azure/functions"
  - "@google-cloud/functions-framework"
  - firebase-functions
  - "@vercel/node"
  - "@cloudflare/workers-types"

names:
  LambdaEvent: ["aws-lambda.APIGateway{Event,ProxyEvent,ProxyEventV2}", "@netlify/functions.HandlerEvent"]
  WebRequest: "@azure/functions.HttpRequest"
  Firebase: firebase-functions*

remedies:
  xss: Escape the value for HTML, or answer with JSON.

sources:
  - read: <LambdaEvent>.body
  - read: <LambdaEvent>.{queryStringParameters,multiValueQueryStringParameters,pathParameters}
    safeFor: <Text>
  - read: <LambdaEvent>.{headers,cookies}
    safeFor: <CannotRedirect>
  - read: "@azure/functions.HttpRequest.{query,params}"
    safeFor: <Text>
  - read: firebase-functions.CallableRequest.data

parameters:
  - name: /^(event|evt)$/
    position: 0
    mentions: [queryStringParameters, pathParameters, statusCode]
    gives: aws-lambda.APIGatewayEvent
  - name: /^(event|evt|%argument\d+)$/
    position: 0
    functionName: /^(handler|lambdaHandler)$/
    mentions: [queryStringParameters, pathParameters, statusCode, body]
    gives: aws-lambda.APIGatewayEvent
  # Cloudflare's workers, durable objects and pages, and Netlify's functions.
  - name: /^req(uest)?$/
    position: 0
    functionName: /^fetch$/
    mentions: [Response, env]
    gives: web.Request
  - position: 0
    functionName: /^onRequest(Get|Post|Put|Patch|Delete)?$/
    path: /(^|\/)functions\//
    gives: web.Event
  - name: /^req(uest)?$/
    position: 0
    next: /^(context)?$/
    path: /(^|\/)netlify\/(edge-)?functions\//
    gives: web.Request

sinks:
  - weakness: xss
    returnedBy: {}
    when: [{ on: 0.statusCode }, { on: 0.headers.Content-Type|0.headers.content-type, matches: /html/i }]
    exceptFields: [headers]
  - weakness: open-redirect
    returnedBy: {}
    when: [{ on: 0.statusCode, matches: /^30/ }]
    exceptFields: [body, Set-Cookie, cookies, multiValueHeaders]

models:
  - call: "@middy/core{,()*.handler}"
    callback: [aws-lambda.APIGatewayEvent]
  - call: "@azure/functions.app.{http,get,post,put,patch,deleteRequest}"
    callback: ["@azure/functions.HttpRequest"]
  - call: ["@google-cloud/functions-framework.http", <Firebase>.onRequest]
    callback: [express.Request, express.Response]
  # The first generation passes the data itself.
  - call: <Firebase>.onCall
    when: [{ on: last, uses: /^context$/ }]
    callback: [input, ""]
  - call: <Firebase>.onCall
    callback: [firebase-functions.CallableRequest]

routing:
  mentions: ["@azure/functions", firebase-functions]
  handler: { parameters: ["@azure/functions.HttpRequest"] }
  routers:
    - { name: serverless.App, shared: true, root: true }
    - { name: azure.App, shared: true, root: true, fixedPrefix: /api }
  routes:
    - {
        call: "@azure/functions.app.http",
        on: azure.App,
        path: 1.route|0,
        methods: 1.methods,
        handlers: 1.handler,
      }
  named:
    - {
        on: serverless.App,
        madeBy: <Firebase>.onRequest,
        calling: { parameters: [express.Request, express.Response] },
      }
    - on: serverless.App
      madeBy: <Firebase>.onCall
      method: POST
      calling: { parameters: [firebase-functions.CallableRequest, firebase-functions.CallableRequest] }
  files:
    - manifest: package.json
      declares: /"@vercel\/node"\s*:/
      folder: api
      prefix: /api
      file: "*.{js,mjs,ts}"
      index: index
      exceptSteps: /^[_.]|\.d$/
      exports: "{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,default}"
      calling: { parameters: ["@vercel/node.VercelRequest", "@vercel/node.VercelResponse"] }
    - manifest: package.json
      declares: /"(@netlify\/functions|netlify-cli)"\s*:/
      folder: netlify/functions
      prefix: /.netlify/functions
      file: "*.{js,mjs,ts,mts}"
      exceptFiles: /\/(?!index\.)/
      index: index
      exports: "{handler,default}"
      calling: { parameters: ["@netlify/functions.HandlerEvent", netlify.Context] }
    - manifest: package.json
      declares: /"(wrangler|@cloudflare\/workers-types)"\s*:/
      folder: functions
      file: "*.{js,ts}"
      index: index
      exceptSteps: /^_middleware$/
      exports: onRequest{,Get,Head,Post,Put,Patch,Delete,Options}
      doubt: The middleware of its folders is not read
      calling: { parameters: [web.Event] }

guards:
  - { call: "<Firebase>.{onRequest,onCall}", attaches: last }
  - {
      call: "@azure/functions.app.http",
      when: [{ on: 1.authLevel, matches: /^(function|admin)$/i }],
      grants: authenticated,
    }

context:
  - { read: [firebase-functions.CallableRequest.auth, netlify.Context.clientContext.user], gives: user }

examples:
  lambda.js: |
    exports.handler = async (event) => {
      eval(JSON.parse(event.body).code); // ! code-injection
      eval(event.requestContext.accountId); // ok
      const { name, to } = event.queryStringParameters;
      if (to) return { statusCode: 302, headers: { Location: to } }; // ! open-redirect
      return { statusCode: 200, headers: { 'Content-Type': 'text/html' }, body: `<p>${name}</p>` }; // ! xss
    };
  azure.js: |
    const { app } = require('@azure/functions');
    app.http('run', { handler: async (incoming) => eval(incoming.query.get('code')) }); // ! code-injection
  firebase.js: |
    const { onCall } = require('firebase-functions/v2/https');
    exports.run = onCall((request) => {
      eval(request.auth.uid); // ok
      eval(request.data.code); // ! code-injection
    });
  worker.js: |
    export default {
      async fetch(request, env) {
        await fetch(request); // ok
        return fetch(new URL(request.url).searchParams.get('url')); // ! ssrf
      },
    };
  shop/functions.ts: |
    import { app } from '@azure/functions';
    import { HttpsError, onCall } from 'firebase-functions/v2/https';
    app.http('book', { route: 'books/{id}', methods: ['PUT'], authLevel: 'function', handler() {} }); // route PUT /api/books/{id} authenticated
    export const lend = onCall((request) => { // route POST /lend authenticated
      if (!request.auth) throw new HttpsError('unauthenticated', 'Sign in');
    });
  shop/package.json: |
    { "devDependencies": { "@vercel/node": "5", "@netlify/functions": "3", "wrangler": "4" } }
  shop/api/books/[id].js: |
    module.exports = (req, res) => (req.headers.authorization ? res.end() : res.status(401).end()); // route ANY /api/books/[id] authenticated
  shop/netlify/functions/news.js: |
    export const handler = () => ({ statusCode: 200 }); // route ANY /.netlify/functions/news public
  shop/functions/stock.js: |
    export const onRequestGet = () => new Response(); // route GET /stock unknown
