library: NestJS
packages: ['@nestjs/common', '@nestjs/core', '@nestjs/config', '@nestjs/jwt', '@nestjs/axios']

names:
  NestRoute: '@nestjs/common.{Get,Post,Put,Patch,Delete,All}'
  # Pipes convert a value to such a declared type, or refuse it.
  NestConverts: '?{number,boolean}'
  HttpClient: '@nestjs/axios.HttpService'
  Logger: '@nestjs/common.Logger*'
  VerifiesToken: '@nestjs/jwt.JwtService.{verify,verifyAsync}'
  DecodesToken: '@nestjs/jwt.JwtService.decode'

sources:
  - kind: secret
    call: '@nestjs/config.ConfigService.{get,getOrThrow}'
    when: [{ on: 0, matches: <SecretName> }]

parameters:
  - annotation: '@nestjs/common.{Body,Query}'
    exceptType: [<NestConverts>, '?string']
  - annotation: '@nestjs/common.{Body,Query,Param}'
    exceptType: <NestConverts>
    safeFor: <Text>
  - annotation: '@nestjs/common.Headers'
    safeFor: <CannotRedirect>
  - annotation: '@nestjs/common.{Req,Request}'
    gives: express.Request
  - annotation: '@nestjs/common.{Res,Response}'
    gives: express.Response

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: <NestRoute> }
    unless: /content-type|\b(Render|Redirect)\(/i
    shallow: true
    textOnly: true
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <NestRoute> }

misuses:
  - rule: cors-credentials
    call: '*.enableCors'
    when: [{ on: 0.origin, is: true }, { on: 0.credentials, is: true }]
