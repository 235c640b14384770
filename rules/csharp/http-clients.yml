library: HTTP clients
packages: [System.Net, RestSharp, Flurl]

names:
  Client: ["{HttpClient,WebClient}", "*.CreateClient()", "?{,_}httpClient"]
  Asks: "{Get{,String,Stream,ByteArray},{Get,Delete}FromJson,{Post,Put,Patch}{,AsJson},Delete}Async"
  Transfers: "WebClient.{{Download,Upload}{String,Data,File},UploadValues,OpenRead,OpenWrite}{,Async,TaskAsync}"
  AcceptsAny: "*.{ServerCertificate{,Custom},RemoteCertificate}ValidationCallback"

remedies:
  tls-unverified: Leave the callback out. For a private authority, build the chain with `CustomTrustStore`.

sinks:
  - weakness: ssrf
    call:
      - <Client>.<Asks>
      - <Transfers>
      - "{,Http}WebRequest.Create{,Http}"
      - "{RestClient,RestClientOptions,TcpClient,SmtpClient}"
    operand: 0|requestUri|address
    shallow: true
  - { weakness: ssrf, call: HttpRequestMessage, operand: 1|requestUri, shallow: true }
  - { weakness: ssrf, assign: ["HttpRequestMessage.RequestUri", "<Client>.BaseAddress"] }

misuses:
  - { rule: tls-unverified, assign: <AcceptsAny>, when: [{ on: 0, acceptsAll: /^/ }] }
  - {
      rule: tls-unverified,
      assign: <AcceptsAny>,
      when: [{ on: 0, named: "*.DangerousAcceptAnyServerCertificateValidator" }],
    }
  - {
      rule: tls-unverified,
      call: SslStream,
      when: [{ on: 2|userCertificateValidationCallback, acceptsAll: /^/ }],
    }

models:
  - { call: Uri, when: [{ on: 1, not: true }], wraps: 0 }
  - { call: QueryHelpers.AddQueryString, wraps: 0 }
  # An answer holds nothing of the request.
  - call: ["<Client>.{<Asks>,Send{,Async}}", <Transfers>]
    sanitizes: all

examples:
  FetchController.cs: |
    public class FetchController(IHttpClientFactory factory, HttpClient http) : ControllerBase {
      public async Task Get(string url, string id, string other) {
        await factory.CreateClient().GetStringAsync(url); // ! ssrf
        await http.GetAsync(new Uri($"https://example.com/pets/{id}")); // ok
        await http.SendAsync(new HttpRequestMessage(HttpMethod.Get, other)); // ! ssrf
      }
      public async Task Change(string url, string id) {
        await http.PatchAsJsonAsync(url, 1); // ! ssrf
        Process.Start(new WebClient().DownloadString("https://example.com/tools/" + id)); // ok
      }
      void Trust(HttpClientHandler handler, Stream inner) {
        new SslStream(inner, false, (_, _, _, _) => true); // ! tls-unverified
        handler.ServerCertificateCustomValidationCallback = (_, _, _, _) => true; // ! tls-unverified
        ServicePointManager.ServerCertificateValidationCallback += delegate { return true; }; // ! tls-unverified
        handler.ServerCertificateCustomValidationCallback = (_, _, _, errors) => errors == SslPolicyErrors.None; // ok
      }
    }
