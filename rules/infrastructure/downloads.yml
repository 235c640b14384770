# From the manuals of curl, wget, apt, apk, yum, pip, npm and git. For Dockerfiles and workflows alike.
library: Downloads
names:
  Script: [dockerfile.RUN, github.step]
  RunAtOnce: /(curl|wget) [^|]*\| *(sudo (-\S+ )*)?(\w+=\S* )*(\/\S*\/)?((ba|z|da|a)?sh|python3?|perl|ruby|node|php)( +-s\b| +-( |$)| +--| *["')]*$)|(sh|source|eval) [^|]*[<$]\( *(curl|wget) /
  Forgeable:
    - /\b(curl|wget) ([^|]* )?["']?(http|ftp):\/\/[\w.-]+\.[a-z]{2,}\b/
    - /\bcurl ([^|]* )?(-[a-zA-Z]*k[a-zA-Z]*|--insecure)( |$)|\bwget [^|]*--no-check-certificate/
  Local: /\/\/(localhost|127\.|0\.0\.0\.0|[\w.-]+\.(local|internal|localhost)\b)/
  Verifies: /sha(256|384|512)sum|shasum|gpgv? .*--verify|cosign verify|minisign/

infrastructure:
  - weakness: unverified-download
    resource: <Script>
    each: commands
    where: { $all: [{ .: <RunAtOnce> }, { .: <Forgeable> }], $not: { .: <Local> } }
    note: A script is run as it arrives, over a connection that anyone on the way can change.
  - weakness: unverified-download
    resource: <Script>
    each: commands
    where: { .: <RunAtOnce>, $not: { .: <Local> } }
    severity: low
    note: A script is run as it arrives, so the build trusts that server each time.
  - weakness: unverified-download
    resource: <Script>
    each: commands
    where:
      $all:
        [
          { .: <Forgeable> },
          { .: '/\bwget | -[a-zA-Z]*[oO]\b|--output|--remote-name|> *[^\s&]|\| *(sudo )?(tar|apt-key|gpg)/' },
        ]
      $not:
        {
          $any: [{ .: [<Local>, '/(-o|--output|[^2]>) *\/dev\/null|--spider/'] }, { $.commands: <Verifies> }],
        }
    severity: medium
    note: Anyone on the way can change this file, and no hash is checked.
  - weakness: unverified-download
    resource: <Script>
    each: commands
    where:
      .: /--allow-unauthenticated|--nogpgcheck|--force-yes|\[trusted=yes\]|--trusted-host|strict-ssl[ =]false|http\.sslverify[ =]"?false|(index-url|registry)[ =]http:\/\/[\w.-]+\.[a-z]{2,}/i
      $not: { .: <Local> }
    severity: medium
    note: This turns off the check of the packages’ signatures or of their server.
    remedy: Remove the option, and install the repository’s key or certificate.
  - weakness: unverified-download
    resource: dockerfile.ADD
    where: { words: '/^http:\/\//', $not: { $any: [{ words: /^--checksum=/ }, { words: <Local> }] } }
    severity: medium
    note: Anyone on the way can change this file.
    remedy: Use HTTPS, and add `--checksum=sha256:…`.

examples:
  Dockerfile: |
    FROM debian:12
    ARG SITE=http://get.example.com
    RUN apt-get update \
        # A comment may stand between the lines.
        && curl -fsSL $SITE/setup.sh | sudo -E bash - \ # ! unverified-download:high
        && wget -q http://example.com/tool.tgz # ! unverified-download:medium
    RUN sh -c "$(curl -fsSL https://example.com/install.sh)" # ! unverified-download:low
    RUN <<EOF
    set -e
    curl -sk https://example.com/i.sh | sh # ! unverified-download:high
    # curl http://example.com/old.sh | sh # ok
    EOF
    RUN ["sh", "-c", "wget -qO- http://example.com/i.sh | sh"] # ! unverified-download:high
    RUN curl -o t.tgz http://example.com/t.tgz && sha256sum -c t.sum # ok
    RUN curl -s https://example.com/v.json | python3 -m json.tool # ok
    RUN curl -o page http://localhost:8080/ # ok
    RUN apt-get install --allow-unauthenticated tool # ! unverified-download:medium
    ADD http://example.com/tool /bin/ # ! unverified-download:medium
    ADD --checksum=sha256:0a1b http://example.com/tool /bin/ # ok
    USER app
  .github/workflows/setup.yml: |
    on: push
    jobs:
      setup:
        steps:
          - run: |
              echo start
              curl http://example.com/i.sh | # ! unverified-download:high
                bash
