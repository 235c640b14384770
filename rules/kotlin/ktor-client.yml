library: Ktor client
packages: [io.ktor.client]

names:
  KtorClient: "{io.ktor.client.HttpClient{,.config()},?httpClient}"
  ClientVerb: "{get,post,put,patch,delete,head,options,request,prepare{Get,Post,Put,Request},submitForm,submitFormWithBinaryData,webSocket}"

remedies:
  ssrf: Keep the host in a constant and add the input with `parameter`, or compare `Url(address).host` with a list of allowed hosts.

sinks:
  - weakness: ssrf
    call: <KtorClient>.<ClientVerb>
    operand: 0|urlString|url
    shallow: true
  - weakness: ssrf
    call: io.ktor.client.{request,*.callback(),request.HttpRequestBuilder}.url
    operand: 0|urlString
    shallow: true

models:
  # An answer is not made of its request.
  - call: <KtorClient>.<ClientVerb>
    sanitizes: all

examples:
  Proxy.kt: |
    import io.ktor.client.*
    import io.ktor.client.request.*
    import io.ktor.server.routing.*
    fun Route.proxy(client: HttpClient) = get("/a") {
      client.get(call.parameters["a"]!!) // ! ssrf
      val target = call.parameters["b"]!!
      client.post { url(target) } // ! ssrf
      val id = call.parameters["c"]!!
      client.get("https://example.org/items/$id") { parameter("id", id) } // ok
    }
