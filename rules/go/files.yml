library: Files and paths
packages: [os, io/ioutil, io/fs, path, path/filepath, github.com/cyphar/filepath-securejoin]

sinks:
  - weakness: path-traversal
    call:
      - os.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Mkdir,MkdirAll}
      - os.{Chmod,Chown,Truncate,Readlink,DirFS,OpenRoot,Chdir}
      - io/ioutil.{ReadFile,WriteFile,ReadDir}
      - path/filepath.{Walk,WalkDir,Glob}
    operand: 0
  - weakness: path-traversal
    call: os.{Rename,Link,Symlink}
    operand: 0+

models:
  - call: ["{path,path/filepath}.{Base,Ext}", github.com/cyphar/filepath-securejoin.SecureJoin]
    sanitizes: [path-traversal]
  # Cleaning a rooted path removes every `..`.
  - call: "{path,path/filepath}.{Clean,Join}"
    when: [{ on: 0, matches: '/^\/…?$/' }]
    sanitizes: [path-traversal]
  - call: [path/filepath.IsLocal, io/fs.ValidPath]
    validates: { operand: 0, for: [path-traversal] }

examples:
  main.go: |
    package main
    import (
      "net/http"
      "os"
      "path/filepath"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      os.WriteFile(in, nil, 0o600) // ! path-traversal
      os.WriteFile("out.txt", []byte(in), 0o600) // ok
      os.Rename("a", in) // ! path-traversal
      os.Open(filepath.Join("/srv", filepath.Base(in))) // ok
    }
