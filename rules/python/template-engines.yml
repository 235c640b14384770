library: Jinja, MarkupSafe, Mako and Tornado's templates
packages: [jinja2, markupsafe, mako, tornado.template]

sinks:
  - weakness: template-injection
    call:
      - "{jinja2,mako.template,tornado.template}.Template"
      - "{jinja2.*,*jinja_env}.from_string"
    operand: 0|source|text|template_string
  # This tells a template not to escape the text.
  - weakness: xss
    call: "{markupsafe,flask,jinja2}.Markup"
    operand: 0

models:
  - call: jinja2.{Environment,Template}
    when: [{ on: autoescape, off: true, not: true }]
    type: escaping-templates
  - call:
      - "{markupsafe,flask,jinja2,markupsafe.Markup}.escape"
      - markupsafe.escape_silent
      - "{markupsafe,flask}.Markup().{format,join}"
      - escaping-templates{,.*}.render
    sanitizes: [xss]

examples:
  views.py: |
    import jinja2
    from markupsafe import Markup, escape
    from flask import request
    def handle():
        value = request.args['q']
        jinja2.Environment().from_string(value)  # ! template-injection
        jinja2.Template('{{ a }}').render(a=value)  # ok
        Markup(value)  # ! xss
        Markup(escape(value))  # ok
