library: Angular
packages: ['@angular/core', '@angular/router', '@angular/platform-browser']

sources:
  - read: '@angular/router.ActivatedRoute{,.snapshot}.{params,queryParams,paramMap,queryParamMap,fragment}'
    alwaysSafeFor: <InBrowser>

sinks:
  - weakness: xss
    call: '*.bypassSecurityTrust{Html,Script,Url,ResourceUrl}'
    operand: 0
    shallow: true

behaviours:
  - call: '@angular/platform-browser.DomSanitizer.sanitize'
    sanitizes: [xss, nosql-operator]
  # An injected instance is known by its class.
  - call: '@angular/core.inject'
    returns: 0
