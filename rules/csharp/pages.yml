# src/languages/csharp/deployment/ says where each page is served.
library: ASP.NET pages

routing:
  mentions:
    [
      Page,
      PageModel,
      MapRazorPages,
      AddRazorPages,
      MapRazorComponents,
      MapBlazorHub,
      RootComponents,
      Conventions,
      IHttpHandler,
    ]
  container: aspnet
  kind: page
  publicLiftsAll: true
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
    - { name: dotnet.Pages, shared: true, root: true }
  controllers:
    - { on: dotnet.Pages, mappedAs: page }
    - { on: dotnet.Pages, mappedAs: component }
    - { on: dotnet.Pages, mappedAs: web-form }
  registrations:
    - {
        call: "*.Map{RazorPages,RazorComponents}*.RequireAuthorization",
        runsItself: true,
        ownRoutes: true,
        global: true,
      }
    - {
        call: "*.Conventions.{Authorize,AllowAnonymousTo}{Page,Folder}",
        paths: 0,
        syntax: prefix,
        runsItself: true,
        ownRoutes: true,
        global: true,
      }

examples:
  Core/Core.csproj: <Project Sdk="Microsoft.NET.Sdk.Web" />
  Core/Program.cs: |
    var builder = WebApplication.CreateBuilder(args);
    builder.Services.AddRazorPages(options => options.Conventions.AuthorizeFolder("/Admin"));
  Core/Pages/Admin/Index.cshtml: |
    @page // route GET /Admin authenticated
  Core/Pages/Pet.cshtml: |
    @page "{id}"
    @model PetModel
  Core/Pages/Pet.cshtml.cs: |
    public class PetModel : PageModel {
      public void OnGet(int id) {} // route GET /Pet/{id} public
      public async Task<IActionResult> OnPostFeedAsync(int id) => Page(); // route POST /Pet/{id}?handler=Feed public
    }
  Core/Components/Cart.razor: |
    @page "/cart" // route GET /cart authenticated
    @attribute [Authorize]
  Forms/Web.config: |
    <configuration>
      <system.web><authorization><deny users="?" /></authorization></system.web>
      <location path="login.aspx"><system.web><authorization><allow users="*" /></authorization></system.web></location>
    </configuration>
  Forms/Login.aspx: |
    <%@ Page Language="C#" %> // route ANY /Login.aspx public
  Forms/Cart.aspx: |
    <%@ Page Language="C#" Inherits="Shop.Cart" %> // route ANY /Cart.aspx authenticated
  Forms/Cart.aspx.cs: |
    namespace Shop;
    public partial class Cart : Page {
      [WebMethod] public static void Empty() {} // route POST /Cart.aspx/Empty authenticated
    }
  Forms/Admin/Web.config: |
    <configuration><system.web><authorization><allow roles="Admin" /><deny users="*" /></authorization></system.web></configuration>
  Forms/Admin/Export.ashx: |
    <%@ WebHandler Language="C#" Class="Export" %>
    public class Export : IHttpHandler { public void ProcessRequest(HttpContext context) {} } // route ANY /Admin/Export.ashx role
