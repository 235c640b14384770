# What the rules can find, and the kinds of data that they follow. A finding’s OWASP category follows from its CWE.
kinds:
  input:
    message: Untrusted input enters here
  stored:
    message: Input enters here, and is then stored
    confidence: medium
    note: The data is input that was stored earlier.
  argument:
    message: A caller of this package gives this argument
    staysNear: true
    needsJoining: true
    confidence: medium
    note: The data is an argument of a published package’s public function, to which its users may pass their input.
  archive:
    message: An archive’s entry gives this name
    mendedAtSource: true
    note: The data is the name of an archive’s entry, which whoever made the archive chose.
  file:
    message: A file’s name or content is read here
    staysNear: true
    confidence: medium
    note: The data is the name or the content of a file, which someone else may have put there.
  page:
    message: Text is read from the page here
    staysNear: true
    confidence: low
    note: The data is text from the page, which loses its escaping when it is read. It matters if someone else wrote it.
  command-line:
    message: The command line or the environment gives this
    staysNear: true
    needsJoining: true
    confidence: low
    note: The data comes from the command line or the environment, which matters if another program fills them.
  size:
    message: A size is read from the data here
    survivesConversion: true
    stopsAtUnknownCalls: true
    staysNear: true
    confidence: low
    note: The size comes from the data that is being read, which matters if someone else made that.
  rendered:
    message: A template gives this value to its helper
    staysNear: true
    confidence: low
    note: The data is what a template gives to a filter or a tag, which matters if a user wrote it.
  trace:
    message: A stack trace is read here
    givenBy: trace|stack
  exception:
    message: An error about the input may be thrown here
    givenBy: error|exception
    confidence: low
    note: The data is an error’s message, which may quote the input.
  password:
    message: A password is read from the request here
    stopsAtUnknownCalls: true
  secret:
    message: A secret is read from the environment
    staysNear: true
    stopsAtUnknownCalls: true
  random:
    message: A predictable value is made here
    survivesConversion: true
    givenBy: token|secret|key|code|pass|nonce|salt|otp|uid|generateid|randstr|randomstr|randomid|randomhex|randomchar|randomalpha|randombyte|randomtext|randomdigit|randomnumber

