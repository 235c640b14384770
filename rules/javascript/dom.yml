library: The browser's DOM

names:
  Location: <Global>{,document.,top.,parent.}location
  # What a page reads cannot reach a server's files, network or session.
  InBrowser: [nosql-operator, ssrf, path-traversal, trust-boundary]

sources:
  - read:
      - <Location>.{hash,search}
      - window.{name,message.data}
      - <Global>document.referrer
    alwaysSafeFor: <InBrowser>
  - read:
      - <Location>.{href,pathname}
      - <Global>document.{URL,documentURI}
    safeFor: <CannotRedirect>
    alwaysSafeFor: <InBrowser>

sinks:
  - weakness: xss
    assign: "*.{innerHTML,outerHTML,srcdoc}"
  - weakness: xss
    call: "*.insertAdjacentHTML"
    operand: 1
  - weakness: xss
    call: "{,*.}document.{write,writeln}"
    operand: 0+
  - weakness: xss
    call: "*.{createContextualFragment,setHTMLUnsafe}"
    operand: 0
    shallow: true
  - weakness: open-redirect
    call:
      - <Location>.{assign,replace}
      - window.open
    operand: 0
    shallow: true
  - weakness: open-redirect
    assign: [<Location>.href, "{window,document}.location"]
    shallow: true
  - weakness: xpath-injection
    call: document.evaluate
    operand: 0

models:
  - call: <Global>addEventListener
    when: [{ on: 0, is: message }]
    callback: [window.message]
  # What comes from the other end is not made of its address.
  - call: <Global>{Worker,SharedWorker,WebSocket,EventSource}
    sanitizes: all

examples:
  page.js: |
    const name = new URLSearchParams(window.location.search).get('name');
    const box = document.getElementById('box');
    box.innerHTML = name; // ! xss
    box.textContent = name;
    box.innerHTML = DOMPurify.sanitize(name); // ok
    box.insertAdjacentHTML('beforeend', location.hash); // ! xss
    $('#box').html(document.referrer); // ! xss
    $('#box').text(name);
    fetch(decodeURIComponent(location.hash.slice(1)));
    location.assign(location.pathname + '?done');
    window.addEventListener('message', (event) => eval(event.data)); // ! code-injection
    window.addEventListener('click', (event) => eval(event.data)); // ok
    location.href = name; // ! open-redirect
