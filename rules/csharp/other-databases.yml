library: MongoDB, Cosmos DB and directories
packages: [MongoDB, Microsoft.Azure.Cosmos, System.DirectoryServices, Novell.Directory.Ldap]

remedies:
  nosql-injection: Build the filter with `Builders.Filter`, or bind the value with `WithParameter`.
  ldap-injection: Escape `\`, `*`, `(`, `)` and NUL in the value, or allow only letters and digits.

sinks:
  - {
      weakness: nosql-injection,
      call: [BsonDocument.Parse, BsonJavaScript, JsonFilterDefinition, QueryDefinition],
      operand: 0,
      shallow: true,
    }
  - {
      weakness: nosql-injection,
      call: "IMongoCollection.{Find,FindAsync,DeleteMany,DeleteOne}",
      when: [{ on: 0, matches: '/^\s*\{/' }],
      operand: 0,
    }
  - { weakness: ldap-injection, assign: "{DirectorySearcher,SearchRequest}.Filter" }
  - { weakness: ldap-injection, call: DirectorySearcher, operand: last, shallow: true }
  - { weakness: ldap-injection, call: SearchRequest, when: [{ on: 1, matches: /=/ }], operand: 1 }
  - { weakness: ldap-injection, call: DirectoryEntry, operand: 0, shallow: true }
  - { weakness: ldap-injection, call: "LdapConnection.Search{,Async}", operand: 2 }

models:
  - { call: "*.Ldap{Filter,DistinguishedName}Encode", sanitizes: [ldap-injection] }
  - { call: DirectoryEntry, carries: 0 }

examples:
  PeopleController.cs: |
    public class PeopleController : Controller {
      public void Find(string name) {
        BsonDocument.Parse("{ name: '" + name + "' }"); // ! nosql-injection
        var searcher = new DirectorySearcher { Filter = $"(cn={name})" }; // ! ldap-injection
        searcher.Filter = $"(cn={Encoder.LdapFilterEncode(name)})"; // ok
      }
    }
