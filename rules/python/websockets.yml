library: websockets and Socket.IO
packages: [websockets, socketio, flask_socketio, flask_sock]

names:
  Socket: ["websockets*.{ServerConnection,WebSocketServerProtocol}", "simple_websocket.Server"]

sources:
  - call: <Socket>.{recv,receive}
  - read: <Socket>[]

parameters:
  - functionAnnotation: ["{socketio,flask_socketio}.*.{on,event}", "?{sio,socketio}.{on,event}"]
    name: /^(?!(sid|environ|namespace)$)/
  - base: "{socketio,flask_socketio}.{Async,}Namespace"
    functionName: /^on_/
    name: /^(?!(sid|environ)$)/

misuses:
  # Both send credentials unless they are told otherwise, and a socket carries the visitor's cookies.
  - rule: cors-credentials
    target: /^cors_allowed_origins$/
    matches: <AnyOrigin>
    when: [{ near: /^cors_credentials$/, not: true }]
    confidence: low
    note: It matters if a cookie signs in to the socket.
    remedy: List the sites in `cors_allowed_origins`, or leave it out to allow only your own.

models:
  - call: websockets*.serve
    callback: [websockets.ServerConnection]

routing:
  name: Socket.IO
  mentions: [socketio, flask_socketio, flask_sock]
  kind: socket
  separator: " "
  handler: { parameters: [input, input] }
  middleware: { continues: unless-false }
  routers:
    - {
        name: socketio.Server,
        call: ["socketio.{Async,}Server", flask_socketio.SocketIO, flask_sock.Sock],
        root: true,
      }
    # Each namespace has a `connect` of its own, which is not matched with its events.
    - { name: socketio.Namespace }
  routes:
    - {
        call: socketio.Server.on,
        when: [{ on: namespace }, &event { on: 0, matches: /^(dis)?connect$/, not: true }],
        on: socketio.Namespace,
        path: 0,
        handlers: handler,
        decorates: true,
      }
    - {
        call: "socketio.Server.{on,on_event,route}",
        when: [*event],
        path: 0,
        handlers: 1|handler,
        decorates: true,
      }
    - { call: socketio.Server.event, when: [*event], namedByHandler: true, handlers: 0, decorates: true }
    - { call: "socketio.Server.{register_namespace,on_namespace}", handlers: 0, view: events }
  uses:
    - {
        call: "socketio.Server.{on,on_event}",
        when: [{ on: 0, is: connect }, { on: namespace, not: true }],
        guards: 1|handler,
        decorates: true,
      }
    - { call: socketio.Server.event, when: [{ on: 0, matches: /^connect$/ }], guards: 0 }
  views: [{ name: events, actions: [{ matches: '/^on_(?!(?:dis)?connect$)(\w+)$/', path: "${name}" }] }]
  classes: [{ method: on_connect }]

examples:
  server.py: |
    import os, socketio, websockets
    sio = socketio.Server(cors_allowed_origins='*')  # ! cors-credentials
    @sio.on('run')
    def run(sid, data):
        os.system(data['run'])  # ! command-injection
        os.system(sid)  # ok
    async def talk(socket):
        os.system(await socket.recv())  # ! command-injection
        async for message in socket:
            os.system(message)  # ! command-injection
    async def main():
        await websockets.serve(talk, 'localhost', 8765)
  chat.py: |
    from flask_login import current_user
    from flask_socketio import SocketIO
    socket = SocketIO()
    @socket.on('connect')
    def enter():
        if not current_user.is_authenticated:
            return False
    @socket.on('say')  # route ANY say authenticated
    def say(text): pass
    @socket.event  # route ANY leave authenticated
    def leave(): pass
    @socket.on('ask', namespace='/help')  # route ANY ask unknown
    def ask(text): pass
