library: Encoders and sanitizers
packages: [Ganss.Xss, Ganss.XSS, Microsoft.Security.Application]

models:
  - call:
      - "*.{Html,HtmlAttribute,JavaScriptString,JavaScript,Xml,XmlAttribute,Css}Encode"
      - "{HtmlEncoder,JavaScriptEncoder}{,.Default}.Encode"
      - "{Html,*.Html}.{Encode,AttributeEncode}"
      - SecurityElement.Escape
      - "{HtmlSanitizer,IHtmlSanitizer,*anitizer}.Sanitize{,Document}"
      - "*.GetSafeHtml{,Fragment}"
    sanitizes: [xss]
  # `UrlPathEncode` is left out: it escapes only spaces and what is not printable ASCII.
  - call: ["*.UrlEncode", Uri.EscapeDataString, "UrlEncoder{,.Default}.Encode"]
    sanitizes: [xss, open-redirect, ssrf, header-injection, log-injection, path-traversal]
  - call:
      [
        "*.{Html,Url}Decode",
        Uri.UnescapeDataString,
        Regex.Unescape,
        "*.ParseQueryString",
        "QueryHelpers.Parse{,Nullable}Query",
      ]
    decodes: true
  # Its default encoder writes `<`, `>` and quotes as escapes.
  - {
      call: JsonSerializer.Serialize,
      when: [{ near: /UnsafeRelaxedJsonEscaping$/, not: true }],
      sanitizes: [xss],
    }
  - { call: "Json.{Serialize,Encode}", sanitizes: [xss] }
  - { call: JsonConvert.SerializeObject, when: [{ near: /^EscapeHtml$/ }], sanitizes: [xss] }

examples:
  Show.aspx.cs: |
    public partial class Show : Page {
      void Page_Load(object sender, EventArgs e) {
        var safe = Server.HtmlEncode(Request["a"]);
        Response.Write(safe + HttpUtility.UrlEncode(Request["b"]) + new HtmlSanitizer().Sanitize(Request["c"])); // ok
        Response.Write(HttpUtility.HtmlDecode(safe)); // ! xss
        Response.Write(HttpUtility.UrlPathEncode(Request["d"])); // ! xss
        Response.Write(Request.Url.Query + JsonSerializer.Serialize(Request["e"])); // ok
        Response.Write(HttpUtility.ParseQueryString(Request.Url.Query)["f"]); // ! xss
      }
      void Relaxed() {
        var options = new JsonSerializerOptions { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping };
        Response.Write(JsonSerializer.Serialize(Request["g"], options)); // ! xss
      }
    }
