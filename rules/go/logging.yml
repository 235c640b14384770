library: The environment's secrets, and loggers
packages: [log, log/slog, go.uber.org/zap, github.com/sirupsen/logrus, github.com/rs/zerolog]

sources:
  - kind: secret
    call: '{os,syscall}.{Getenv,LookupEnv}'
    when:
      - on: 0
        matches: /^(?!.*(PUBLIC|_(FILE|PATH|DIR|URL|NAME|ID|TTL|LENGTH|EXPIRY)$)).*(SECRET|PASSW(OR)?D|TOKEN|(API|PRIVATE|ACCESS|SIGNING|ENCRYPTION)_?KEY|CREDENTIAL)/i
  - kind: secret
    call: os.Environ

sinks:
  - weakness: secret-in-log
    call:
      - fmt.{Print,Printf,Println}
      - '{log,log.*,log/slog*,go.uber.org/zap*,github.com/sirupsen/logrus*,?log,?logger,*.logger,*.Logger()}.{Print,Debug,Info,Warn,Warning,Error,Fatal,Panic}{,f,ln,w,Context}'
      - github.com/sirupsen/logrus*.{WithField,WithFields}
      - github.com/rs/zerolog*.{Str,Msg,Msgf,Interface}
      - '{go.uber.org/zap,log/slog}.{String,Any}'
    operand: 0+
  - weakness: secret-in-log
    call: fmt.{Fprint,Fprintf,Fprintln}
    when: [{ on: 0, named: <Console> }]
    operand: 1+

behaviours:
  - call: '{log,log.Logger,github.com/sirupsen/logrus}.{Fatal,Panic}{,f,ln}'
    exits: true
