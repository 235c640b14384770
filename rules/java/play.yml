library: Play
packages: [play.mvc, play.data, play.libs, play.twirl]

sources:
  - call:
      - play.mvc.Http.Request{,Header}.{body,queryString,getQueryString,header,getHeaders,headers,cookie,getCookie}
      - play.data.*.bindFromRequest

parameters:
  # The routes file fills these from the address.
  - { base: play.mvc.Controller, isPublic: true, type: "?{String,Optional,List}" }

sinks:
  - weakness: xss
    call: play.twirl.api.{Html,Html.apply,HtmlFormat.raw}
    operand: 0
  - weakness: xss
    call: "{play.mvc.*,ok()}.as"
    when: [{ on: 0, matches: /html/ }]
    operand: this
  - weakness: open-redirect
    call: play.mvc.{Results,Controller}.{redirect,seeOther,found,temporaryRedirect}
    operand: 0
    textOnly: true
  - weakness: ssrf
    call: play.libs.ws.WSClient.url
    operand: 0

routing:
  unreadGuards: [With, EssentialFilter, HttpFilters, ActionCreator, be.objectify.deadbolt]
  parameters:
    - { type: "*Request", gives: nothing }
    - { gives: query }
  routers:
    - { name: play.Router, shared: true, root: true }
  controllers:
    - { on: play.Router, mappedAs: play }

guards:
  - { call: play.mvc.Security.Authenticated, grants: authenticated }

examples:
  Pages.java: |
    import play.mvc.*;
    public class Pages extends Controller {
      java.sql.Statement db;
      public Result show(String name, Http.Request request) throws Exception {
        db.execute(request.body().asText()); // ! sql-injection
        return ok("<b>" + name).as("text/html"); // ! xss
      }
      private void count(String table) throws Exception { db.execute(table); } // ok
    }
  conf/routes: |
    # Notes
    GET   /notes/:id   controllers.Notes.show(id: Long)
  app/controllers/Notes.java: |
    package controllers;
    public class Notes extends play.mvc.Controller {
      @play.mvc.Security.Authenticated
      public Object show(Long id) { return null; } // route GET /notes/:id authenticated
    }
