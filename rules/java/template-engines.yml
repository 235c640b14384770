library: Template engines
packages: [freemarker, org.apache.velocity, org.thymeleaf, io.pebbletemplates, com.hubspot.jinjava, com.github.jknack.handlebars]

sinks:
  - weakness: template-injection
    call: [freemarker.template.Template, freemarker.cache.StringTemplateLoader.putTemplate]
    operand: 1
  - weakness: template-injection
    call: org.apache.velocity.app.Velocity{,Engine}.evaluate
    operand: 3
  - weakness: template-injection
    call:
      - org.thymeleaf.*TemplateEngine.process
      - '*.PebbleEngine*.getLiteralTemplate'
      - com.hubspot.jinjava.Jinjava.render
      - com.github.jknack.handlebars.Handlebars.compileInline
    operand: 0

behaviours:
  # Its templates escape what they are given.
  - call: org.thymeleaf.*TemplateEngine.process
    sanitizes: [xss]
