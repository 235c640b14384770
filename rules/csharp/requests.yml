# ASP.NET Core and System.Web call most parts of a request and a response by the same names.
library: Requests and responses of ASP.NET
packages: [Microsoft.AspNetCore, System.Web, Microsoft.Azure.Functions, Microsoft.Azure.WebJobs]

names:
  # A controller or a page has its context's members by their bare names.
  Context:
    [
      "*ontext{,Base,.Current,()}",
      "*{Page,Controller,ControllerBase}",
      "{PageModel,UserControl,HttpApplication}",
      "?{ctx,http}",
    ]
  Request: [Request, "HttpRequest{,Base,Data}", <Context>.Request]
  Response: [Response, "HttpResponse{,Base}", <Context>.Response]
  Session: [Session, ISession, "HttpSessionState{,Base}", <Context>.Session]
  Text: [nosql-operator]
  NoPage: /^(?!.*(html|svg))\w+\//
  SessionCookie: /^(?!.*[cx]srf).*(sess|auth|token|jwt|login|remember)|^sid$/i
  ChecksExtension: /extension|EndsWith|ContentType|allowed|permitted/i

remedies:
  open-redirect: Use `LocalRedirect`, or test the address with `Url.IsLocalUrl` first.
  xss: Pass the value through `WebUtility.HtmlEncode`, or let a view write it. If it must be HTML, sanitize it first.
  insecure-cookie: Set `Secure = true`.
  script-readable-cookie: Set `HttpOnly = true`.

sources:
  - read: <Request>.{Query,QueryString,Form,Params,Headers,Cookies,Files,Body,BodyReader,InputStream,Unvalidated,UrlReferrer,UserAgent,UserLanguages,PathInfo}
    safeFor: <Text>
  - { read: <Request>.RawUrl, safeFor: [open-redirect, ssrf] }
  - { read: [<Request>.RouteValues, "{,*.}RouteData.Values"], oneStep: true, safeFor: <Text> }
  - { call: <Context>.GetRouteValue, oneStep: true, safeFor: <Text> }
  # A browser escapes what would be markup in these, and they start with the site's own address or a slash.
  - read: <Request>.{Path,Url.{Query,PathAndQuery,AbsolutePath}}
    safeFor: [xss, open-redirect, ssrf, header-injection, log-injection]
  # Only as a whole is ASP.NET Core's path escaped again.
  - { read: <Request>.Path.Value, safeFor: [open-redirect, ssrf, path-traversal] }
  - call:
      [
        "<Request>.Read{Form,FromJson,AsString}Async",
        "<Request>.Content.ReadAs{,String,Stream,ByteArray,FormData}Async",
        "<Request>.RequestUri.ParseQueryString",
        "<Request>.{GetQueryNameValuePairs,BinaryRead,Get{Buffered,Bufferless}InputStream}",
      ]

sinks:
  - weakness: xss
    call: ["<Response>.{Write,Output.Write,Output.WriteLine}", "HtmlTextWriter.Write{,Line}"]
    when: [&maybe-page { on: this.ContentType, matches: <NoPage>, not: true }]
    operand: 0+
  # Without a content type, a browser takes for a page only what starts as one.
  - {
      weakness: xss,
      call: <Response>.WriteAsync,
      when: [*maybe-page, { on: 0, matches: "/^\\s*[<…]/" }, { near: /^Serialize/, not: true }],
      operand: 0,
    }
  - {
      weakness: xss,
      call: <Response>.WriteAsync,
      when: [{ on: this.ContentType, matches: /html/ }],
      operand: 0,
    }
  - { weakness: open-redirect, call: "<Response>.Redirect{,Permanent}", operand: 0 }
  - {
      weakness: open-redirect,
      assign: ["<Response>.{Headers.Location,RedirectLocation}", AuthenticationProperties.RedirectUri],
    }
  - {
      weakness: open-redirect,
      call: "<Response>.{Headers.{Add,Append},AddHeader,AppendHeader}",
      when: [{ on: 0, matches: /^location$/i }],
      operand: 1,
    }
  - {
      weakness: path-traversal,
      call: ["<Response>.{WriteFile,TransmitFile,SendFileAsync}", "{Server,*.Server}.{Execute,Transfer}"],
      operand: 0,
    }
  - { weakness: stack-trace-exposure, call: &writes "<Response>.Write{,Async,AsJsonAsync}", operand: 0 }
  - { weakness: secret-in-response, call: *writes, operand: 0 }
  - {
      weakness: weak-randomness,
      call: [<Response>.Cookies.Append, HttpCookie],
      when: [{ on: 0, matches: <SessionCookie> }],
      operand: 1,
    }
  - weakness: unrestricted-upload
    call: ["*.SaveAs", File.Create, FileStream]
    when:
      [
        { near: /^FileName$/ },
        { near: "/^(SaveAs|CopyTo(Async)?)$/" },
        { near: <ChecksExtension>, not: true },
        { near: "/^(WebRootPath|MapPath)$|wwwroot/" },
      ]
    operand: 0
    shallow: true

