library: Embedded interpreters and plugins
packages:
  [
    plugin,
    github.com/robertkrimen/otto,
    github.com/dop251/goja,
    github.com/yuin/gopher-lua,
    github.com/traefik/yaegi,
  ]

sinks:
  - weakness: code-injection
    call:
      - github.com/robertkrimen/otto*.{Run,Eval}
      - github.com/dop251/goja*.RunString
      - github.com/yuin/gopher-lua*.{DoString,LoadString}
      - github.com/traefik/yaegi/interp*.Eval
      - plugin.Open
    operand: 0

examples:
  main.go: |
    package main
    import (
      "net/http"
      "github.com/dop251/goja"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      vm := goja.New()
      vm.RunString(in) // ! code-injection
      vm.Set("name", in)
      vm.RunString("name.length") // ok
    }
