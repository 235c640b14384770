library: Schemas and validators
packages: [zod, joi, "@hapi/joi", yup, validator, uuid]

names:
  Schema: "{zod,joi,@hapi/joi,yup}*"

models:
  - call:
      - <Schema>.{number,boolean,enum,uuid}()*.{parse,safeParse}
      - validator.{toInt,toFloat,toBoolean,toDate}
    sanitizes: all
  - call: <Schema>.{parse,parseAsync,safeParse,validate,validateAsync}
    sanitizes: [nosql-operator]
  - call: validator.escape
    sanitizes: [xss, nosql-operator]
  - call: validator.unescape
    decodes: true
  - call:
      - validator.is{Int,Float,Numeric,Decimal,Alpha,Alphanumeric,Hexadecimal,UUID,MongoId,Boolean,IP,In}
      - net.{isIP,isIPv4,isIPv6}
      - uuid.validate
    validates: { operand: 0, for: all }
  - call: validator.isEmail
    validates: { operand: 0, for: [nosql-operator] }

examples:
  app.js: |
    import validator from 'validator';
    import { z } from 'zod';
    function handle(req, res) {
      const { a, b } = req.query;
      eval(z.string().parse(a)); // ! code-injection
      eval(z.number().parse(a)); // ok
      if (validator.isEmail(a)) eval(a); // ! code-injection
      if (validator.isUUID(b)) eval(b); // ok
    }
