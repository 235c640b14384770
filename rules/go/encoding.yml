library: Encodings and data formats
packages: [encoding, sigs.k8s.io/yaml]

names:
  Format: "{encoding/json,encoding/xml,encoding/gob,gopkg.in/yaml*,sigs.k8s.io/yaml}"

models:
  - call: <Format>.Unmarshal
    writes: { into: 1, from: 0 }
    sanitizes: all
  - call: <Format>.{Decoder,NewDecoder()}.Decode
    writes: { into: 0, from: this }
    sanitizes: all
  - call: encoding/{json,xml}.{Marshal,MarshalIndent}
    sanitizes: [xss]
  - call: encoding/hex.EncodeToString
    sanitizes: all
  - call: encoding/base{32,64}.*.EncodeToString
    sanitizes: [xss, sql-injection, command-injection]
  - call: encoding/{hex,base32.*,base64.*}.DecodeString
    decodes: true

examples:
  main.go: |
    package main
    import (
      "database/sql"
      "encoding/base64"
      "net/http"
    )
    var db *sql.DB
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      encoded := base64.StdEncoding.EncodeToString([]byte(in))
      db.Query(encoded) // ok
      decoded, _ := base64.StdEncoding.DecodeString(encoded)
      db.Query(string(decoded)) // ! sql-injection
    }
