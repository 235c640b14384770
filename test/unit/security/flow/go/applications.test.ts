import { describe, it } from 'vitest';
import { expectGo, expectInHandler } from './go-file';

describe('Go as applications are written', () => {
  it('layers that are wired by constructors', () =>
    expectGo(
      `
      type Filter struct { Name, Sort string; Page int }
      type Repository interface { List(ctx context.Context, f Filter) ([]string, error) }
      type repository struct{ conn *gorm.DB }
      func (r *repository) List(ctx context.Context, f Filter) (names []string, err error) {
        q := r.conn.WithContext(ctx).Offset(f.Page)
        if f.Name != "" { q = q.Where("name = ?", f.Name) }
        q = q.Having(fmt.Sprintf("page = %v", f.Page))
        err = q.Order(f.Sort).Find(&names).Error // ! sql-injection
        return
      }
      type Service struct{ repo Repository }
      func (s *Service) Search(ctx context.Context, f Filter) ([]string, error) { return s.repo.List(ctx, f) }
      type Handler struct{ service *Service }
      func (h *Handler) List(c *gin.Context) {
        var f Filter
        if err := c.ShouldBindQuery(&f); err != nil {
          c.Writer.WriteString("bad request")
          return
        }
        names, _ := h.service.Search(c.Request.Context(), f)
        c.JSON(200, names)
      }
      `,
      ['github.com/gin-gonic/gin', 'gorm.io/gorm'],
    ));

  it('a handler that embeds its dependencies and validates in a method', () =>
    expectGo(`
      type deps struct{ *sql.DB }
      type form struct{ Sort, Name string }
      func (f *form) Validate() error {
        switch f.Sort {
        case "a", "b":
          return nil
        }
        return errors.New("bad sort")
      }
      func (d *deps) list(w http.ResponseWriter, r *http.Request) {
        f := form{Sort: r.FormValue("s"), Name: r.FormValue("n")}
        if err := f.Validate(); err != nil { return }
        d.Query("SELECT a FROM t ORDER BY " + f.Sort)
        d.Query(f.Name) // ! sql-injection
      }
      `));

  it('method values and function types', () =>
    expectInHandler(
      `
      dirty, clean := &box{in}, &box{"safe"}
      read, readClean := dirty.Take, clean.Take
      db.Query(read()) // ! sql-injection
      db.Query(readClean())
      var step transform = constantText
      db.Query(step(in))
      db.Query(transform(constantText)(in))
      `,
      `
      type box struct{ value string }
      type transform func(string) string
      func (b *box) Take() string { return b.value }
      func constantText(string) string { return "x" }
      `,
    ));

  it('defaults for values that are not allowed', () =>
    expectInHandler(
      `
      order := strings.ToUpper(in)
      if order != "ASC" && order != "DESC" { order = "ASC" }
      db.Query("SELECT a FROM t ORDER BY a " + order)
      name := r.FormValue("n")
      if name == "" { name = "x" }
      db.Query(name) // ! sql-injection
      column := r.FormValue("c")
      if !among(column, []string{"a", "b"}) { return }
      db.Query(column)
      `,
      `
      func among(s string, items []string) bool {
        for _, item := range items {
          if item == s { return true }
        }
        return false
      }
      `,
    ));

  it('slices that drop their first items', () =>
    expectInHandler(`
      items := []string{"safe", in, "also safe"}
      items = items[1:]
      db.Query(items[0]) // ! sql-injection
      db.Query(items[1])
      `));

  it('a pointer that is overwritten', () =>
    expectInHandler(`
      value := in
      pointer := &value
      db.Query(*pointer) // ! sql-injection
      fixed := "safe"
      other := &fixed
      *other = in
      db.Query(fixed) // ! sql-injection
      `));

  it('a context carries a value, and a query’s answer is not its argument', () =>
    expectInHandler(`
      var name string
      db.QueryRow("SELECT name FROM t WHERE id = ?", in).Scan(&name)
      os.Open(name)
      ctx := context.WithValue(r.Context(), "q", in)
      os.Open(ctx.Value("q").(string)) // ! path-traversal
      `));

  it('an escaped value in a builder, and a number in a page', () =>
    expectInHandler(`
      var page strings.Builder
      page.WriteString(html.EscapeString(in))
      n, _ := strconv.Atoi(in)
      fmt.Fprintf(&page, "%d", n)
      fmt.Fprint(w, page.String())
      fmt.Fprint(w, strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(in))
      fmt.Fprint(w, strings.NewReplacer("a", "b").Replace(in)) // ! xss
      `));

  it('a file name that is split from its folder', () =>
    expectInHandler(`
      dir, file := filepath.Split(in)
      os.Open(dir) // ! path-traversal
      os.Open(file)
      `));

  it('a package variable that one function fills and another reads', () =>
    expectInHandler(
      `
      remember(in)
      db.Query(last) // ! sql-injection
      `,
      `
      var last string
      func remember(s string) { last = s }
      `,
    ));
});
