library: ASP.NET controllers, Razor Pages and minimal APIs
packages: [Microsoft.AspNetCore.Mvc, System.Web.Mvc, System.Web.Http]

names:
  Results: "{,Typed}Results"
  Maps: "*.Map{Get,Post,Put,Patch,Delete,Methods}"
  Html: [Html, "*.Html", "{,I}HtmlHelper"]
  # A minimal API is given these from the container, without an attribute.
  Service:
    - "?*{Context,Db,Service,Services,Repository,Client,Manager,Factory,Provider,Logger,Mediator,Sender,Store,Connection,Handler,Queries,Environment,Accessor,Configuration}"
    - "?{I{Options*,Mapper,*Cache,Validator},Http{Request,Response}*,CancellationToken,IAntiforgery,ClaimsPrincipal,LinkGenerator}"

parameters:
  # The lowering leaves only a controller's actions public.
  - { base: "*Controller{,Base}", isPublic: true, stepWhen: ["{…}"] }
  - { base: "*PageModel", functionName: "/^On(Get|Post|Put|Patch|Delete)/", isPublic: true }
  - { annotation: "From{Query,Route,Body,Form,Header,Uri}" }
  - { annotation: "From{,Keyed}Services", isService: true }
  - { type: <Service>, isService: true }

sources:
  # The lowering gives a property that is bound a call of its attribute's name.
  - { call: "{BindProperty,BindProperties,From{Query,Form,Route,Header,Body}}", safeFor: <Text> }

constraints:
  - { annotation: RegularExpression, pattern: "0", matchesWhole: true }
  - { annotation: [Range, AllowedValues], makes: harmless }

models:
  - { call: <Maps>, callback: [input, input, input, input, input, input, input, input] }

sinks:
  - weakness: xss
    call: [Content, "<Results>.{Content,Text}", StringContent]
    when: [{ on: 1+|contentType, matches: "/html|svg/" }]
    operand: 0|content
  # Markup without a content type is written for MVC 5, as nobody would see it rendered elsewhere.
  - weakness: xss
    call: Content
    when: [{ on: 1|contentType, not: true }, { on: 0, matches: "/^\\s*<[a-z!]/i" }]
    operand: 0
    confidence: medium
    note: Without a content type, MVC 5 sends it as HTML. ASP.NET Core sends it as plain text.
  - { weakness: xss, assign: ContentResult.Content, when: [{ near: "/^text\\/html/" }] }
  - weakness: xss
    call:
      [
        <Html>.Raw,
        "{,Mvc}HtmlString",
        MvcHtmlString.Create,
        WriteLiteral,
        "*.{AppendHtml{,Line},SetHtmlContent}",
      ]
    operand: 0
    remedy: Let the view escape the value, as `@value` does. If it must be HTML, sanitize it first.
  - weakness: open-redirect
    call: ["Redirect{,Permanent}{,PreserveMethod}", RedirectResult, <Results>.Redirect]
    operand: 0|url
    shallow: true
  - weakness: path-traversal
    call: ["PhysicalFile{,Result}", FilePathResult, <Results>.PhysicalFile]
    operand: 0|physicalPath|path
    shallow: true
  - {
      weakness: path-traversal,
      call: [File, <Results>.File],
      when: [{ on: 0, written: "/path$|^file(name)?$/i" }],
      operand: 0,
      shallow: true,
    }
  - {
      weakness: path-traversal,
      call: [File, <Results>.File],
      when: [{ on: 0, named: ["*MapPath()", "Path.Combine()"] }],
      operand: 0,
      shallow: true,
    }
  - {
      weakness: stack-trace-exposure,
      call:
        &answers [
          "{Ok,BadRequest,StatusCode,Problem,Content,Json}",
          "<Results>.{Ok,BadRequest,Problem,Json,InternalServerError}",
        ],
      operand: 0+,
    }
  - { weakness: secret-in-response, call: *answers, operand: 0+ }

misuses:
  - rule: cors-credentials
    call: "*.SetIsOriginAllowed"
    when: [{ on: 0, acceptsAll: /^/ }, { near: /^AllowCredentials$/ }]
    remedy: Name the origins with `WithOrigins`.
  - rule: debug-mode
    call: "*.UseDeveloperExceptionPage"
    when: [{ near: "/^Is(Development|Production|Environment|Staging)$|^EnvironmentName$|debug/i", not: true }]
    remedy: Call it only if `app.Environment.IsDevelopment()`.
  - rule: csrf-disabled
    call: IgnoreAntiforgeryTokenAttribute
    note: As a filter, it holds for every page and action.

channels:
  - { name: temp-data, holder: [TempData, "*.TempData"] }

examples:
  Program.cs: |
    var app = WebApplication.CreateBuilder(args).Build();
    app.UseDeveloperExceptionPage(); // ! debug-mode
    app.MapGet("/a", (string name) => Results.Content($"<b>{name}</b>", "text/html")); // ! xss
    app.MapGet("/b", (int id, PetService pets) => Results.Content($"<b>{id}{pets.Title}</b>", "text/html")); // ok
    app.MapPost("/c", Pets.Go);
  Pets.cs: |
    record Trip(string To, int Days);
    static class Pets {
      public static IResult Go(Trip trip) {
        Results.Redirect("" + trip.Days); // ok
        return Results.Redirect(trip.To); // ! open-redirect
      }
    }
  Controllers/HomeController.cs: |
    public class HomeController : Controller {
      public IActionResult Go(string to) => Redirect(to); // ! open-redirect
      public IActionResult Back(string to) => Url.IsLocalUrl(to) ? Redirect(to) : LocalRedirect(to); // ok
      public ActionResult Hello(string name) => Content("<h1>Hello " + name + "</h1>"); // ! xss
      public ActionResult Echo(string name) => Content("Hello " + name); // ok
      public void Tag(string name) => new TagBuilder("p").InnerHtml.AppendHtmlLine(name); // ! xss
      [NonAction] public IActionResult Helper(string to) => Redirect(to); // ok
      public IActionResult Get(string name, [FromServices] Paths paths) {
        PhysicalFile(paths.Logo, "image/png"); // ok
        return PhysicalFile("/files/" + name, "image/png"); // ! path-traversal
      }
      public IActionResult Index(string name) {
        ViewBag.Greeting = name;
        ViewData["Title"] = "Home";
        return View(new Pet { Name = name, Kind = "cat" });
      }
    }
    public class Pet { public string Name { get; set; } public string Kind { get; set; } }
  Views/Home/Index.cshtml: |
    @model Pet
    @Html.Raw(Model.Name) // ! xss
    @Html.Raw(ViewBag.Greeting) // ! xss
    <p title="@Model.Name">@Model.Name @Html.Raw(Model.Kind) @Html.Raw(ViewData["Title"])</p> // ok
    @await Html.PartialAsync("_Name", Model.Name)
  Views/Shared/_Name.cshtml: |
    @Html.Raw(Model) // ! xss
  Pages/Find.cshtml.cs: |
    public class FindModel : PageModel {
      [BindProperty(SupportsGet = true)] public string Text { get; set; }
      public string Heading { get; set; }
      public void OnGet(string heading) { Heading = heading; }
      public IActionResult OnPost() => Redirect(Text); // ! open-redirect
    }
  Pages/Find.cshtml: |
    @page
    @model FindModel
    @Html.Raw(Model.Heading) // ! xss
    @Html.Raw(Model.Text) // ! xss
    @Html.Raw(Context.Request.Query["a"]) // ! xss
