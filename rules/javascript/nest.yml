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

remedies:
  xss: Return an object, which goes out as JSON, or escape the value for HTML.
  literal-key: Use `JwtModule.registerAsync`, and read the secret with `ConfigService.getOrThrow`.

sources:
  - kind: secret
    call: "@nestjs/config.ConfigService.{get,getOrThrow}"
    when: [{ on: 0, matches: <SecretName> }]

parameters:
  - annotation: "@nestjs/common.{Body,Query}"
    exceptType: "?*"
  # A class says which fields there are.
  - annotation: "@nestjs/common.{Body,Query}"
    exceptType: [<NestConverts>, "?string"]
    safeFor: [mass-assignment]
  - annotation: "@nestjs/common.UploadedFile{,s}"
    gives: multer.File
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
    unless: &other /content-type|\b(Render|Redirect)\(/i
    when: [{ on: 0, matches: "/[^…]/" }]
    shallow: true
    textOnly: true
  # Of text that was not put together here, only the parameter itself is sure not to be an object.
  - weakness: xss
    returnedBy: { functionAnnotation: <NestRoute> }
    unless: *other
    when: [{ on: 0, named: "?*" }, { on: 0, named: ["*()*", "%*", "?"], not: true }]
    shallow: true
    textOnly: true
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <NestRoute> }

models:
  - { call: "*.switchToHttp().getRequest", type: express.Request }

constraints:
  - annotation: "@nestjs/common.{Body,Query,Param}"
    given: "@nestjs/common.Parse{Int,Float,Bool,UUID,Enum,Date}Pipe"
    makes: harmless

misuses:
  - rule: literal-key
    call: "@nestjs/jwt.JwtModule.register"
    when: [{ on: 0.secret, matches: <Literal> }]
  - rule: cors-credentials
    call: "*.enableCors"
    when: [{ on: 0.origin, is: true }, { on: 0.credentials, is: true }]

routing:
  mentions: ["@nestjs/common", "@nestjs/core", "@nestjs/graphql", "@nestjs/websockets"]
  middleware: { parameters: ["@nestjs/common.ExecutionContext"], method: canActivate, continues: by-true }
  parameters:
    - { annotation: "@nestjs/common.Param", gives: path, name: 0 }
    - { annotation: "@nestjs/common.Query", gives: query, name: 0 }
    - { annotation: "@nestjs/common.Headers", gives: header, name: 0 }
    - annotation:
        [
          "@nestjs/common.{Body,UploadedFile,UploadedFiles}",
          "@nestjs/graphql.Args",
          "@nestjs/websockets.MessageBody",
        ]
      gives: body
      name: 0
    - { annotation: "@nestjs/common.{Req,Request}", gives: nothing, named: express.Request }
    - { annotation: "@nestjs/common.{Res,Response}", gives: nothing, named: express.Response }
    - { annotation: "@nestjs/graphql.Context", gives: nothing, named: graphql.Context }
    - { annotation: "?{,Current,Get,Auth,Active,Req}User{,Id}", gives: user }
  routers:
    - name: nest.App
      call: "@nestjs/core.NestFactory.create"
      type: ["@nestjs/common.INestApplication", "@nestjs/platform-*.Nest{Express,Fastify}Application"]
      shared: true
      byFolder: true
      root: true
      versionPrefix: v
    # A gateway may check its clients when they connect.
    - { name: nest.Gateway, shared: true }
  groups:
    - { call: nest.App.setGlobalPrefix, path: 0, except: 1.exclude, amends: true, replacesPrefix: true }
    - call: nest.App.enableVersioning
      when: [{ on: 0.type, matches: /HEADER|MEDIA_TYPE|CUSTOM/ }]
      unversioned: true
      amends: true
    - { call: nest.App.enableVersioning, version: 0.defaultVersion, versionPrefix: 0.prefix, amends: true }
  uses:
    - { call: nest.App.useGlobalGuards, guards: 0+ }
    - call: nest.App.use
      path: 0
      guards: 0+
      calling: &middleware { parameters: [express.Request, express.Response, next], method: use }
    - { call: "*.apply().forRoutes", on: nest.App, guards: this.0+, only: 0+, calling: *middleware }
    - call: "*.apply().exclude().forRoutes"
      on: nest.App
      guards: this.this.0+
      only: 0+
      except: this.0+
      calling: *middleware
  controllers:
    - on: nest.App
      annotation: "@nestjs/common.Controller"
      paths:
        [
          {
            annotation: "@nestjs/common.{Controller,Get,Post,Put,Patch,Delete,Head,Options,All,Sse}",
            path: 0|0.path,
          },
        ]
      versions:
        - { annotation: "@nestjs/common.Version", path: 0 }
        - { annotation: "@nestjs/common.Controller", path: 0.version }
      routes:
        - { annotation: "@nestjs/common.{Get,Post,Put,Patch,Delete,Head,Options,All}" }
        - { annotation: "@nestjs/common.Sse", method: GET }
    - on: nest.App
      annotation: "@nestjs/common.Module"
      registers:
        - items: 0.providers
          when: [{ on: 0.provide, matches: /^APP_GUARD$/ }]
          guards: 0.useClass|0.useExisting|0.useValue|0.useFactory
      modules:
        imports: 0.imports
        controllers: 0.controllers
        tree:
          - { call: ["@nestjs/core.RouterModule.register", nest-router.RouterModule.forRoutes], children: 0 }
          - { path: path, serves: module, children: children }
    - on: nest.App
      annotation: "@nestjs/graphql.Resolver"
      paths: [{ annotation: "@nestjs/graphql.{Query,Mutation,Subscription}", path: 0|1.name }]
      routes:
        - { annotation: "@nestjs/graphql.Query", under: Query, kind: graphql }
        - { annotation: "@nestjs/graphql.Mutation", under: Mutation, kind: graphql }
        - { annotation: "@nestjs/graphql.Subscription", under: Subscription, kind: graphql }
    - on: nest.Gateway
      annotation: "@nestjs/websockets.WebSocketGateway"
      paths: [{ annotation: "@nestjs/websockets.SubscribeMessage", path: 0 }]
      routes: [{ annotation: "@nestjs/websockets.SubscribeMessage", under: socket, kind: socket }]

