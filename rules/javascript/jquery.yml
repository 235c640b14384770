library: jQuery
packages: [jquery]

sinks:
  - weakness: xss
    call: '{$,jQuery,jquery}()*.{html,append,prepend,before,after,replaceWith}'
    operand: 0
    shallow: true
