library: Requests, sessions and headers
packages: [Psr, Slim, Laminas.Diactoros, CodeIgniter]

names:
  # A request whose class is not known, or is the project's own.
  Request: maybe.Request
  PsrRequest: "{maybe.Request,Psr.Http.Message.ServerRequestInterface,Slim.{Psr7,Http}.Request}"
  # The address that was asked for leads back to this server.
  OwnAddress: [open-redirect, ssrf]
  StrictFilter: "FILTER_{VALIDATE_{INT,FLOAT,BOOL,BOOLEAN,IP,MAC},SANITIZE_NUMBER_{INT,FLOAT}}"
  EscapingFilter: "FILTER_SANITIZE_{STRING,STRIPPED,SPECIAL_CHARS,FULL_SPECIAL_CHARS,ENCODED,EMAIL}"
  NotForBrowsers: [xss, path-traversal, header-injection, log-injection, open-redirect, ssrf]

remedies:
  open-redirect: Redirect only to a path that starts with one `/`, or compare `parse_url($target, PHP_URL_HOST)` with your own hosts.
  insecure-cookie: Give the option `'secure' => true`.
  script-readable-cookie: Give the option `'httponly' => true`.
  mass-assignment: Read each field by its name.

sources:
  - read: "{$_GET,$_POST,$_REQUEST,$_COOKIE,$HTTP_RAW_POST_DATA}"
  # Nobody can choose the host that another's browser asks for.
  - { read: $_SERVER, key: /^HTTP_(X_FORWARDED_)?HOST$/, alwaysSafeFor: <NotForBrowsers> }
  - { read: $_SERVER, key: /^(PHP_SELF|(ORIG_)?PATH_INFO|REDIRECT_URL)$/, alwaysSafeFor: <OwnAddress> }
  - { read: $_SERVER, key: /^REQUEST_URI$/, alwaysSafeFor: <OwnAddress>, encoded: true }
  - { read: $_SERVER, key: /^(QUERY_STRING|HTTP_REFERER)$/, encoded: true }
  - { read: $_SERVER, key: '/^(HTTP_(?!REFERER$)\w+|CONTENT_TYPE|PHP_AUTH_(USER|PW))$/' }
  # PHP keeps only the last step of an upload's name.
  - { read: "$_FILES*.name", safeFor: path-traversal }
  - read: "$_FILES*.{type,full_path}"
  - { call: "{file_get_contents,fopen,file}", when: [{ on: 0, is: "php://input" }] }
  - call: "{getallheaders,apache_request_headers}"
  - { call: "filter_input{,_array}", when: [{ on: 1+, named: <EscapingFilter> }], safeFor: xss }
  - { call: filter_input, when: [{ on: 2, named: FILTER_VALIDATE_EMAIL }], safeFor: <NotForBrowsers> }
  - call: "filter_input{,_array}"
    when: [{ on: 0, named: "INPUT_{GET,POST,COOKIE}" }, { on: 1+, named: <StrictFilter>, not: true }]
  - call: <PsrRequest>.{getQueryParams,getParsedBody,getCookieParams,getHeaderLine,getQueryParam,getParsedBodyParam,getParam,getParams}
  - call: Psr.Http.Message.ServerRequestInterface.{getBody,getHeader,getHeaders}
  - { call: "*.getClientFilename", when: [{ near: /^getUploadedFiles$|UploadedFile/ }] }
  - call: ["*.input.{get,post,get_post,post_get,cookie}", "*request.{getGet,getPost,getVar,getPostGet}"]
  - { read: $argv, kind: command-line }
  - { call: getopt, kind: command-line }
  - { call: "*.getTraceAsString", kind: trace }

parameters:
  - { type: "?*Request", exceptType: "{GuzzleHttp,Illuminate.Http.Client}.*", gives: maybe.Request }
  - { name: '/^\$(request|req)$/', exceptType: "*", path: /./, gives: maybe.Request }
  # Slim's route variables.
  - { name: '/^\$args$/', previous: '/^\$res(ponse)?$/', position: 2 }

sinks:
  - { weakness: open-redirect, call: "%redirect", operand: 0 }
  - {
      weakness: open-redirect,
      call: header,
      when: [{ on: 0, matches: '/^\s*location:\s*(https?:\/\/|\/\/?)?…/i' }],
      operand: 0,
    }
  - { weakness: open-redirect, call: "*.withHeader", when: [{ on: 0, matches: /^location$/i }], operand: 1 }
  - { weakness: open-redirect, call: "*.withRedirect", operand: 0 }
  - weakness: xss
    call: ["*{response,Response,ResponseInterface,$res}.getBody().write"]
    operand: 0
  - weakness: cors-credentials
    call: header
    when:
      [{ on: 0, matches: '/^access-control-allow-origin:\s*…$/i' }, { near: '/allow-credentials:\s*true/i' }]
    operand: 0
  - weakness: header-injection
    call: "{mail,mb_send_mail}"
    operand: 3|additional_headers
    shallow: true
    remedy: Check the address with `filter_var($address, FILTER_VALIDATE_EMAIL)` before it goes into the headers.
  - { weakness: argument-injection, call: mail, operand: 4|additional_params }
  - weakness: mass-assignment
    call: extract
    when: [{ on: 1, named: "EXTR_{SKIP,PREFIX_ALL}", not: true }]
    operand: 0
    ownKeys: true
    severity: high
    note: "`extract` lets the sender set any variable."
  - { weakness: trust-boundary, assign: "$_SESSION[]", confidence: low }
  - { weakness: log-injection, call: "{error_log,syslog}", operand: 0|1, confidence: low }

