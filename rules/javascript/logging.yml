library: Loggers
packages: [winston, pino, bunyan, log4js, loglevel, debug]

names:
  Logger:
    - <Global>console
    - '{winston,pino,bunyan,log4js,loglevel}*'
    - '*{?,.}{log,logger}'

sinks:
  - weakness: secret-in-log
    call:
      - <Logger>.{log,trace,debug,verbose,info,warn,error,fatal,dir}
      - process.{stdout,stderr}.write
      - debug()
    operand: 0+
