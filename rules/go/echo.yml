library: Echo
packages: [github.com/labstack/echo]

names:
  # An import path has lost its `/v4`.
  Echo: github.com/labstack/echo.Context
  Request: <Echo>.Request()
  Response: <Echo>.Response(){,.Writer}
  CorsOptions: github.com/labstack/echo*/middleware.CORSConfig

sources:
  - call:
      - <Echo>.{Param,ParamValues,QueryParam,QueryParams,QueryString}
      - <Echo>.{FormValue,FormParams,FormFile,MultipartForm,Cookie,Cookies}
    safeFor: <Text>

sinks:
  - weakness: xss
    call: <Echo>.{HTML,HTMLBlob}
    operand: 1
  - weakness: xss
    call: <Echo>.{Blob,Stream}
    when: [{ on: 1, matches: /html|svg/i }]
    operand: 2
  # It sends plain text, unless a type was set before.
  - weakness: xss
    call: <Echo>.String
    when: [{ on: this, labelled: may-be-html }]
    operand: 1+
  - weakness: open-redirect
    call: <Echo>.Redirect
    operand: 1
  - weakness: path-traversal
    call: <Echo>.{File,Attachment,Inline}
    operand: 0
  - weakness: secret-in-response
    call: <Echo>.{String,JSON,JSONPretty,XML,HTML,Blob,Render}
    operand: 1+

misuses:
  - rule: insecure-cookie
    call: <Echo>.SetCookie
    when: [{ on: 0.Secure, off: true }, { on: 0.MaxAge, matches: <Negative>, not: true }]
  - rule: debug-mode
    assign: github.com/labstack/echo.{Echo,New()}.Debug
    is: true

models:
  - call: <Echo>.Bind
    writes: { into: 0 }
    sanitizes: all
  - call: github.com/labstack/echo.NewHTTPError
    neverNull: true

channels:
  - { name: context, call: <Echo>.Set, key: 0, sends: 1 }
  - { name: context, call: <Echo>.Get, key: 0, receives: result }

examples:
  handlers/main.go: |
    package main
    import (
      "os"
      "github.com/labstack/echo/v4"
    )
    type login struct{ Name string }
    func handle(c echo.Context) error {
      os.Open(c.QueryParam("a")) // ! path-traversal
      os.Open(c.Request().Header.Get("a")) // ! path-traversal
      os.Open(c.Path()) // ok
      body := new(login)
      if err := c.Bind(body); err != nil { return err }
      c.Attachment(body.Name, "report") // ! path-traversal
      c.Attachment("report.pdf", body.Name) // ok
      c.Redirect(302, c.FormValue("to")) // ! open-redirect
      c.String(200, body.Name)
      c.JSON(200, body)
      return c.HTML(200, "<b>"+c.Param("name")) // ! xss
    }
  main.go: |
    package main
    import (
      "os"
      "github.com/labstack/echo/v4"
    )
    func main() {
      e := echo.New()
      e.Debug = true // ! debug-mode
      e.Debug = os.Getenv("DEBUG") != "" // ok
    }
