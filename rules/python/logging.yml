library: The environment's secrets, and loggers
packages: [logging, structlog, decouple]

names:
  SecretName: /^(?!\w*(PUBLIC|PUBLISHABLE))(\w*_)?(SECRET|PASSWORD|PASSWD|TOKEN|CREDENTIALS|(API|ACCESS|PRIVATE|SECRET|SIGNING|ENCRYPTION)_?KEY)$/
  Logger: "{logging,logging.getLogger(),structlog.get_logger(),*logger,*LOGGER,?log,?LOG}"

sources:
  - kind: secret
    read: os.environ
    key: <SecretName>
  - kind: secret
    call: [os.getenv, decouple.config]
    when: [{ on: 0, matches: <SecretName> }]

sinks:
  - weakness: secret-in-log
    call:
      - print
      - sys.{stdout,stderr}.write
      - <Logger>.{debug,info,warn,warning,error,exception,critical,log}
    operand: 0+

examples:
  start.py: |
    import os
    import logging, flask
    def handle():
        key = os.environ['PAYMENT_API_KEY']
        logging.getLogger(__name__).info('Using %s', key)  # ! secret-in-log
        print(f"Using {os.getenv('DB_PASSWORD')}")  # ! secret-in-log
        print(os.environ.get('HOME'), os.getenv('TOKEN_URL'), bool(key))  # ok
        print(Client(key).status())  # ok
        flask.jsonify(key=os.environ.get('SECRET_KEY'))  # ! secret-in-response
