# The application itself: its minimal APIs, its middleware, and the guards that all kinds of endpoint share.
library: ASP.NET Core

names:
  Routes: "dotnet.{App,Group,Endpoints}"
  Builder: "dotnet.{Group,Route,Service}"
  Principal: [User, "*.User", ClaimsPrincipal, IPrincipal]
  Policy: AuthorizationPolicyBuilder*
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
      AddAuthorization,
      AddAuthorizationBuilder,
      AddAuthorizationCore,
      AuthorizationOptions,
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
  aliases: [{ call: "*.AddPolicy", name: 0|name, value: 1|configurePolicy|policy, adds: true }]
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
      when: [{ on: Roles|Users }],
      grants: role,
      roles: Roles|Users,
    }
  - {
      call: *authorize,
      when: [{ on: Policy|policy|0 }],
      policy: Policy|policy|0,
      builder: AuthorizationPolicyBuilder,
    }
  - { call: *authorize, grants: authenticated }
  - { call: "*.RequireAuthorization", when: [{ on: 0 }], policy: 0+, builder: AuthorizationPolicyBuilder }
  - { call: "*.Authorize{Page,Folder}", when: [{ on: 1 }], policy: 1, builder: AuthorizationPolicyBuilder }
  - { call: "<Policy>.Require{Role,UserName,Scope}", grants: role, roles: 0+ }
  - { call: <Policy>.RequireClaim, when: [{ on: 1 }], grants: role, roles: 1+ }
  # Whoever is signed in has these.
  - call: <Policy>.RequireClaim
    when: [{ on: 0, matches: "/(^|\\/)(sub(ject)?|name(identifier)?|e-?mail(address)?|sid|(user_?)?id)$/i" }]
    grants: authenticated
  - { call: <Policy>.RequireClaim, grants: role, roles: 0 }
  - { call: <Policy>.RequireAuthenticatedUser, grants: authenticated }
  - call: <Policy>.RequireAssertion
    attaches: 0
    calling: { parameters: [AuthorizationHandlerContext], continues: by-true }
  - { call: "<Policy>.{AddRequirements,Requirements.Add,Combine}", grants: unknown }
  - call: [AuthorizationPolicyBuilder, "<Policy>.{Build,AddAuthenticationSchemes,AuthenticationSchemes.Add}"]
    grants: nothing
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
  - { call: <Principal>.IsInRole, gives: role }
  - {
      call: <Principal>.HasClaim,
      when: [{ on: 1, matches: /./ }, { on: 1, named: "*", not: true }],
      gives: role,
    }
  - {
      call: ["<Principal>.{FindFirst,FindFirstValue,FindAll,HasClaim}", "*.{GetUserId,GetUserAsync}"],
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
    builder.Services.AddCors(options => options.AddPolicy("Staff", cors => cors.AllowAnyOrigin()));
    builder.Services.AddAuthorization(options => {
      options.AddPolicy("Staff", policy => policy.RequireAuthenticatedUser().RequireRole("staff"));
      options.AddPolicy(Policies.Member, new AuthorizationPolicyBuilder("Bearer").RequireAuthenticatedUser().Build());
      options.AddPolicy("Adult", policy => policy.Requirements.Add(new MinimumAge(18)));
      options.AddPolicy("Live", policy => { if (builder.Environment.IsProduction()) policy.RequireRole("staff"); });
    });
    builder.Services.AddAuthorizationBuilder()
      .AddPolicy("pets:write", policy => policy.Needs("write"))
      .AddPolicy("Named", policy => policy.RequireClaim(ClaimTypes.NameIdentifier))
      .AddPolicy("Vet", policy => policy.RequireAssertion(context => context.User.IsInRole("vet") || context.User.HasClaim("job", "vet")))
      .AddPolicy("Anyone", policy => policy.RequireAssertion(_ => true));
    var app = builder.Build();
    app.MapGet("/p/member", [Authorize(Policies.Member)] () => ""); // route GET /p/member authenticated
    app.MapGet("/p/named", [Authorize(Policy = "Named")] () => ""); // route GET /p/named authenticated
    app.MapGet("/p/write", () => "").RequireAuthorization("Named", "pets:write"); // route GET /p/write role
    app.MapGet("/p/vet", [Authorize("Vet")] () => ""); // route GET /p/vet role
    app.MapGet("/p/anyone", [Authorize("Anyone")] () => ""); // route GET /p/anyone public
    app.MapGet("/p/adult", [Authorize("Adult")] () => ""); // route GET /p/adult unknown
    app.MapGet("/p/live", [Authorize("Live")] () => ""); // route GET /p/live unknown
    app.MapGet("/p/lost", [Authorize("Lost")] () => ""); // route GET /p/lost unknown
    app.MapGet("/p/both", [Authorize, Authorize("Lost")] () => ""); // route GET /p/both authenticated
    app.MapGet("/p/inline", () => "").RequireAuthorization(policy => policy.RequireRole("vet")); // route GET /p/inline role
    app.MapGet("/p/data", () => "").RequireAuthorization(new AuthorizeAttribute { Roles = "vet" }); // route GET /p/data role
    app.MapGet("/", () => "Hello"); // route GET / public
    app.MapPost("/me", [Authorize] (ClaimsPrincipal user) => user.Identity.Name); // route POST /me authenticated
    app.MapMethods("/check", ["HEAD"], () => "").WithName("Check").RequireAuthorization("Staff"); // route HEAD /check role
    app.MapGet("/own", (HttpContext context) => context.User.Identity.IsAuthenticated ? Results.Ok() : Results.Unauthorized()); // route GET /own authenticated
    app.MapGroup("/api").MapPets().WithTags("Pets").RequireAuthorization();
    app.MapHub<Chat>("/chat");
    app.Run();
  Open/Policies.cs: |
    public static class Policies {
      public const string Member = "member";
      public static void Needs(this AuthorizationPolicyBuilder policy, string scope) => policy.RequireClaim("scope", scope);
    }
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
