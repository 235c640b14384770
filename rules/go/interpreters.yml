library: Embedded interpreters and plugins
packages: [plugin, github.com/robertkrimen/otto, github.com/dop251/goja, github.com/yuin/gopher-lua, github.com/traefik/yaegi]

sinks:
  - weakness: code-injection
    call:
      - github.com/robertkrimen/otto*.{Run,Eval}
      - github.com/dop251/goja*.RunString
      - github.com/yuin/gopher-lua*.{DoString,LoadString}
      - github.com/traefik/yaegi/interp*.Eval
      - plugin.Open
    operand: 0