misuses:
  - rule: insecure-cookie
    call: <Response>.Cookies.Append
    when: [&for-session { on: 0, matches: <SessionCookie> }, { on: 2.Secure, off: true }]
  - {
      rule: script-readable-cookie,
      call: <Response>.Cookies.Append,
      when: [*for-session, { on: 2.HttpOnly, off: true }],
    }
  - { rule: insecure-cookie, assign: "{HttpCookie,CookieOptions}.Secure", is: false }
  - { rule: insecure-cookie, assign: "*.{SecurePolicy,Secure}", is: CookieSecurePolicy.None }
  - {
      rule: script-readable-cookie,
      assign: "{HttpCookie,*.Cookie}.HttpOnly",
      is: false,
      when: [{ near: /csrf|xsrf|antiforgery/i, not: true }],
    }
  - {
      rule: script-readable-cookie,
      call: HttpCookie,
      when: [*for-session, { on: 1, matches: /./ }, { near: /^HttpOnly$/, not: true }],
    }

models:
  - { call: "*.IsLocalUrl", validates: { operand: 0, for: [open-redirect, xss] } }
  - { call: "*.IsUrlLocalToHost", validates: { operand: last, for: [open-redirect] } }
  - {
      call: ["{Url,*.Url,IUrlHelper}.{Action,Page,RouteUrl,Link}", "*.Get{Path,Uri}By{Action,Name,Page}"],
      sanitizes: all,
    }
  - { call: "{MapPath,*.MapPath}", carries: 0 }
  - { call: "{WebSocket,*.AcceptWebSocketAsync()}.ReceiveAsync", writes: { into: 0 } }

channels:
  - { name: session, holder: <Session> }
  - { name: session-text, call: <Session>.SetString, key: 0, sends: 1 }
  - { name: session-text, call: <Session>.GetString, key: 0, receives: result }
  - { name: request, holder: <Context>.Items }
  # Code that only hands its request on is read too.
  - { name: own-request, holder: Request }

examples:
  Handlers.cs: |
    public class Handlers {
      public async Task Echo(HttpContext context) {
        string name = context.Request.Query["name"];
        await context.Response.WriteAsync($"<b>{name}</b>"); // ! xss
        context.Response.Redirect(name); // ! open-redirect
        context.Response.Redirect("/find?name=" + context.Request.Query["other"]); // ok
        context.Response.Cookies.Append("session", "a"); // ! insecure-cookie script-readable-cookie
        context.Response.Cookies.Append("session", "a", new CookieOptions { Secure = true, HttpOnly = true }); // ok
        context.Session.SetString("name", name);
        if (context.Request.Headers.TryGetValue("X-Run", out var program)) Process.Start(program); // ! command-injection
      }
      public void Later(HttpContext context) => Process.Start(context.Session.GetString("name")); // ! command-injection
      public void Keep(HttpContext context) { context.Items["tenant"] = context.Request.Headers["X-Tenant"]; }
      public void Use(HttpContext context) => Process.Start((string)context.Items["tenant"]); // ! command-injection
      public async Task Missing(HttpContext context) {
        await context.Response.WriteAsync($"<p>{context.Request.Path}</p>"); // ok
        await context.Response.WriteAsync($"<p>{context.Request.Path.Value}</p>"); // ! xss
        await context.Response.WriteAsync($"<p>{context.GetRouteValue("name")}</p>"); // ! xss
        await context.ChallengeAsync(new AuthenticationProperties { RedirectUri = context.Request.Query["to"] }); // ! open-redirect
      }
      public void Route(Page page) => Process.Start((string)page.RouteData.Values["tool"]); // ! command-injection
      public void Raw(HttpRequest request) => XamlReader.Load(request.GetBufferlessInputStream()); // ! unsafe-deserialization
      public void Plain(HttpRequest request, HttpResponse response) {
        response.ContentType = "text/plain";
        response.Write(request["name"]); // ok
      }
    }
