library: Schemas and validators
packages: [zod, joi, '@hapi/joi', yup, validator, uuid]

names:
  Schema: '{zod,joi,@hapi/joi,yup}*'

behaviours:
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