guards:
  - { call: "@nestjs/common.{UseGuards,applyDecorators}", attaches: 0+ }
  - call: "@nestjs/common.SetMetadata"
    when: [{ on: 0, matches: /public|anonymous|(skip|no)_?auth/i }]
    key: 0
    sets: 1
    opens: true
  - { call: "@nestjs/common.SetMetadata", key: 0, sets: 1 }
  - { call: "@nestjs/core.Reflector.createDecorator()", sets: 0 }
  - { call: "@nestjs/passport.AuthGuard", when: [{ on: 0, matches: <SignInStrategy> }], grants: nothing }
  - call: "@nestjs/passport.AuthGuard"
    when: [{ on: 0, matches: /anonymous/i, not: true }]
    grants: authenticated
    hook: { method: handleRequest, parameters: ["", user], continues: by-return }
  - call:
      - "@nestjs/throttler.{ThrottlerGuard,Throttle,SkipThrottle}"
      - "@nestjs/common.{UseInterceptors,UsePipes,UseFilters,HttpCode,Header}"
      - "@nestjs/swagger.Api{BearerAuth,CookieAuth,BasicAuth,OAuth2,Security,Tags,Operation,Body,Param,Query,Header,Consumes,Extension,ExtraModels}"
      - "@nestjs/swagger.Api{,Ok,Created,NoContent,BadRequest,Unauthorized,Forbidden,NotFound}Response"
    grants: nothing

context:
  - call:
      [
        "@nestjs/core.Reflector.{get,getAllAndOverride,getAllAndMerge}",
        "*{?,.}reflector.{get,getAllAndOverride,getAllAndMerge}",
      ]
    metadata: 0
    targets: 1
  - { of: "@nestjs/graphql.GqlExecutionContext.create().getContext(){,.req}", key: <UserKey>, gives: user }

