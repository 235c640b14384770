library: Fastify
packages: [fastify, "@fastify/cors", fastify-cors]

names:
  Request: fastify.FastifyRequest
  Reply: fastify.FastifyReply{,.*()}
  SetsHeader: <Reply>.{set,header,setHeader}
  SetsHeaders: <Reply>.{set,headers,writeHead}
  SetsType: <Reply>.{type,contentType}
  SetsCookie: <Reply>.{cookie,setCookie}

parameters:
  - name: /^reply$/
    previous: <RequestParameter>
    gives: fastify.FastifyReply

sinks:
  - weakness: xss
    call: <Reply>.send
    when: [{ on: this, labelled: html }]
    operand: 0
    shallow: true
  # The status comes before the address or after it, depending on the version.
  - weakness: open-redirect
    call: <Reply>.{redirect,location}
    operand: 0|1
  - weakness: path-traversal
    call: <Reply>.sendFile
    operand: 1
    shallow: true
  - weakness: secret-in-response
    call: <Reply>.{send,json,jsonp,write,end}
    operand: 0

misuses:
  - rule: cors-credentials
    call: "*.register"
    when:
      - { on: 0, named: "{@fastify/cors,fastify-cors}*" }
      - { on: 1.origin, is: true }
      - { on: 1.credentials, is: true }

models:
  - call: "{fastify{,.fastify}(),fastify.FastifyInstance,?fastify}.{<Verb>,route,addHook}"
    callback: [fastify.FastifyRequest, fastify.FastifyReply]

examples:
  app.js: |
    import Fastify from 'fastify';
    const app = Fastify();
    app.get('/a', (req, res) => res.send(req.query.name)); // ok
    app.get('/b', (request, reply) => reply.type('text/html').send(request.query.name)); // ! xss
    app.route({ url: '/c', handler: async (incoming) => eval(incoming.body.code) }); // ! code-injection
    export const leave = (request, reply) => reply.redirect(request.query.next); // ! open-redirect
