library: JMS, Kafka, RabbitMQ and other queues
packages:
  [
    javax.jms,
    jakarta.jms,
    org.apache.kafka,
    com.rabbitmq,
    org.springframework.jms,
    org.springframework.kafka,
    org.springframework.amqp,
    org.springframework.messaging,
    org.apache.rocketmq,
    org.eclipse.microprofile.reactive.messaging,
  ]

names:
  Destination: <Spring>.messaging.{handler.annotation.Message,simp.annotation.Subscribe}Mapping
  Jms: "{javax,jakarta}.jms"

sources:
  - call:
      - <Jms>.{MessageConsumer,JMSConsumer,*.createConsumer()}.receive
      - org.apache.kafka.clients.consumer.{Kafka,}Consumer.poll

parameters:
  - functionAnnotation:
      - <Spring>.{jms.annotation.JmsListener,kafka.annotation.Kafka{Listener,Handler}}
      - <Spring>.{amqp.rabbit.annotation.Rabbit{Listener,Handler},messaging.handler.annotation.MessageMapping}
      - io.awspring.cloud.*.SqsListener
      - org.eclipse.microprofile.reactive.messaging.Incoming
    exceptType: "?{Acknowledgment,Acknowledgement,Channel,Session,Consumer,Principal,*HeaderAccessor}"
  - base:
      - <Jms>.MessageListener
      - <Spring>.{amqp,kafka}.*MessageListener
      - org.apache.rocketmq.spring.core.RocketMQListener
    functionName: /^onMessage$/
    position: 0
  - { base: "com.rabbitmq.client.{Default,}Consumer", functionName: /^handleDelivery$/, position: 3 }
  - { base: org.eclipse.paho.*.MqttCallback, functionName: /^messageArrived$/ }

sinks:
  - weakness: unsafe-deserialization
    call: <Jms>.ObjectMessage.getObject
    operand: this
    confidence: medium
    remedy: Send text or JSON, or have the connection factory trust only your own packages.

models:
  - call: com.rabbitmq.client.*.basicConsume
    callback: ["", input]

routing:
  name: Spring messaging
  mentions: [MessageMapping, SubscribeMapping, setApplicationDestinationPrefixes]
  # A connection may be checked when it is opened, or by an interceptor.
  unreadGuards:
    [org.springframework.security, spring-boot-starter-security, ChannelInterceptor, HandshakeInterceptor]
  kind: socket
  parameters:
    - { annotation: "?DestinationVariable", gives: path, name: 0|value }
    - { type: "?{Principal,Authentication}", gives: user }
    - { type: "?{*HeaderAccessor,MessageHeaders}", gives: nothing }
    - { gives: body }
  routers:
    - { name: stomp.Broker, shared: true, root: true }
  groups:
    - { call: "*.setApplicationDestinationPrefixes", on: stomp.Broker, path: 0+, amends: true }
  controllers:
    - on: stomp.Broker
      annotation: [<Spring>.stereotype.Controller, <Bind>.RestController]
      paths: [{ annotation: <Destination>, path: 0|value }]
      routes:
        - { annotation: "?MessageMapping", method: MESSAGE }
        - { annotation: "?SubscribeMapping", method: SUBSCRIBE }

examples:
  Orders.java: |
    import jakarta.jms.*;
    import org.springframework.kafka.annotation.KafkaListener;
    class Orders implements MessageListener {
      java.sql.Statement db;
      @KafkaListener(topics = "orders") void take(String order, long offset) throws Exception {
        db.execute(order); // ! sql-injection
        db.execute("a" + offset); // ok
      }
      public void onMessage(Message message) {
        db.execute(((TextMessage) message).getText()); // ! sql-injection
        ((ObjectMessage) message).getObject(); // ! unsafe-deserialization
      }
    }
  Rooms.java: |
    import org.springframework.messaging.handler.annotation.*;
    @org.springframework.stereotype.Controller class Rooms {
      void configureMessageBroker(MessageBrokerRegistry registry) { registry.setApplicationDestinationPrefixes("/app"); }
      @MessageMapping("/rooms/{room}") void say(String text) {} // route MESSAGE /app/rooms/{room} public
    }
