library: EJS templates

sinks:
  # This is how `<%- … %>` is read.
  - weakness: xss
    call: Ω
    operand: 0

models:
  # The other template escapes its own output, or is reported itself.
  - call: include
    sanitizes: [xss]

channels:
  - { name: view, call: [<Response>.render, <KoaContext>.render, include], key: 0, sends: 1 }
  - { name: view, folder: views, extension: .ejs, all: locals, inherits: [locals] }

examples:
  app.js: |
    exports.search = (req, res) => res.render('search', { term: req.query.q, title: 'Search' });
  views/search.ejs: |
    <p><%- term %></p> // ! xss
    <p><%= term %> <%- title %></p> // ok
