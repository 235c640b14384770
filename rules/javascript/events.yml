library: Event emitters
packages: [events, eventemitter2, eventemitter3, "@nestjs/event-emitter"]

names:
  Emitter: "{events,eventemitter2,eventemitter3,@nestjs/event-emitter}{,.EventEmitter,.EventEmitter2}{,()}"
  Listens: "{on,once,addListener,prependListener,prependOnceListener}"

channels:
  - { name: event, call: "<Emitter>.{emit,emitAsync}", key: 0, sends: 1+, perReceiver: true }
  - { name: event, call: "<Emitter>{,.*()}.<Listens>", key: 0, receives: callback, perReceiver: true }
  - { name: event, listener: "@nestjs/event-emitter.OnEvent" }
