library: Running text as code
packages: [vm, vm2, safe-eval, notevil]

sinks:
  - weakness: code-injection
    call:
      - <Global>{eval,setTimeout,setInterval}
      - vm.{Script,compileFunction,runInContext,runInNewContext,runInThisContext}
      - vm2.{VM,NodeVM}().run
      - '{safe-eval,notevil}'
    operand: 0
    shallow: true
  - weakness: code-injection
    call: <Global>Function
    operand: 0+
