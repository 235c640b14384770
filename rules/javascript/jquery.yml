library: jQuery
packages: [jquery]

sinks:
  - weakness: xss
    call: "{$,jQuery,jquery}()*.{html,append,prepend,before,after,replaceWith}"
    operand: 0
    shallow: true

examples:
  page.js: |
    $('#box').html(location.hash); // ! xss
    $('#box').find('p').append(location.hash); // ! xss
    $('#box').text(location.hash); // ok
