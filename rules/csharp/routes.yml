# The application itself: its minimal APIs, its middleware, and the guards that all kinds of endpoint share.
library: ASP.NET Core

names:
  Routes: "dotnet.{App,Group,Endpoints}"
  Builder: "dotnet.{Group,Route,Service}"
  Principal: [User, "*.User", ClaimsPrincipal, IPrincipal]
  AllowsAnyone: ["*.AllowAnonymous{,Attribute}", "AllowAnonymous{,Attribute}"]

routing:
  mentions:
    [
      WebApplication,
      IEndpointRouteBuilder,
      RouteGroupBuilder,
      IApplicationBuilder,
      FallbackPolicy,
      SetFallbackPolicy,
    ]
  container: aspnet
  publicLiftsAll: true
  middleware: { parameters: [HttpContext, next] }
  parameters:
    - { annotation: "From{,Keyed}Services", gives: nothing }
    - { annotation: FromRoute, gives: path, name: Name }
    - { annotation: "From{Query,Uri}", gives: query, name: Name }
    - { annotation: FromHeader, gives: header, name: Name }
    - { annotation: "From{Body,Form}", gives: body, name: Name }
    - { type: <Service>, gives: nothing }
    - { gives: path }
    - { gives: query }
  routers:
    - name: dotnet.App
      call: [WebApplication.Create, "{WebApplication.Create*Builder(),WebApplicationBuilder}.Build"]
      type: WebApplication
      root: true
    - { name: dotnet.Endpoints, shared: true, root: true }
    - { name: dotnet.Group, type: [IEndpointRouteBuilder, RouteGroupBuilder], fluent: /^(?!Map)/ }
    - { name: dotnet.Route, fluent: /./ }
  routes:
    - {
        call: "<Routes>.Map{Get,Post,Put,Patch,Delete}",
        path: 0|pattern,
        handlers: 1|handler,
        gives: dotnet.Route,
      }
    - { call: <Routes>.MapMethods, path: 0, methods: 1, handlers: 2, gives: dotnet.Route }
    - {
        call: <Routes>.Map,
        when: [{ on: 1, isFunction: true }],
        path: 0,
        handlers: 1,
        method: ANY,
        gives: dotnet.Route,
      }
    - {
        call: <Routes>.MapHub,
        path: 1,
        handlers: 0,
        kind: socket,
        each: { name: "/^(?!On)[A-Z]/", as: path },
        gives: dotnet.Route,
      }
  groups:
    - { call: <Routes>.MapGroup, path: 0, gives: dotnet.Group }
    - { call: <Routes>.NewVersionedApi, gives: dotnet.Group }
    - { call: "*.UseEndpoints", on: dotnet.Endpoints, callback: 0, gives: dotnet.Group }
    - { call: "<Builder>.{RequireAuthorization,AllowAnonymous}", amends: true }
    - { call: <Builder>.AddEndpointFilter, guards: 0, amends: true }
  registrations:
    # The lowering makes this call of an assignment to `FallbackPolicy` too.
    - { call: "*.SetFallbackPolicy", when: [{ on: 0, is: null, not: true }], runsItself: true, global: true }
    - { call: "{dotnet.App,IApplicationBuilder}.Use", runs: 0 }
    - {
        call: "*.UseMiddleware",
        runs: 0,
        calling: { parameters: [HttpContext, next], method: "Invoke{,Async}", wraps: true },
      }

guards:
  - { call: [<AllowsAnyone>, "*.AllowAnonymousTo{Page,Folder}"], grants: public }
  - {
      call: &authorize ["Authorize{,Attribute}"],
      when: [{ on: Roles|Policy|0|Users }],
      grants: role,
      roles: Roles|Policy|0|Users,
    }
  - { call: *authorize, grants: authenticated }
  - { call: "*.RequireAuthorization", when: [{ on: 0, isFunction: true }], grants: authenticated }
  - { call: "*.RequireAuthorization", when: [{ on: 0 }], grants: role, roles: 0+ }
  - { call: "*.Authorize{Page,Folder}", when: [{ on: 1 }], grants: role, roles: 1 }
  - {
      call: ["*.{RequireAuthorization,SetFallbackPolicy,AuthorizePage,AuthorizeFolder}", AuthorizeFilter],
      grants: authenticated,
    }
  - {
      call: ["I{,Async}AuthorizationFilter", AuthorizationFilterAttribute, IAuthenticationFilter],
      grants: unknown,
    }
  - {
      call:
        [
          "{,Auto}Validate{AntiForgery,Antiforgery}Token{,Attribute}",
          "{HandleError,RequireHttps,Produces}{,Attribute}",
          "I{,Async}{Exception,Result}Filter",
          ExceptionFilterAttribute,
        ],
      grants: nothing,
    }
  # They tell about the caller or the sign-in under way, and turn nobody away.
  - {
      call: "*.{Authenticate,GetAuthenticationState,GetAuthorizationContext,GetToken,GetUser,GetExternalAuthenticationSchemes,GetTwoFactorAuthenticationUser}Async",
      grants: nothing,
    }

