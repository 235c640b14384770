library: WebSockets
packages:
  [
    javax.websocket,
    jakarta.websocket,
    org.springframework.web.socket,
    org.java_websocket,
    org.eclipse.jetty.websocket,
  ]

parameters:
  - functionAnnotation:
      - "{javax,jakarta}.websocket.OnMessage"
      - org.eclipse.jetty.websocket.api.annotations.OnWebSocketMessage
      - io.quarkus.websockets.next.On{Text,Binary}Message
      - io.micronaut.websocket.annotation.OnMessage
    exceptType: "?{*Session,*Connection}"
  - annotation: "{javax,jakarta}.websocket.server.PathParam"
  - base: <Spring>.web.socket.{WebSocketHandler,handler.*WebSocketHandler}
    functionName: /^handle(Text|Binary)?Message$/
    position: 1
  - { base: org.java_websocket.server.WebSocketServer, functionName: /^onMessage$/, position: 1 }

routing:
  mentions: [ServerEndpoint, registerWebSocketHandlers, io.quarkus.websockets.next]
  unreadGuards: [HandshakeInterceptor, modifyHandshake]
  kind: socket
  container: java
  contextPaths: [server.servlet.context-path]
  parameters:
    - { annotation: "?PathParam", gives: path, name: 0|value }
    - { type: "?{*Session,*Connection,EndpointConfig}", gives: nothing }
    - { gives: body }
  routers:
    - { name: sockets.Server, shared: true, root: true }
  controllers:
    - on: sockets.Server
      annotation:
        &endpoint ["{javax,jakarta}.websocket.server.ServerEndpoint", io.quarkus.websockets.next.WebSocket]
      paths: [{ annotation: *endpoint, path: 0|value|path }]
      routes:
        - { annotation: "?OnOpen", method: OPEN }
        - { annotation: "?On{,Text,Binary}Message", method: MESSAGE }
    - on: sockets.Server
      mappedAs: socket-handler
      routes:
        - { name: /^afterConnectionEstablished$/, method: OPEN }
        - { name: /^handle(Text|Binary)?Message$/, method: MESSAGE }
  registrations:
    - { call: <Spring>.web.socket.*.addHandler, runs: 0, paths: 1+, serves: socket-handler }

examples:
  Chat.java: |
    import jakarta.websocket.*;
    import org.springframework.web.socket.*;
    import org.springframework.web.socket.handler.TextWebSocketHandler;
    class Chat extends TextWebSocketHandler {
      java.sql.Statement db;
      @OnMessage void said(String text, Session session) throws Exception {
        db.execute(text); // ! sql-injection
        db.execute(session.getId()); // ok
      }
      protected void handleTextMessage(WebSocketSession session, TextMessage message) throws Exception {
        db.execute(message.getPayload()); // ! sql-injection
      }
    }
  Rooms.java: |
    import jakarta.websocket.*;
    import org.springframework.web.socket.config.annotation.*;
    @jakarta.websocket.server.ServerEndpoint("/rooms/{room}") class Rooms {
      @OnMessage void said(String text) {} // route MESSAGE /rooms/{room} public
    }
    class Echo extends org.springframework.web.socket.handler.TextWebSocketHandler {
      void handleTextMessage(WebSocketSession session, TextMessage message) {} // route MESSAGE /echo public
      void registerWebSocketHandlers(WebSocketHandlerRegistry registry) { registry.addHandler(new Echo(), "/echo"); }
    }
