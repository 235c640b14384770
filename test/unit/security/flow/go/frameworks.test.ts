import { describe, it } from 'vitest';
import { expectGo, expectInHandler } from './go-file';

describe('Go web frameworks', () => {
  it('net/http requests', () =>
    expectInHandler(`
      os.Open(r.URL.Query().Get("a")) // ! path-traversal
      os.Open(r.URL.Query()["a"][0]) // ! path-traversal
      os.Open(r.PostFormValue("a")) // ! path-traversal
      os.Open(r.Form.Get("a")) // ! path-traversal
      os.Open(r.PathValue("a")) // ! path-traversal
      os.Open(r.Header.Get("a")) // ! path-traversal
      cookie, _ := r.Cookie("a")
      os.Open(cookie.Value) // ! path-traversal
      _, header, _ := r.FormFile("a")
      fmt.Fprint(w, header.Filename) // ! xss
      scanner := bufio.NewScanner(r.Body)
      os.Open(scanner.Text()) // ! path-traversal
      os.Open(r.Method + r.RemoteAddr)
      os.Open(r.Context().Value("user").(string))
      `));

  it('router parameters', () =>
    expectInHandler(
      `
      os.Open(mux.Vars(r)["name"]) // ! path-traversal
      os.Open(chi.URLParam(r, "name")) // ! path-traversal
      os.Open(mux.CurrentRoute(r).GetName())
      `,
      '',
      ['github.com/gorilla/mux', 'github.com/go-chi/chi/v5'],
    ));

  it('net/http responses', () =>
    expectInHandler(`
      w.Write([]byte(in)) // ! xss
      fmt.Fprintf(w, "<b>%s</b>", in) // ! xss
      io.WriteString(w, in) // ! xss
      fmt.Fprint(os.Stdout, in)
      http.Error(w, in, 400)
      json.NewEncoder(w).Encode(in)
      data, _ := json.Marshal(in)
      w.Write(data)
      http.ServeFile(w, r, in) // ! path-traversal
      http.Redirect(w, r, in, 302) // ! open-redirect
      w.Header().Set("Location", in) // ! open-redirect
      w.Header().Set("X-Echo", in)
      http.Redirect(w, r, "/search?q="+in, 302)
      http.Redirect(w, r, "https://"+r.Host+r.URL.RequestURI(), 301)
      `));

  it('content types', () =>
    expectGo(`
      func text(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/plain")
        fmt.Fprint(w, r.FormValue("q"))
        w.Write([]byte(r.FormValue("q")))
      }
      func page(w http.ResponseWriter, r *http.Request) {
        w.Header().Set("Content-Type", "text/html; charset=utf-8")
        send(w, r.FormValue("q"))
      }
      func send(out io.Writer, s string) { fmt.Fprint(out, s) } // ! xss
      `));

  it('html/template escapes unless told not to', () =>
    expectInHandler(`
      page := template.Must(template.New("p").Parse("<b>{{.}}</b>"))
      page.Execute(w, in)
      page.Execute(w, template.HTML(in)) // ! xss
      page.Execute(w, template.HTML(template.HTMLEscapeString(in)))
      template.New("p").Parse(in) // ! template-injection
      `));

  it('text/template does not escape', () =>
    expectInHandler(
      `
      page := template.Must(template.New("p").Parse("<b>{{.}}</b>"))
      page.Execute(w, map[string]string{"Name": in}) // ! xss
      page.Execute(w, "safe")
      page.Execute(os.Stdout, in)
      `,
      '',
      ['text/template'],
    ));

  it('Gin', () =>
    expectGo(
      `
      type login struct { Name string; Age int }
      func handle(c *gin.Context) {
        os.Open(c.Query("a")) // ! path-traversal
        os.Open(c.DefaultPostForm("a", "b")) // ! path-traversal
        os.Open(c.Request.URL.Query().Get("a")) // ! path-traversal
        os.Open(c.GetString("user") + c.FullPath())
        var body login
        if err := c.ShouldBindJSON(&body); err != nil { return }
        c.File(body.Name) // ! path-traversal
        c.File(fmt.Sprint(body.Age))
        c.Redirect(302, c.Param("to")) // ! open-redirect
        c.JSON(200, gin.H{"name": body.Name})
        c.HTML(200, "page.html", gin.H{"name": body.Name})
        c.String(200, body.Name)
        c.Data(200, "text/plain", []byte(body.Name))
        c.Data(200, "text/html", []byte(body.Name)) // ! xss
        c.Writer.WriteString(body.Name) // ! xss
        c.Header("Content-Type", "text/html")
        c.String(200, "<b>%s</b>", body.Name) // ! xss
        file, _ := c.FormFile("f")
        c.SaveUploadedFile(file, "/srv/"+c.PostForm("name")) // ! path-traversal
        c.SaveUploadedFile(file, "/srv/upload")
      }
      `,
      ['github.com/gin-gonic/gin'],
    ));

  it('Echo', () =>
    expectGo(
      `
      type login struct{ Name string }
      func handle(c echo.Context) error {
        os.Open(c.QueryParam("a")) // ! path-traversal
        os.Open(c.Request().Header.Get("a")) // ! path-traversal
        os.Open(c.Path())
        body := new(login)
        if err := c.Bind(body); err != nil { return err }
        c.Attachment(body.Name, "report") // ! path-traversal
        c.Attachment("report.pdf", body.Name)
        c.Redirect(302, c.FormValue("to")) // ! open-redirect
        c.String(200, body.Name)
        c.JSON(200, body)
        return c.HTML(200, "<b>"+c.Param("name")) // ! xss
      }
      `,
      ['github.com/labstack/echo/v4'],
    ));

  it('sessions', () =>
    expectInHandler(
      `
      session, _ := store.Get(r, "s")
      session.Values["user"] = in // ! trust-boundary
      session.Values["role"] = "guest"
      `,
      `
      var store = sessions.NewCookieStore(nil)
      `,
      ['github.com/gorilla/sessions'],
    ));
});
