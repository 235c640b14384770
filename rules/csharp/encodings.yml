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
  - call: ["*.Url{,Path}Encode", Uri.EscapeDataString, "UrlEncoder{,.Default}.Encode"]
    sanitizes: [xss, open-redirect, ssrf, header-injection, log-injection, path-traversal]
  - call: ["*.{Html,Url}Decode", Uri.UnescapeDataString, Regex.Unescape]
    decodes: true
  # Its default encoder writes `<`, `>` and quotes as escapes.
  - { call: ["JsonSerializer.Serialize", "Json.{Serialize,Encode}"], sanitizes: [xss] }
  - { call: JsonConvert.SerializeObject, when: [{ near: /^EscapeHtml$/ }], sanitizes: [xss] }

examples:
  Show.aspx.cs: |
    public partial class Show : Page {
      void Page_Load(object sender, EventArgs e) {
        var safe = Server.HtmlEncode(Request["a"]);
        Response.Write(safe + HttpUtility.UrlEncode(Request["b"]) + new HtmlSanitizer().Sanitize(Request["c"])); // ok
        Response.Write(HttpUtility.HtmlDecode(safe)); // ! xss
      }
    }
