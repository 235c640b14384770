library: Files, addresses and XML
packages:
  [
    curl_,
    GuzzleHttp,
    DOM,
    SimpleXML,
    simplexml_,
    ZipArchive,
    Symfony.Contracts.HttpClient,
    Symfony.Component.Filesystem,
  ]

names:
  # These open an address as well as a file.
  Opens: "{file_get_contents,fopen,file,readfile,copy,simplexml_load_file}"
  Scheme: "/^(https?|ftps?):/i"
  NamedAddress: /^\$?ur[li]|(url|uri|link|feed|endpoint|webhook)s?$/i
  ChecksExtension: /^(pathinfo|strrpos|strrchr|wp_check_filetype\w*|guessExtension)$|mimes:|(^|[$_])ext(ension)?s?$/i
  HttpClient: "{GuzzleHttp.Client{,Interface},Symfony.Contracts.HttpClient.HttpClientInterface,Symfony.Component.HttpClient.HttpClient.create(),*{httpClient,guzzle}}"

remedies:
  path-traversal: Keep only `basename($name)`, or check that `realpath($path)` starts with the folder's path.
  ssrf: Compare `parse_url($address, PHP_URL_HOST)` with a fixed list of hosts.
  xxe: Leave out `LIBXML_NOENT` and `LIBXML_DTDLOAD`.
  tls-unverified: Leave the check on. For a private authority, name its certificate.
  unrestricted-upload: Make the file's name yourself, with an extension from a fixed list, and keep it outside the web root.

sources:
  - { call: "ZipArchive.{getNameIndex,statIndex}", kind: archive }

sinks:
  - weakness: path-traversal
    call: include
    operand: 0
    severity: critical
    note: The file is run as PHP, so any file that the sender can write to becomes code.
    remedy: Choose the file from a fixed list.
  - weakness: path-traversal
    call: <Opens>
    when: [{ on: 0, matches: <Scheme>, not: true }, { on: 0, written: <NamedAddress>, not: true }]
    operand: 0|filename
  - { weakness: ssrf, call: <Opens>, when: [{ on: 0, matches: <Scheme> }], operand: 0 }
  - { weakness: ssrf, call: <Opens>, when: [{ on: 0, written: <NamedAddress> }], operand: 0 }
  - weakness: path-traversal
    call:
      - "{file_put_contents,unlink,rename,mkdir,rmdir,opendir,scandir,dir,glob,touch,chmod,symlink,parse_ini_file,highlight_file,show_source,gzopen,readgzfile}"
      - "{SplFileObject,DirectoryIterator,RecursiveDirectoryIterator,ZipArchive.{open,addFile,extractTo}}"
      - Symfony.Component.Filesystem.Filesystem.{remove,copy,rename,dumpFile,appendToFile,readFile,mkdir}
    operand: 0|filename
  - { weakness: path-traversal, call: "{copy,rename,symlink,move_uploaded_file}", operand: 1|to }
  - {
      weakness: unrestricted-upload,
      call: move_uploaded_file,
      when: [{ near: <ChecksExtension>, not: true }],
      operand: 1|to,
      severity: high,
    }
  - weakness: unrestricted-upload
    call: move_uploaded_file
    when: [{ near: <ChecksExtension> }]
    operand: 1|to
    confidence: low
    note: The code looks at the extension, and it could not be told what that lets through.
  - {
      weakness: ssrf,
      call: "{curl_init,fsockopen,get_headers,get_meta_tags,stream_socket_client,SoapClient}",
      operand: 0,
    }
  - { weakness: ssrf, call: curl_setopt, when: [{ on: 1, named: CURLOPT_URL }], operand: 2 }
  - { weakness: ssrf, call: curl_setopt_array, operand: 1.CURLOPT_URL }
  - { weakness: ssrf, call: "<HttpClient>.{get,post,put,patch,delete,head}{,Async}", operand: 0 }
  - { weakness: ssrf, call: ["<HttpClient>.request{,Async}", GuzzleHttp.Psr7.Request], operand: 1 }
  - weakness: xxe
    call: [simplexml_load_string, SimpleXMLElement, "*.{loadXML,XML}"]
    when: [{ near: /^(LIBXML_(NOENT|DTDLOAD|DTDVALID)|substituteEntities|resolveExternals)$/ }]
    operand: 0
  - { weakness: xpath-injection, call: ["DOMXPath.{query,evaluate}", "*.xpath"], operand: 0 }

misuses:
  - {
      rule: tls-unverified,
      call: curl_setopt,
      when: [{ on: 1, named: "CURLOPT_SSL_VERIFY{PEER,HOST}" }, { on: 2, matches: /^(false|0)$/ }],
    }
  - { rule: tls-unverified, target: /^(CURLOPT_SSL_VERIFYPEER|verify_peer|sslverify)$/, is: false }
  - {
      rule: tls-unverified,
      call: [GuzzleHttp.Client, "<HttpClient>.{request,get,post}", "*.withOptions"],
      when: [{ on: last.verify, is: false }],
    }

models:
  - { call: "{simplexml_load_string,SimpleXMLElement}", carries: 0 }
  - { call: basename, carries: 0, sanitizes: path-traversal, leavesDots: true }
  - {
      call: pathinfo,
      when: [{ on: 1, named: "PATHINFO_{BASENAME,FILENAME,EXTENSION}" }],
      sanitizes: path-traversal,
      leavesDots: true,
    }
  - { call: "{curl_exec,curl_setopt,finfo_buffer}", sanitizes: all }

examples:
  page.php: |
    <?php
    include 'pages/' . $_GET['a'] . '.php'; // ! path-traversal
    readfile('/srv/' . $_GET['b']); // ! path-traversal
    readfile('/srv/' . basename($_GET['c'])); // ok
    $path = realpath('/srv/' . $_GET['d']);
    if (strpos($path, '/srv/') === 0) unlink($path); // ok
    file_get_contents($_GET['url']); // ! ssrf
    file_get_contents('https://example.org/?q=' . $_GET['e']); // ok
    curl_setopt($curl, CURLOPT_URL, $_GET['f']); // ! ssrf
    curl_setopt($curl, CURLOPT_POSTFIELDS, $_POST); // ok
    curl_setopt_array($curl, [CURLOPT_URL => $_GET['g']]); // ! ssrf
    curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false); // ! tls-unverified
    (new GuzzleHttp\Client())->request('GET', $_GET['h']); // ! ssrf
    move_uploaded_file($_FILES['a']['tmp_name'], 'uploads/' . $_FILES['a']['name']); // ! unrestricted-upload
    move_uploaded_file($_FILES['b']['tmp_name'], 'uploads/' . md5($_FILES['b']['name']) . '.png'); // ok
    function plain() { return simplexml_load_string($_POST['xml']); } // ok
    function entities() { (new DOMDocument())->loadXML($_POST['xml'], LIBXML_NOENT | LIBXML_DTDLOAD); } // ! xxe
    $xml->xpath("//user[name='{$_GET['i']}']"); // ! xpath-injection
