library: The environment's secrets, and loggers
packages: [log, log/slog, go.uber.org/zap, github.com/sirupsen/logrus, github.com/rs/zerolog]

sources:
  - kind: secret
    call: "{os,syscall}.{Getenv,LookupEnv}"
    when:
      - on: 0
        matches: /^(?!.*(PUBLIC|_(FILE|PATH|DIR|URL|NAME|ID|TTL|LENGTH|EXPIRY)$)).*(SECRET|PASSW(OR)?D|TOKEN|(API|PRIVATE|ACCESS|SIGNING|ENCRYPTION)_?KEY|CREDENTIAL)/i
  - kind: secret
    call: os.Environ

sinks:
  - weakness: secret-in-log
    call:
      - fmt.{Print,Printf,Println}
      - "{log,log.*,log/slog*,go.uber.org/zap*,github.com/sirupsen/logrus*,?log,?logger,*.logger,*.Logger()}.{Print,Debug,Info,Warn,Warning,Error,Fatal,Panic}{,f,ln,w,Context}"
      - github.com/sirupsen/logrus*.{WithField,WithFields}
      - github.com/rs/zerolog*.{Str,Msg,Msgf,Interface}
      - "{go.uber.org/zap,log/slog}.{String,Any}"
    operand: 0+
  - weakness: secret-in-log
    call: fmt.{Fprint,Fprintf,Fprintln}
    when: [{ on: 0, named: <Console> }]
    operand: 1+

models:
  - call: "{log,log.Logger,github.com/sirupsen/logrus}.{Fatal,Panic}{,f,ln}"
    exits: true

examples:
  main.go: |
    package main
    import (
      "bytes"
      "database/sql"
      "encoding/json"
      "fmt"
      "log"
      "log/slog"
      "net/http"
      "os"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      key := os.Getenv("PAYMENT_API_KEY")
      log.Printf("key %s", key) // ! secret-in-log
      slog.Info("start", "key", key) // ! secret-in-log
      log.Print(os.Getenv("PORT"), os.Getenv("TOKEN_FILE"), key != "", len(key))
      fmt.Fprint(w, key) // ! secret-in-response
      json.NewEncoder(w).Encode(map[string]string{"key": key}) // ! secret-in-response
      json.NewEncoder(&bytes.Buffer{}).Encode(key) // ok
      opened, err := sql.Open("postgres", key)
      log.Print(opened, err)
    }
