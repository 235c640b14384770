library: HTTP clients
packages: [System.Net, RestSharp, Flurl]

names:
  Client: ["{HttpClient,WebClient}", "*.CreateClient()", "?{,_}httpClient"]
  AcceptsAny: "*.{ServerCertificate{,Custom},RemoteCertificate}ValidationCallback"

remedies:
  tls-unverified: Leave the callback out. For a private authority, build the chain with `CustomTrustStore`.

sinks:
  - weakness: ssrf
    call:
      - <Client>.{Get,GetString,GetStream,GetByteArray,GetFromJson,Post,PostAsJson,Put,PutAsJson,Patch,Delete}Async
      - WebClient.{{Download,Upload}{String,Data,File},UploadValues,OpenRead,OpenWrite}{,Async,TaskAsync}
      - "{,Http}WebRequest.Create{,Http}"
      - "{RestClient,RestClientOptions,TcpClient,SmtpClient}"
    operand: 0|requestUri
    shallow: true
  - { weakness: ssrf, call: HttpRequestMessage, operand: 1, shallow: true }
  - { weakness: ssrf, assign: ["HttpRequestMessage.RequestUri", "<Client>.BaseAddress"] }

misuses:
  - { rule: tls-unverified, assign: <AcceptsAny>, when: [{ on: 0, acceptsAll: /^/ }] }
  - {
      rule: tls-unverified,
      assign: <AcceptsAny>,
      when: [{ on: 0, named: "*.DangerousAcceptAnyServerCertificateValidator" }],
    }

models:
  - { call: Uri, when: [{ on: 1, not: true }], wraps: 0 }
  - { call: QueryHelpers.AddQueryString, wraps: 0 }
  # An answer holds nothing of the request.
  - call:
      [
        "<Client>.{Get,GetString,GetStream,GetByteArray,GetFromJson,Post,PostAsJson,Put,PutAsJson,Patch,Delete,Send}Async",
      ]
    sanitizes: all

examples:
  FetchController.cs: |
    public class FetchController(IHttpClientFactory factory, HttpClient http) : ControllerBase {
      public async Task Get(string url, string id, string other) {
        await factory.CreateClient().GetStringAsync(url); // ! ssrf
        await http.GetAsync(new Uri($"https://example.com/pets/{id}")); // ok
        await http.SendAsync(new HttpRequestMessage(HttpMethod.Get, other)); // ! ssrf
      }
      void Trust(HttpClientHandler handler) {
        handler.ServerCertificateCustomValidationCallback = (_, _, _, _) => true; // ! tls-unverified
        ServicePointManager.ServerCertificateValidationCallback += delegate { return true; }; // ! tls-unverified
        handler.ServerCertificateCustomValidationCallback = (_, _, _, errors) => errors == SslPolicyErrors.None; // ok
      }
    }
