library: NestJS
packages: ["@nestjs/common", "@nestjs/core", "@nestjs/config", "@nestjs/jwt", "@nestjs/axios"]

names:
  NestRoute: "@nestjs/common.{Get,Post,Put,Patch,Delete,All}"
  # Pipes convert a value to such a declared type, or refuse it.
  NestConverts: "?{number,boolean}"
  HttpClient: "@nestjs/axios.HttpService"
  Logger: "@nestjs/common.Logger*"
  VerifiesToken: "@nestjs/jwt.JwtService.{verify,verifyAsync}"
  DecodesToken: "@nestjs/jwt.JwtService.decode"

sources:
  - kind: secret
    call: "@nestjs/config.ConfigService.{get,getOrThrow}"
    when: [{ on: 0, matches: <SecretName> }]

parameters:
  - annotation: "@nestjs/common.{Body,Query}"
    exceptType: [<NestConverts>, "?string"]
  - annotation: "@nestjs/common.{Body,Query,Param}"
    exceptType: <NestConverts>
    safeFor: <Text>
  - annotation: "@nestjs/common.Headers"
    safeFor: <CannotRedirect>
  - annotation: "@nestjs/common.{Req,Request}"
    gives: express.Request
  - annotation: "@nestjs/common.{Res,Response}"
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
    call: "*.enableCors"
    when: [{ on: 0.origin, is: true }, { on: 0.credentials, is: true }]

examples:
  controller.ts: |
    import { Body, Controller, Get, Param, ParseIntPipe, Post, Query, Res } from '@nestjs/common';
    import { Users } from './users';
    @Controller('users')
    export class UsersController {
      constructor(private readonly users: Users) {}
      @Get(':id')
      one(@Param('id', ParseIntPipe) id: number) { return this.users.byId(id); }
      @Get()
      named(@Query('name') name: string) { return this.users.byName(name); } // ok
      @Get('hello')
      hello(@Query('name') name: string) { return `<p>${name}</p>`; } // ! xss
      @Post('echo')
      echo(@Body() body: object) { return body; } // ok
      @Post()
      leave(@Body() body, @Res() outgoing) { outgoing.redirect(body.next); } // ! open-redirect
      helper(name: string) { eval(name); }
    }
  users.ts: |
    import { DataSource } from 'typeorm';
    export class Users {
      constructor(private source: DataSource) {}
      byId(id: number) { return this.source.query(`SELECT * FROM users WHERE id = ${id}`); } // ok
      byName(name: string) { return this.source.query(`SELECT * FROM users WHERE name = '${name}'`); } // ! sql-injection
    }
