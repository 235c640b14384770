// NuGet ignores the letter case of a name. OSV does not, and deps.dev knows only the lower case.

/** How publishers write the parts of names that are more than one capitalised word. */
const PARTS = `
  AspNet AspNetCore AWSSDK AutoMapper AzureAD BouncyCastle CefSharp ChakraCore CoreWCF DataProtection DirectoryServices
  DotNet DotNetNuke DotNetZip EntityFramework EntityFrameworkCore HtmlSanitizer IdentityModel IdentityServer
  IdentityServer4 ImageSharp IO IPAddress jQuery JsonWebTokens JwtBearer LiteDB MailKit MessagePack MimeKit MongoDB
  MySql MySqlConnector NET NETCore NHibernate NLog NuGet OData OpenIdConnect OpenTelemetry OPCFoundation OrchardCore
  RavenDB RegularExpressions RestSharp ServiceModel ServiceStack SharpCompress SharpZipLib SignalR SixLabors SkiaSharp
  SqlClient SQLite SqlServer SSH StackExchangeRedis SwaggerUI TinyMCE UI UmbracoCms WebApi WebSockets WinHttpHandler
  X509Certificates YamlDotNet`;
const BY_LOWER_CASE = new Map(PARTS.match(/\S+/g)?.map((part) => [part.toLowerCase(), part]));
/** These are published in lower case. */
const PLAIN = /^(?:log4net|bootstrap|elmah|protobuf-net|xunit)\b/i;

/** The name as it is written, and as its publisher is likely to write it. */
export function nugetSpellings(name: string): string[] {
  const usual = name.replace(/[^.]+/g, (part) => {
    const lower = part.toLowerCase();
    const isMixed = /^[A-Z]/.test(part) && /[a-z]/.test(part);
    return BY_LOWER_CASE.get(lower) ?? (isMixed ? part : lower.charAt(0).toUpperCase() + lower.slice(1));
  });
  return [...new Set([name, PLAIN.test(name) ? name.toLowerCase() : usual])];
}
