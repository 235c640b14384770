library: Loggers
packages: [winston, pino, bunyan, log4js, loglevel, debug]

names:
  Logger:
    - <Global>console
    - "{winston,pino,bunyan,log4js,loglevel}*"
    - "*{?,.}{log,logger}"

sinks:
  - weakness: secret-in-log
    call:
      - <Logger>.{log,trace,debug,verbose,info,warn,error,fatal,dir}
      - process.{stdout,stderr}.write
      - debug()
    operand: 0+

examples:
  start.js: |
    const log = require('pino')();
    log.info(process.env.DB_PASSWORD); // ! secret-in-log
    log.info(process.env.DB_HOST); // ok
    process.stdout.write(process.env.GITHUB_TOKEN); // ! secret-in-log
