library: ASP.NET controllers

routing:
  mentions:
    [
      Controller,
      ControllerBase,
      ApiController,
      IActionResult,
      ActionResult,
      IHttpActionResult,
      HttpGet,
      HttpPost,
      Route,
      Filters,
      GlobalFilterCollection,
      MapControllers,
      MapControllerRoute,
    ]
  container: aspnet
  publicLiftsAll: true
  middleware: { parameters: [ActionExecutingContext, next], method: OnActionExecutionAsync }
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
    - { name: dotnet.Controllers, shared: true, root: true }
  actions:
    # Web API 2, whose actions are told apart by their verbs.
    - on: dotnet.Controllers
      named: /Controller$/
      base: ApiController
      mappedAs: web-api
      verbInName: true
      prefixes: [Route, RoutePrefix]
      paths: Route
      verbs: &verbs "Http{Get,Post,Put,Patch,Delete,Head,Options}"
      verbLists: AcceptVerbs
      path: 0|template
      tokens: &tokens
        - { name: controller, of: class, without: /Controller$/ }
        - { name: action, annotation: ActionName, of: method, without: /Async$/ }
        - { name: area, annotation: "{,Route}Area" }
    - on: dotnet.Controllers
      named: /./
      base: "*Controller{,Base}"
      annotation: "{,Api}Controller"
      mappedAs: mvc
      prefixes: [Route, RoutePrefix]
      paths: Route
      verbs: *verbs
      verbLists: AcceptVerbs
      path: 0|template
      tokens: *tokens
  registrations:
    - call: "{GlobalFilterCollection,*.Filters}.Add"
      when: [{ on: 0, named: "*Auth*" }]
      runs: 0
      ownRoutes: true
      global: true
    - {
        call: "*.Map{Controllers,ControllerRoute,DefaultControllerRoute}().RequireAuthorization",
        runsItself: true,
        ownRoutes: true,
        global: true,
      }

examples:
  Core/Core.csproj: <Project Sdk="Microsoft.NET.Sdk.Web" />
  Core/Program.cs: |
    services.AddAuthorization(options => options.AddPolicy("Staff", policy => policy.RequireRole("staff")));
    var app = WebApplication.Create();
    app.MapControllerRoute("areas", "{area:exists}/{controller=Home}/{action=Index}");
    app.MapControllerRoute(name: "default", pattern: "{controller=Home}/{action=Index}/{id?}");
  Core/Controllers.cs: |
    [ApiController, Route("api/[controller]"), Authorize]
    public abstract class BaseController : ControllerBase {}
    public class PetsController : BaseController {
      const string One = "{id}";
      [HttpGet, AllowAnonymous] public object All() => null; // route GET /api/Pets public
      [HttpPut(One), HttpPatch("[action]")] public void SaveAsync(int id) {} // route PUT /api/Pets/{id} authenticated, PATCH /api/Pets/Save authenticated
      [HttpDelete, Route("~/purge"), Staff(Roles = "Admin")] public void Purge() {} // route DELETE /purge role
      [NonAction] public void Helper() {}
      void Own() {}
    }
    public class StaffAttribute : AuthorizeAttribute {}
    public class HomeController : Controller {
      public IActionResult Index() => View(); // route ANY /Home/Index/{id?} public
      [HttpPost, ActionName("Send"), ValidateAntiForgeryToken] public IActionResult Post() => View(); // route POST /Home/Send/{id?} public
    }
    [Area("Admin"), Authorize(Policy = "Staff")]
    public class UsersController : Controller {
      [HttpGet] public IActionResult List() => View(); // route GET /Admin/Users/List role
    }
  Old/Web.config: <configuration />
  Old/App_Start/Config.cs: |
    public class Config {
      public static void Register(GlobalFilterCollection filters, RouteCollection routes, HttpConfiguration config) {
        filters.Add(new AuthorizeAttribute());
        routes.MapRoute("Default", "{controller}/{action}/{id}", new { controller = "Home", id = UrlParameter.Optional });
        config.Routes.MapHttpRoute(name: "Api", routeTemplate: "api/{controller}");
      }
    }
  Old/Controllers/Shop.cs: |
    public class ShopController : Controller {
      public ActionResult Cart() => View(); // route ANY /Shop/Cart/{id?} authenticated
    }
    [RoutePrefix("toys")]
    public class ToysController : ApiController {
      public string GetAll() => ""; // route GET /api/Toys authenticated
      [Route("{id}"), AllowAnonymous] public void Delete(int id) {} // route DELETE /toys/{id} public
    }
