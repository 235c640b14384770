library: ws and Socket.IO
packages: [ws, socket.io, express-ws, "@fastify/websocket", "@nestjs/websockets"]

names:
  SocketServer: ["ws.{Server,WebSocketServer,WebSocket.Server}*", socket.io*, "*{?,.}{io,wss}{,.of()}"]
  Socket: socket.io.Socket
  OwnSocketEvent: /^(disconnect(ing)?|connect|open|close|error|ping|pong)$/

sources:
  - read: <Socket>.handshake.auth
  - read: <Socket>.handshake.{query,headers}
    safeFor: <Text>

parameters:
  - annotation: "@nestjs/websockets.MessageBody"

models:
  - call: <SocketServer>.{on,once}
    when: [{ on: 0, is: connection }]
    callback: [<Socket>, http.IncomingMessage]
  - call: express{(),.Router()}.ws
    callback: [<Socket>, express.Request]
  # The library raises the other events itself.
  - call: <Socket>.{on,once}
    when: [{ on: 0, matches: <OwnSocketEvent>, not: true }]
    callback: [input]

routing:
  mentions: [ws, socket.io]
  kind: socket
  separator: "#"
  # A check of the request that opens the connection.
  unreadGuards: [verifyClient, handleUpgrade, allowRequest]
  handler: { parameters: [input, ""] }
  # The function that gets a new connection lets it through by listening to it.
  middleware: { parameters: [socket.io.Socket, http.IncomingMessage] }
  routers:
    - name: socket.io.Server
      call: ["socket.io{,.Server,()}", "ws.{Server,WebSocketServer,WebSocket.Server}"]
      type: ["socket.io.{Server,Namespace}", "?{io,wss}"]
      root: true
    - { name: socket.io.Socket, type: socket.io.Socket }
  routes:
    - {
        call: "socket.io.Socket.{on,once}",
        when: [&own { on: 0, matches: <OwnSocketEvent>, not: true }],
        path: 0,
        handlers: 1,
      }
  uses:
    - { call: socket.io.Server.use, guards: 0, calling: { parameters: [socket.io.Socket, next] } }
  groups:
    # A namespace has only its own middleware.
    - { call: socket.io.Server.of, on: socket.io.Server, path: 0 }
    - call: socket.io.Server.on
      when: [{ on: 0, matches: /^connect(ion)?$/ }]
      guards: 1
      callback: 1
      gives: socket.io.Socket
      chains: true

context:
  - { call: "<Socket>.{on,once}", when: [*own], gives: next }
  - { of: "<Socket>{,.data,.request,.request.session}", key: <UserKey>, gives: user }
  - { of: "<Socket>.handshake.{auth,query}", key: /token|key|session/i, gives: credential }

examples:
  ws.js: |
    import { WebSocketServer } from 'ws';
    new WebSocketServer({ port }).on('connection', (client) => {
      client.on('message', (data) => eval(JSON.parse(data).code)); // ! code-injection
      client.on('close', (code) => eval(code)); // ok
    });
  chat.js: |
    function run({ code }) { eval(code); } // ! code-injection
    module.exports = (io) => {
      io.on('connection', (socket) => {
        socket.on('run', run);
        eval(socket.handshake.query.room); // ! code-injection
      });
    };
  rooms.js: |
    import { Server } from 'socket.io';
    const server = new Server();
    server.use((socket, next) => (socket.handshake.auth.token ? next() : next(new Error('No token'))));
    server.on('connection', (socket) => {
      socket.on('say', () => {}); // route ANY say authenticated
      socket.on('disconnect', () => {});
    });
    server.of('/news').on('connection', (socket) => socket.on('read', () => {})); // route ANY /news#read public
    server.of('/staff').on('connection', (socket) => {
      if (!socket.data.user?.isAdmin) return socket.disconnect();
      socket.on('ban', () => {}); // route ANY /staff#ban role
    });