weaknesses:
  sql-injection:
    title: SQL injection
    severity: high
    category: injection
    cwe: 89
    explanation: Untrusted input becomes part of an SQL statement, so a caller can read or change any data that the connection can.
    remedy: Keep the statement constant and pass the value as a parameter. Choose column and table names from a fixed list.
    sink: a SQL sink
    safeWhen: [quoted-without-quotes]
    from: [input, stored, argument, archive]
    joinedFrom: [argument]
    doubtedFrom: [argument]

  nosql-injection:
    title: NoSQL injection
    severity: high
    category: injection
    cwe: 943
    explanation: Untrusted input becomes part of a query expression that the database evaluates.
    remedy: Use query operators with plain values instead of `$where` or a query built as text.
    from: [input, stored]
    sink: a database query sink

  nosql-operator:
    title: NoSQL operator injection
    severity: medium
    category: injection
    cwe: 943
    explanation: 'A caller can send an object such as `{"$ne": null}` where a value is expected, and so change what the query matches.'
    remedy: Check that the value is a string or a number, or wrap it in `$eq`.
    sink: a database query sink
    safeWhen: [text]

  command-injection:
    title: Command injection
    severity: critical
    category: injection
    cwe: 78
    explanation: Untrusted input chooses a program or reaches a shell, so a caller can run commands on the server.
    remedy: Start a fixed program with a list of arguments, and without a shell.
    sink: a command sink
    from: [input, stored, argument, archive, file, command-line]
    joinedFrom: [argument, command-line]

  code-injection:
    title: Code injection
    severity: critical
    category: injection
    cwe: 94
    explanation: Untrusted input is run as code.
    remedy: Parse the input as data, or choose the action from a fixed table.
    sink: a code execution sink
    from: [input, stored, argument, page]

  template-injection:
    title: Template injection
    severity: high
    category: injection
    cwe: 1336
    explanation: Untrusted input is compiled as a template, which usually lets a caller run code.
    remedy: Keep the template constant and pass the input as one of its variables.
    sink: a template sink
    from: [input, stored, argument]
    doubtedFrom: [argument]

  ldap-injection:
    title: LDAP injection
    severity: high
    category: injection
    cwe: 90
    explanation: Untrusted input becomes part of an LDAP filter, so a caller can change which entries match.
    remedy: Escape the value with the library’s filter escaping, or pass it as a filter argument.
    sink: an LDAP sink

  xpath-injection:
    title: XPath injection
    severity: high
    category: injection
    cwe: 643
    explanation: Untrusted input becomes part of an XPath expression, so a caller can select any part of the document.
    remedy: Keep the expression constant and bind the value as a variable.
    sink: an XPath sink
    safeWhen: [quoted-without-quotes]

  xss:
    title: Cross-site scripting
    severity: high
    category: encoding
    cwe: 79
    explanation: Untrusted input reaches a page as HTML, so a crafted link can run script as the visitor.
    remedy: Escape the value for HTML, or use a template or an API that does.
    needsText: ["<"]
    from: [input, stored, argument, archive, file, page, exception]
    doubtedFrom: [argument]

  path-traversal:
    title: Path traversal
    severity: high
    category: validation
    cwe: 22
    explanation: Untrusted input becomes part of a file path, so `../` reaches files outside the intended folder.
    remedy: Take only the base name, or resolve the path and check that it still starts with the intended folder.
    sink: a file path sink
    safeWhen: [inside-folder]
    needsText: [".", "..", "../", "/..", '..\', "/"]
    from: [input, stored, archive]
    mendedAtSource: true

  ssrf:
    title: Server-side request forgery
    severity: high
    category: injection
    cwe: 918
    explanation: Untrusted input chooses where the server sends a request, which reaches internal services.
    remedy: Keep the host fixed, or check it against a list of allowed hosts.
    sink: an outgoing request sink
    safeWhen: [host-is-settled]
    from: [input]
    mendedAtSource: true

  open-redirect:
    title: Open redirect
    severity: medium
    category: validation
    cwe: 601
    explanation: Untrusted input chooses where a visitor is sent, which lends your address to phishing links.
    remedy: Redirect only to your own paths, or check the host against a list.
    sink: a redirect sink
    safeWhen: [host-is-settled]

  unsafe-deserialization:
    title: Unsafe deserialization
    severity: critical
    category: integrity
    cwe: 502
    explanation: Untrusted input is turned into objects of any class, which can run code.
    remedy: Use a format that holds only data, such as JSON, or the library’s safe loader.
    sink: a deserialization sink
    from: [input, stored, argument]
    doubtedFrom: [argument]

  xxe:
    title: XML external entities
    severity: high
    category: injection
    cwe: 611
    explanation: Untrusted XML is parsed with external entities on, so it can read files and make requests.
    remedy: Turn off document type declarations or external entities in the parser.
    sink: an XML sink
    from: [input, argument, file]

  trust-boundary:
    title: Unchecked input stored in the session
    severity: low
    category: validation
    cwe: 501
    explanation: Other code tends to trust what is in the session, but this value came straight from the request.
    remedy: Validate the value before storing it.

  secret-in-log:
    title: Secret written to a log
    severity: medium
    category: logging
    cwe: 532
    explanation: A secret from the environment reaches a log, which more people can read than should know it.
    remedy: Log whether it is set, not its value.
    from: [secret]

  secret-in-response:
    title: Secret sent in a response
    severity: high
    category: error-disclosure
    cwe: 200
    explanation: A secret from the environment is sent to the client.
    remedy: Keep it on the server, and make the call that needs it from there.
    from: [secret]

  weak-randomness:
    title: Predictable random value
    severity: medium
    category: cryptography
    cwe: 330
    explanation: A value that must be hard to guess comes from a generator whose output can be predicted.
    remedy: Use the platform’s cryptographic generator.
    from: [random]

  argument-injection:
    title: Argument injection
    severity: high
    category: injection
    cwe: 88
    explanation: Untrusted input becomes an argument of a program that reads options from it, some of which run commands or write files.
    remedy: Put `--` before the value, or refuse a value that starts with `-`.
    from: [input, stored, argument]
    doubtedFrom: [argument]

  expression-injection:
    title: Expression language injection
    severity: critical
    category: injection
    cwe: 917
    explanation: Untrusted input is evaluated as an expression, which usually lets a caller run code.
    remedy: Keep the expression constant and pass the input as a variable, or evaluate it in a context that can reach no class.
    from: [input, stored]
    sink: a code execution sink

  regex-injection:
    title: Regular expression injection
    severity: medium
    category: injection
    cwe: 730
    explanation: Untrusted input is compiled as a regular expression, so a caller can give one that takes minutes to match.
    remedy: Escape the value before it becomes part of the expression, or search for it as plain text.

  header-injection:
    title: Header injection
    severity: medium
    category: encoding
    cwe: 113
    explanation: Untrusted input becomes part of a header, where a line break starts another header or the body.
    remedy: Refuse line breaks in the value, or encode it.
    needsText: ["\n", "\r\n"]

  log-injection:
    title: Log injection
    severity: low
    category: logging
    cwe: 117
    explanation: Untrusted input is written to a log as it is, so a line break in it forges an entry.
    remedy: Log the value as a field of a structured entry, or take out its line breaks.
    mendedAtSource: true
    needsText: ["\n", "\r\n"]

  prototype-pollution:
    title: Prototype pollution
    severity: high
    category: injection
    cwe: 1321
    explanation: A key that the caller chooses can be `__proto__` or `constructor`, and then the write changes every object in the program.
    remedy: Skip the keys `__proto__`, `constructor` and `prototype`, or keep the data in a `Map`.

  mass-assignment:
    title: Mass assignment
    severity: medium
    category: access-control
    cwe: 915
    explanation: A whole request is copied into a record, so a caller can set fields that no form offers, such as a role or an owner.
    remedy: Copy only the fields that the caller may set, by name or through a schema.
    safeWhen: [text]

  unrestricted-upload:
    title: Unrestricted upload
    severity: medium
    category: validation
    cwe: 434
    explanation: An upload is stored with the extension that its sender chose, so it can be a page or a script that the server later serves or runs.
    remedy: Allow only a list of extensions, and make up the stored name.
    mendedAtSource: true

  unbounded-allocation:
    title: Unbounded allocation
    severity: medium
    category: validation
    cwe: 770
    explanation: A caller chooses how much memory is taken, so one request can exhaust it.
    remedy: Check the size against a limit first.
    from: [input, size]

  stack-trace-exposure:
    title: Stack trace in a response
    severity: low
    category: error-disclosure
    cwe: 209
    explanation: A response holds a stack trace, which shows paths, libraries and sometimes data.
    remedy: Log the error, and answer with a fixed message.
    from: [trace]

  # These need no flow.
  regex-backtracking:
    title: Regular expression that backtracks
    severity: medium
    category: validation
    cwe: 1333
    explanation: On some texts this expression tries a great many ways to match, so a crafted input keeps the process busy.
    remedy: Rewrite it so that no two parts can match the same text, or limit the input’s length first.

  incomplete-escaping:
    title: Incomplete escaping
    severity: medium
    category: encoding
    cwe: 116
    explanation: This takes out or escapes dangerous text, but some of it gets through.
    remedy: Use the library function that is made for this, or replace every occurrence, and the escape character first.

  incomplete-url-check:
    title: Incomplete URL check
    severity: medium
    category: validation
    cwe: 20
    explanation: This check of an address also passes addresses that it is meant to stop.
    remedy: Parse the address, and compare its scheme and its whole host with a list of those that are allowed.

  archive-extraction:
    title: Unsafe archive extraction
    severity: high
    category: validation
    cwe: 22
    explanation: An archive is unpacked with the names and links that it holds, so an entry can be written outside the target folder.
    remedy: Check that each entry resolves inside the target folder, and skip links.

  csrf-disabled:
    title: CSRF protection turned off
    severity: medium
    category: access-control
    cwe: 352
    explanation: Another site can make a signed-in visitor’s browser send this request.
    remedy: Keep the protection on for every route that a cookie signs in to.

  plain-password:
    title: Password stored as plain text
    severity: high
    category: cryptography
    cwe: 256
    explanation: A password is stored or compared as it was typed, so whoever reads the data has it.
    remedy: Store only a hash from Argon2, scrypt or bcrypt, and compare through that library.

  fast-password-hash:
    title: Password hashed with a fast hash
    severity: high
    category: cryptography
    cwe: 916
    explanation: This hash is made to be fast, so billions of guesses a second can be tried against a stolen one.
    remedy: Use Argon2, scrypt or bcrypt, with a salt for each password.

  literal-key:
    title: Signing or encryption key in the code
    severity: high
    category: cryptography
    cwe: 321
    explanation: Whoever can read the code can forge what this key signs, or read what it encrypts.
    remedy: Read the key from the environment or a secret manager, and refuse to start without one.

  sensitive-log:
    title: Sensitive data in a log
    severity: medium
    category: logging
    cwe: 532
    explanation: A password or a token is written to a log, which more people and systems can read.
    remedy: Leave the value out, or log only that it was given.

  escaping-off:
    title: Template escaping turned off
    severity: medium
    category: encoding
    cwe: 79
    explanation: Templates put their variables into the page as HTML, so any input in them can run script.
    remedy: Turn automatic escaping on, and mark the few values that are meant to be HTML.

  script-readable-cookie:
    title: Session cookie that scripts can read
    severity: low
    category: configuration
    cwe: 1004
    explanation: Without the HttpOnly flag, any script in the page can read this cookie.
    remedy: Set the HttpOnly flag.

  unsafe-setting:
    title: Unsafe framework setting
    severity: medium
    category: configuration
    cwe: 16
    explanation: This setting turns off a protection that the framework gives by default.
    remedy: Go back to the default, or narrow the setting to what is needed.

  weak-hash:
    title: Weak hash
    severity: medium
    category: cryptography
    cwe: 328
    explanation: MD5 and SHA-1 have practical collisions, and are far too fast for passwords.
    remedy: Use SHA-256 or better; for passwords, scrypt, bcrypt or Argon2. If it only makes a cache key, dismiss this.

  weak-cipher:
    title: Weak cipher
    severity: medium
    category: cryptography
    cwe: 327
    explanation: This cipher or mode can be broken, or shows patterns of the plain text.
    remedy: Use AES-GCM or ChaCha20-Poly1305.

  tls-unverified:
    title: TLS certificate not checked
    severity: high
    category: configuration
    cwe: 295
    explanation: Anyone on the network path can pose as the server.
    remedy: Leave verification on. For a private authority, add its certificate.

  insecure-cookie:
    title: Cookie without the Secure flag
    severity: low
    category: configuration
    cwe: 614
    explanation: The browser also sends this cookie over plain HTTP, where it can be read.
    remedy: Set the Secure flag, and HttpOnly unless scripts need the cookie.

  cors-credentials:
    title: CORS allows credentials from any origin
    severity: high
    category: configuration
    cwe: 942
    explanation: Any website can call this server as the visitor and read the answer.
    remedy: List the origins that may send credentials.

  jwt-unverified:
    title: JWT signature not checked
    severity: high
    category: authentication
    cwe: 347
    explanation: The token’s claims are read without checking who signed them, so a caller can write their own.
    remedy: Verify the token with a key and a fixed list of algorithms before using it.

  debug-mode:
    title: Debug mode is on
    severity: medium
    category: configuration
    cwe: 489
    explanation: Debug mode shows internals to callers, and some debuggers let them run code.
    remedy: Read the switch from the environment, and default to off.

  missing-authentication:
    title: Endpoint without the guard that its siblings have
    severity: high
    category: authentication
    cwe: 306
    explanation: Anyone can call this endpoint without signing in.
    remedy: Put the same guard before it, or on the router, so that no route can be forgotten. If it is meant to be public, dismiss this finding.

  missing-authorization:
    title: Endpoint without the role that its siblings need
    severity: medium
    category: access-control
    cwe: 862
    explanation: Any signed-in user can call this endpoint.
    remedy: Check the same role or permission as the endpoints beside it do.

  missing-owner-check:
    title: Record reached by its id, whoever owns it
    severity: high
    category: access-control
    cwe: 639
    explanation: A signed-in user can reach another’s record by changing an id in the request.
    remedy: Add the owner or the tenant to the query’s conditions, from the signed-in user and never from the request.

  # Those of rules/infrastructure. No data in a program causes them.
  workflow-injection:
    title: Script injection in a workflow
    severity: high
    category: injection
    cwe: 94
    from: []
    explanation: The runner pastes the text into the script before it runs, so whoever wrote it can run commands with the job’s token and secrets.
    remedy: Put the expression in the step’s `env`, and use that variable in quotes, as in "$TITLE".

  untrusted-checkout:
    title: Outside code runs in a privileged workflow
    severity: critical
    category: integrity
    cwe: 829
    from: []
    explanation: This trigger gives the job the repository’s secrets and token, even for a pull request from a fork.
    remedy: Build and test under `pull_request`. Do what needs rights in a separate workflow that treats the results as data.

  workflow-trigger:
    title: Outsiders can start a privileged job
    severity: low
    category: configuration
    cwe: 269
    from: []
    explanation: Any flaw in the job then gives them what the job has.
    remedy: Use `pull_request` and GitHub’s own runners where you can, and give the token only the permissions that it needs.

  workflow-permissions:
    title: Workflow token with broad permissions
    severity: medium
    category: configuration
    cwe: 732
    from: []
    explanation: Every step and action that gets this token can change the repository with it.
    remedy: "Set `permissions: contents: read` for the workflow, and add to each job only what it needs."

  leaked-build-secret:
    title: A build gives away a secret
    severity: medium
    category: secrets
    cwe: 538
    from: []
    explanation: Those who can read the build’s log or its results get the secret.
    remedy: Pass only the secret that is needed, to only the step that needs it, and never print or store it.

  unpinned-action:
    title: Action not pinned to a commit
    severity: low
    category: integrity
    cwe: 1357
    from: []
    explanation: Whoever controls the action can move this tag or branch, and so run other code in your job. Only its first use is listed.
    remedy: Name the full commit hash in each use, with the version in a comment.

  unverified-download:
    title: Download that is not verified
    severity: high
    category: integrity
    cwe: 494
    from: []
    explanation: Whoever can change the download can run code in the build, and in what it ships.
    remedy: Download a fixed version over HTTPS, and check its hash or signature before using it.

  root-container:
    title: Container runs as root
    severity: medium
    category: configuration
    cwe: 269
    from: []
    explanation: A flaw in the program then gives all of the container, and makes leaving it easier.
    remedy: Run it as a user without privileges.

  privileged-container:
    title: Container with privileges over its host
    severity: high
    category: configuration
    cwe: 269
    from: []
    explanation: Code that runs in this container can reach beyond it, to the host and its other containers.
    remedy: Remove the setting, and add only the capabilities that the program needs.

  host-mount:
    title: Container mounts a sensitive part of its host
    severity: high
    category: configuration
    cwe: 668
    from: []
    explanation: Code that runs in this container can use that to read the host’s secrets or take it over.
    remedy: Mount only the folder that is needed, read-only. Put a filtering proxy before a runtime’s socket.

  wildcard-rights:
    title: Rights far beyond what is needed
    severity: high
    category: access-control
    cwe: 732
    from: []
    explanation: Whoever takes over this identity gets all of these rights.
    remedy: List the actions and the resources that it needs.

  public-access:
    title: Access granted to anyone
    severity: high
    category: access-control
    cwe: 284
    from: []
    explanation: Callers need no identity of yours to use this.
    remedy: Name those who may use it, and require them to sign in.

  public-data:
    title: Data open to the public
    severity: high
    category: access-control
    cwe: 552
    from: []
    explanation: People outside your organisation can get at what is stored here.
    remedy: Make it private, and share by signed addresses or through a CDN. If it is meant to be public, dismiss this finding.

  open-port:
    title: Administration or database port open to the internet
    severity: high
    category: configuration
    cwe: 668
    from: []
    explanation: Anyone can reach the service, guess its passwords and try its known flaws.
    remedy: Allow only the addresses that need it, or reach it through a private network or a bastion.

  public-service:
    title: Internal service with a public address
    severity: medium
    category: configuration
    cwe: 668
    from: []
    explanation: Only its credentials and firewall rules stand between it and the internet.
    remedy: Give it a private endpoint, or list the addresses that may reach it.

  weak-service-authentication:
    title: A service’s authentication is off or weak
    severity: high
    category: authentication
    cwe: 306
    from: []
    explanation: Those who can reach the service get more than they should.
    remedy: Turn on its authentication and its role-based access control.

  unencrypted-service:
    title: A service accepts unencrypted connections
    severity: medium
    category: cryptography
    cwe: 319
    from: []
    explanation: Anyone on the way can read or change its data and credentials.
    remedy: Require TLS.
