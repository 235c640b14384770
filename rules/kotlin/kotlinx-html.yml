# It escapes all text but that in `unsafe { }`.
library: kotlinx.html
packages: [kotlinx.html]

names:
  Tag: "{html,body,div,span,p,ul,table}"

remedies:
  xss: Add the value outside `unsafe`, where it is escaped.

sinks:
  - weakness: xss
    call: kotlinx.html.Unsafe.{unaryPlus,raw}
    operand: 0

models:
  - call: "*.unsafe"
    callback: [kotlinx.html.Unsafe]
  - call: [kotlinx.html.stream.createHTML*.<Tag>, "*.appendHTML*.<Tag>"]
    sanitizes: [xss]

examples:
  Page.kt: |
    import io.ktor.server.routing.*
    import kotlinx.html.*
    fun Route.page() = get("/a") {
      val name = call.parameters["name"]!!
      call.respondHtml {
        body {
          h1 { +name } // ok
          div { unsafe { +"<b>$name</b>" } } // ! xss
          script { unsafe { raw(name) } } // ! xss
          listOf(name).forEach { li { unsafe { +it } } } // ! xss
          unsafe { +"<hr>" } // ok
        }
      }
    }
