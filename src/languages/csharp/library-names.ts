// Global and implicit usings leave no trace in a file, so rules know a library's type by its name alone.

/** The specifiers of the imports that the lowering makes up. */
export const SPECIFIER = {
  /** Its members are the libraries' names, whatever the project declares. */
  library: '%library',
  /** Its members may leave out the ending `Attribute`. */
  attribute: '%attribute',
  /** Before a class's name: the next part of that class. */
  part: '%part ',
  /** Before a class's name, among a file's wildcards: `using static`. */
  members: '%static ',
} as const;

function choiceOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|')})`;
}

const NAMESPACE_ROOTS = choiceOf(
  'System Microsoft Newtonsoft MySql MySqlConnector Npgsql Oracle MongoDB Mono Dapper',
);
const NAMESPACE_STEPS = choiceOf(`
  Ajax AspNetCore AspNet Authentication Authorization Binary Bson Builder Claims Client CodeAnalysis CodeDom Collections
  Common Compiler ComponentModel Components Compression Concurrent Configuration Cookies Core Cors Cryptography CSharp
  Data DataAccess DataAnnotations DependencyInjection Diagnostics DirectoryServices Drawing Driver Encodings Entity
  EntityFrameworkCore Extensions Filters Formatters Generic Globalization Hosting Html HtmlControls Http IdentityModel
  Identity IO Json Jwt Linq Logging Mail ManagedDataAccess Management Automation Messaging Mvc MySqlClient Net Odbc OleDb
  OracleClient Primitives Protocols RazorPages Reflection RegularExpressions Routing Runtime Schema Script Scripting
  Security Serialization Services SessionState SignalR Soap Sockets Specialized SqlClient SQLite Sqlite Tasks Text
  Threading Tokens UI Web WebControls WebUtilities X509Certificates Xaml Xml XPath Xsl`);

/** A namespace of the platform or of a common library, as code writes it before a type. */
export const LIBRARY_NAMESPACE = new RegExp(`^(?:global::)?${NAMESPACE_ROOTS}(?:\\.${NAMESPACE_STEPS})*$`);

/** The platform's everyday types, whose calls pass their arguments on. */
export const STANDARD_TYPE = new RegExp(
  `^${choiceOf(`
    Array ArraySegment BinaryReader BitConverter Buffer Char Convert Directory DirectoryInfo Encoding Enumerable
    Environment Exception File FileInfo HttpUtility I?(?:ReadOnly)?(?:List|Collection|Dictionary|Set) IEnumerable
    JArray JObject JToken JsonConvert JsonDocument JsonNode JsonSerializer KeyValuePair Lazy Math MemoryStream
    NameValueCollection Object Path Process Random Regex Server Stream StreamReader String StringBuilder StringContent
    StringReader StringWriter Task Timer Tuple Type Uri UriBuilder ValueTask WebUtility XAttribute XDocument XElement`)}$`,
);

/** Types of the web frameworks and of data access whose names a project may well use for its own. */
export const FRAMEWORK_TYPE = new RegExp(
  `^${choiceOf('Context Controller Hub Image Label Literal Page Request Response Results Session Table Url User')}$`,
);