examples:
  controller.ts: |
    import { Body, Controller, Get, Param, ParseIntPipe, ParseUUIDPipe, Post, Query, Res } from '@nestjs/common';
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
      @Get('same')
      same(@Query('name') name: string) { return name; } // ! xss
      @Get('job')
      async job(@Query('name') name: string) { return (await queue.getJob(name)).remove(); } // ok
      @Get('by/:id')
      byKey(@Param('id', new ParseUUIDPipe()) id: string) { eval(id); } // ok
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
  shop/main.ts: |
    import { NestFactory } from '@nestjs/core';
    async function start() {
      const app = await NestFactory.create(Shop);
      app.setGlobalPrefix('api', { exclude: ['up'] });
      app.enableVersioning({ defaultVersion: '1' });
    }
  shop/guards.ts: |
    import { Module, SetMetadata, UnauthorizedException } from '@nestjs/common';
    import { APP_GUARD, Reflector } from '@nestjs/core';
    import { AuthGuard } from '@nestjs/passport';
    export const Public = () => SetMetadata('isPublic', true);
    export const Roles = Reflector.createDecorator<string[]>();
    class SignedIn extends AuthGuard('jwt') {
      constructor(private reflector: Reflector) { super(); }
      canActivate(context) {
        return this.reflector.getAllAndOverride('isPublic', [context.getHandler(), context.getClass()]) || super.canActivate(context);
      }
    }
    class HasRole {
      constructor(private reflector: Reflector) {}
      canActivate(context) {
        const roles = this.reflector.get(Roles, context.getHandler());
        return !roles || roles.some((role) => context.switchToHttp().getRequest().user.roles?.includes(role));
      }
    }
    export class Bearer extends AuthGuard('bearer') {}
    export class MaybeSignedIn extends AuthGuard('jwt') {
      handleRequest(error, user) { return user; }
    }
    const hasKey = (req, res, next) => (req.headers['x-api-key'] ? next() : res.sendStatus(401));
    @Module({ providers: [{ provide: APP_GUARD, useClass: SignedIn }, { provide: APP_GUARD, useClass: HasRole }] })
    export class Shop {
      configure(consumer) { consumer.apply(hasKey).exclude('v1/feeds/open').forRoutes('v1/feeds'); }
    }
  shop/books.ts: |
    import { Controller, Delete, Get, UseGuards, Version, VERSION_NEUTRAL } from '@nestjs/common';
    import { Mutation, Resolver } from '@nestjs/graphql';
    import { Bearer, MaybeSignedIn, Public, Roles } from './guards';
    @Controller({ path: 'books', version: ['1', '2'] })
    export class Books {
      @Get() all() {} // route GET /api/v1/books authenticated, GET /api/v2/books authenticated
      @Version('3') @Roles(['staff']) @Delete(':id') remove() {} // route DELETE /api/v3/books/:id role
    }
    @Public() @Controller()
    export class Open {
      @Version(VERSION_NEUTRAL) @Get('up') up() {} // route GET /up public
      @UseGuards(MaybeSignedIn) @Get('news') news() {} // route GET /api/v1/news public
      @UseGuards(Bearer) @Get('mine') mine() {} // route GET /api/v1/mine authenticated
      @Get('feeds/all') feeds() {} // route GET /api/v1/feeds/all authenticated
      @Get('feeds/open') open() {} // route GET /api/v1/feeds/open public
    }
    @Resolver()
    export class Shelf {
      @Mutation(() => Boolean) lend() {} // route ANY Mutation.lend authenticated
    }
  desk/main.ts: |
    import { Controller, Get, Module } from '@nestjs/common';
    import { NestFactory, RouterModule } from '@nestjs/core';
    @Controller('pens')
    class Pens {
      @Get() all() {} // route GET /inner/office/drawer/pens public
    }
    @Controller()
    class Lamp {
      @Get('lamp') show() {} // route GET /inner/office/lamp public
    }
    @Module({ controllers: [Pens] }) class Drawer {}
    @Module({ controllers: [Lamp] }) class Light {}
    const routes = [{ path: 'office', children: [{ path: '/drawer', module: Drawer }, Light] }];
    @Module({ imports: [Drawer, Light, RouterModule.register(routes)] }) class Office {}
    @Controller('desk')
    class Desk {
      @Get() show() {} // route GET /inner/desk public
    }
    NestFactory.create(Desk).then((app) => app.setGlobalPrefix('inner'));