context:
  # Whoever is not signed in has a principal too, with nothing in it.
  - { read: "<Principal>.{Identity.{Name,IsAuthenticated},Claims}", gives: user }
  - {
      call:
        ["<Principal>.{FindFirst,FindFirstValue,FindAll,IsInRole,HasClaim}", "*.{GetUserId,GetUserAsync}"],
      gives: user,
    }
  - { read: <Request>.IsAuthenticated, gives: user }
  - call: <Request>.{Headers,Cookies}.{TryGetValue,ContainsKey}
    when: [{ on: 0, matches: /authorization|token|api.?key|session|secret/i }]
    gives: credential
  - { read: <Request>.Path, gives: path }
  - { read: <Request>.Method, gives: method }
  - {
      call: ["*.{SignIn,PasswordSignIn}Async", "FormsAuthentication.{SetAuthCookie,RedirectFromLoginPage}"],
      gives: sign-in,
    }

refusals:
  - { name: /(^|\.)(Forbid|Challenge)(Async|Result)?$|HttpUnauthorizedResult$/, denies: true }

tables:
  - { call: "DbSet.Find{,Async}", table: this, id: 0 }
  - { call: "DbSet.{Where,Include,AsNoTracking,OrderBy,Select,To{List,Array}{,Async},<Picks>}", table: this }
  - { call: "DbSet.Add{,Async,Range}", does: create, table: this, values: 0 }
  - { call: "DbSet.Update{,Range}", does: update, table: this, values: 0 }
  - { call: "DbSet.Remove{,Range}", does: delete, table: this }

examples:
  Open/Open.csproj: <Project Sdk="Microsoft.NET.Sdk.Web" />
  Open/Program.cs: |
    var builder = WebApplication.CreateBuilder(args);
    var app = builder.Build();
    app.MapGet("/", () => "Hello"); // route GET / public
    app.MapPost("/me", [Authorize] (ClaimsPrincipal user) => user.Identity.Name); // route POST /me authenticated
    app.MapMethods("/check", ["HEAD"], () => "").WithName("Check").RequireAuthorization("Staff"); // route HEAD /check role
    app.MapGet("/own", (HttpContext context) => context.User.Identity.IsAuthenticated ? Results.Ok() : Results.Unauthorized()); // route GET /own authenticated
    app.MapGroup("/api").MapPets().WithTags("Pets").RequireAuthorization();
    app.MapHub<Chat>("/chat");
    app.Run();
  Open/Pets.cs: |
    public static class Pets {
      public static RouteGroupBuilder MapPets(this IEndpointRouteBuilder routes) {
        var group = routes.MapGroup("pets");
        group.MapGet("{id:int}", Find); // route GET /api/pets/{id:int} authenticated
        group.MapGet("/", Find).AllowAnonymous(); // route GET /api/pets public
        return group;
      }
      static string Find(int id) => "";
    }
    [Authorize] public class Chat : Hub {
      public void Send(string text) {} // route ANY /chat/Send authenticated
    }
  Closed/Closed.csproj: <Project Sdk="Microsoft.NET.Sdk.Web" />
  Closed/Program.cs: |
    var builder = WebApplication.CreateBuilder(args);
    builder.Services.AddAuthorization(options => options.FallbackPolicy = options.DefaultPolicy);
    var app = builder.Build();
    app.MapGet("/a", () => ""); // route GET /a authenticated
    app.MapGet("/b", [AllowAnonymous] () => ""); // route GET /b public
  Keyed/Keyed.csproj: <Project Sdk="Microsoft.NET.Sdk.Web" />
  Keyed/Startup.cs: |
    public class Startup {
      public void Configure(IApplicationBuilder app) {
        app.UseMiddleware<KeyCheck>();
        app.UseEndpoints(endpoints => endpoints.MapPut("/c", () => "")); // route PUT /c authenticated
      }
    }
    public class KeyCheck(RequestDelegate next) {
      public async Task InvokeAsync(HttpContext context) {
        if (!context.Request.Headers.TryGetValue("X-Api-Key", out var key)) { context.Response.StatusCode = 401; return; }
        await next(context);
      }
    }
