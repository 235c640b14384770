library: Formatting, streams and errors
packages: [fmt, io, bufio, bytes, errors, github.com/pkg/errors]

names:
  WritesTo: ["fmt.{Fprint,Fprintf,Fprintln}", "io.{WriteString,Copy}"]
  Console: os.{Stdout,Stderr}

models:
  - call: bytes.{NewBuffer,NewBufferString}
    type: bytes.Buffer
  - call: bufio.NewWriter
    returns: 0
  - call: io.{ReadFull,ReadAtLeast}
    writes: { into: 1, from: 0 }
    sanitizes: all
  - call: "*.Read"
    writes: { into: 0, from: this }
    sanitizes: all
  - call: fmt.{Sscan,Sscanln,Sscanf}
    writes: { into: 1+, from: 0 }
    sanitizes: all
  - call: bytes.Buffer.ReadFrom
    writes: { into: this, from: 0 }
  - call: [<WritesTo>, io.CopyN]
    when: [{ on: 0, named: [<Response>, <Console>], not: true }]
    writes: { into: 0, from: 1+ }
  - call: fmt.Sprintf
    formats: 0+
  - call: fmt.Errorf
    formats: 0+
    neverNull: true
  - call: fmt.{Sprint,Sprintln}
    concatenates: 0+
  - call: "{errors,github.com/pkg/errors}.{New,Errorf}"
    neverNull: true
  - call: errors.As
    writes: { into: 1, from: 0 }
    sanitizes: all
  - call: [os.Exit, runtime.Goexit]
    exits: true

examples:
  main.go: |
    package main
    import (
      "bytes"
      "fmt"
      "net/http"
      "os"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      var buffer bytes.Buffer
      fmt.Fprintf(&buffer, "/srv/%s", in)
      os.Open(buffer.String()) // ! path-traversal
      os.Open(fmt.Sprintf("/srv/%s", in)) // ! path-traversal
      http.Get(fmt.Sprintf("https://example.com/items/%s", in)) // ok
    }