misuses:
  - rule: insecure-cookie
    call: "{setcookie,setrawcookie}"
    when:
      - &secret { on: 0, matches: /sess|token|auth|jwt|remember|login|^sid$/i }
      - &kept { on: 1, matches: /./ }
      - { on: 1, off: true, not: true }
      - { on: 5|secure|2.secure, off: true }
  - rule: script-readable-cookie
    call: "{setcookie,setrawcookie}"
    when:
      [*secret, *kept, { on: 0, matches: "/[cx]srf/i", not: true }, { on: 6|httponly|2.httponly, off: true }]
  - rule: script-readable-cookie
    call: ini_set
    when: [{ on: 0, is: session.cookie_httponly }, &off { on: 1, matches: /^(0|off|false)$/i }]
  - rule: unsafe-setting
    call: ini_set
    when: [{ on: 0, matches: /^session\.use_(only_cookies|strict_mode)$/ }, *off]
    remedy: Leave the setting on, so that a session's id cannot be chosen through an address.
  - rule: debug-mode
    call: ini_set
    when:
      [{ on: 0, is: display_errors }, { on: 1, matches: /^(1|on|true)$/i }, { near: /debug|env/i, not: true }]
    confidence: low
    remedy: Turn `display_errors` off, and `log_errors` on.

models:
  - { call: "filter_var{,_array}", carries: 0 }
  - {
      call: filter_var,
      when: [{ on: 1, named: "FILTER_VALIDATE_{INT,FLOAT,IP,MAC}" }],
      validates: { operand: 0, for: all },
    }
  - { call: "filter_var{,_array}", when: [{ on: 1, named: <StrictFilter> }], sanitizes: all }
  - { call: filter_var, when: [{ on: 1, named: <EscapingFilter> }], sanitizes: xss, onlyInText: true }
  # An address may hold quotes and most of a shell's signs.
  - call: filter_var
    when: [{ on: 1, named: FILTER_VALIDATE_EMAIL }]
    validates: { operand: 0, for: <NotForBrowsers> }

channels:
  - { name: session, holder: $_SESSION }

examples:
  page.php: |
    <?php
    header('Location: ' . $_GET['next']); // ! open-redirect
    header("Location: /items?id={$_GET['id']}"); header('Location: ' . $_SERVER['PHP_SELF']); // ok
    $line = sprintf('Location: %s', $_GET['back']); header($line); // ! open-redirect
    echo $_SERVER['HTTP_USER_AGENT']; // ! xss
    echo $_SERVER['REMOTE_ADDR'], $_SERVER['HTTP_HOST'], $_FILES['a']['size']; // ok
    echo $_FILES['a']['name']; // ! xss
    echo json_decode(file_get_contents('php://input'))->title; // ! xss
    echo filter_input(INPUT_GET, 'a'); // ! xss
    echo filter_input(INPUT_GET, 'b', FILTER_VALIDATE_INT), filter_var($_GET['c'], FILTER_SANITIZE_NUMBER_INT); // ok
    if (filter_var($_GET['ip'], FILTER_VALIDATE_IP)) system('ping ' . $_GET['ip']); // ok
    if (filter_var($_GET['to'], FILTER_VALIDATE_URL)) system('curl ' . $_GET['to']); // ! command-injection
    mail('a@example.org', 'Hi', $_POST['text'], 'From: ' . $_POST['from']); // ! header-injection
    $_SESSION['name'] = $_POST['name']; // ! trust-boundary
    setcookie('auth', 'x'); // ! insecure-cookie script-readable-cookie
    setcookie('auth', 'x', ['secure' => true, 'httponly' => true]); // ok
    ini_set('session.use_only_cookies', '0'); // ! unsafe-setting
    extract($_POST); // ! mass-assignment
  other.php: |
    <?php
    echo $_SESSION['name']; // ! xss
    echo $_SESSION['role']; // ok
    $app->get('/{id}', function ($request, $response, $args) {
      $response->getBody()->write($args['id']); // ! xss
      return $response->withHeader('Location', $request->getQueryParams()['to']); // ! open-redirect
    });
