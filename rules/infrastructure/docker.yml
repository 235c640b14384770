# From the Dockerfile reference, the Compose specification, and the documentation of the official images.
library: Docker
names:
  ForDevelopment: /(^|[\/._-])(devcontainer|dev|development|local|test|tests|ci|e2e|gitpod)[\/._-]|[._-](dev|development|local|test|ci)$/i
  Root: /^(root|0)(:|$)/

infrastructure:
  - weakness: root-container
    resource: dockerfile.image
    where: { user: <Root>, entrypoint: null }
    exceptIn: <ForDevelopment>
    remedy: End the last stage with a `USER` that has no privileges.
  - weakness: root-container
    resource: dockerfile.image
    where: { user: <Root> }
    exceptIn: <ForDevelopment>
    severity: low
    note: It matters unless the entry point changes to another user.
  - weakness: root-container
    resource: dockerfile.image
    where:
      {
        from: {},
        user: null,
        $not: { from: '/nonroot|unprivileged|rootless|chainguard|bitnami|chiseled|^\$/' },
      }
    exceptIn: <ForDevelopment>
    severity: low
    confidence: medium
    note: The last stage names no user, and most base images leave it at root.
    remedy: End the last stage with a `USER` that has no privileges.
  - weakness: root-container
    resource: compose.service
    where: { user: <Root> }
    exceptIn: <ForDevelopment>
    severity: low

  - weakness: leaked-build-secret
    resource: dockerfile.{COPY,ADD}
    where:
      words: /(^|\/)(id_(rsa|ed25519|ecdsa)|\.ssh\/?|\.aws(\/credentials)?\/?|\.git-credentials|\.netrc)$/
      shipped: true
    note: A credential’s file stays in the image’s layers, even if a later step deletes it.
    remedy: Use `RUN --mount=type=secret` or `--mount=type=ssh`.
  - weakness: leaked-build-secret
    resource: dockerfile.ENV
    where:
      words: /^\w*(PASSWORD|SECRET|SECRET_KEY|SECRET_ACCESS_KEY|PRIVATE_KEY|(NPM|GITHUB|GH|AUTH|ACCESS)_TOKEN)="?\$/
      shipped: true
      $not: { words: /PUBLIC/ }
    note: A build argument is copied into the image’s environment, which anyone who pulls it can read.
    remedy: Use `RUN --mount=type=secret` while building, and set the variable when the container starts.
  - weakness: open-port
    resource: dockerfile.EXPOSE
    where: { words: '/^(22|23|2375|3389)(\/tcp)?$/', shipped: true }
    exceptIn: <ForDevelopment>
    severity: low
    note: The image offers a remote login, which matters once the port is published.

  - weakness: open-port
    resource: compose.service
    each: ports
    where:
      {
        target: [2375, 2379, 10250],
        $not: &loopback { host_ip: '/^(127\.|\[?::1|localhost|10\.|192\.168\.|172\.|\$)/' },
      }
    note: Docker publishes it on every address of the host, past the host’s own firewall.
    remedy: &unpublish Remove the port, since other services reach it without that, or write `127.0.0.1:` before it.
  - weakness: open-port
    resource: compose.service
    each: ports
    where: { target: <DatabasePort>, $not: *loopback }
    exceptIn: <ForDevelopment>
    severity: low
    note: Docker publishes it on every address of the host, past the host’s own firewall.
    remedy: *unpublish
  - weakness: weak-service-authentication
    resource: compose.service
    where:
      $any:
        - environment.POSTGRES_HOST_AUTH_METHOD: trust
        - environment.{MYSQL_ALLOW_EMPTY_PASSWORD,MARIADB_ALLOW_EMPTY_ROOT_PASSWORD,ALLOW_EMPTY_PASSWORD}:
            [true, 1]
        - environment.xpack-security-enabled: false
        - environment.NEO4J_AUTH: none
      ports: { $not: *loopback }
    exceptIn: <ForDevelopment>
    severity: medium
    note: It needs no password, and its port is published on every address of the host.

examples:
  Dockerfile: |
    FROM node:22 AS build
    COPY id_rsa /tmp/ # ok
    FROM node:22 AS base
    ARG NPM_TOKEN
    ENV NPM_TOKEN=$NPM_TOKEN # ! leaked-build-secret:medium
    COPY .ssh/id_rsa /root/ # ! leaked-build-secret:medium
    USER root # ! root-container:medium
    FROM base
    EXPOSE 80 22 # ! open-port:low
  api/Dockerfile: |
    FROM node:22
    USER root # ok
    RUN apt-get update
    USER node
  web.dockerfile: |
    FROM nginx # ! root-container:low
  Containerfile: |
    FROM fedora
    user 0:0 # ! root-container:low
    ENTRYPOINT ["/start"]
  .devcontainer/Dockerfile: |
    FROM node:22
    USER root # ok
  compose.yaml: |
    services:
      db:
        image: postgres
        user: root # ! root-container:low
        environment:
          - POSTGRES_HOST_AUTH_METHOD=trust # ! weak-service-authentication:medium
        ports:
          - ${PORT:-5432}:5432 # ! open-port:low
      cache:
        image: redis
        environment:
          ALLOW_EMPTY_PASSWORD: 'yes' # ok
        ports: ['127.0.0.1:6379:6379'] # ok
      engine:
        image: docker
        ports:
          - target: 2375 # ! open-port:high
            published: 2375
          - 80:8080 # ok
