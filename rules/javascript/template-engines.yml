library: Template engines
packages: [ejs, pug, jade, handlebars, nunjucks, mustache, dot]

sinks:
  - weakness: template-injection
    call:
      - "{ejs,pug,jade}.{render,compile}"
      - "{handlebars,Handlebars,nunjucks}.compile"
      - nunjucks*.renderString
      - dot.template
    operand: 0
  - weakness: path-traversal
    call: "{ejs,pug}.renderFile"
    operand: 0
    shallow: true

models:
  # They escape the values that they are given.
  - call:
      - "{ejs,pug,mustache,nunjucks}*.{render,renderFile,renderString}"
      - "{ejs,pug,handlebars,Handlebars}.compile()"
      - "{handlebars,Handlebars}{,.Utils}.escapeExpression"
    sanitizes: [xss, nosql-operator]

examples:
  app.js: |
    import ejs from 'ejs';
    function handle(req, res) {
      const { a } = req.query;
      ejs.render(a); // ! template-injection
      res.send(ejs.render('<%= a %>', { a })); // ok
    }
