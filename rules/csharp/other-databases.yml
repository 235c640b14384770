library: MongoDB, Cosmos DB and directories
packages: [MongoDB, Microsoft.Azure.Cosmos, System.DirectoryServices, Novell.Directory.Ldap]

remedies:
  nosql-injection: Build the filter with `Builders.Filter`, or bind the value with `WithParameter`.
  ldap-injection: Escape `\`, `*`, `(`, `)` and NUL in the value, or allow only letters and digits.

sinks:
  - {
      weakness: nosql-injection,
      call:
        [
          BsonDocument.Parse,
          BsonJavaScript,
          JsonFilterDefinition,
          QueryDefinition,
          "*.GetItemQuery{,Stream}Iterator",
        ],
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
  # The filter comes first, or after the root. The properties to load may follow it.
  - { weakness: ldap-injection, call: DirectorySearcher, operand: 0|1|filter, shallow: true }
  - { weakness: ldap-injection, call: SearchRequest, when: [{ on: 1, matches: /=/ }], operand: 1 }
  - { weakness: ldap-injection, call: DirectoryEntry, operand: 0, shallow: true }
  - { weakness: ldap-injection, call: "LdapConnection.Search{,Async}", operand: 2 }

models:
  - { call: "*.Ldap{Filter,DistinguishedName}Encode", sanitizes: [ldap-injection] }
  - { call: DirectoryEntry, carries: 0 }
  - { call: [QueryDefinition, "QueryDefinition*.WithParameter"], sanitizes: all }

examples:
  PeopleController.cs: |
    public class PeopleController : Controller {
      public void Find(string name) {
        BsonDocument.Parse("{ name: '" + name + "' }"); // ! nosql-injection
        var searcher = new DirectorySearcher { Filter = $"(cn={name})" }; // ! ldap-injection
        searcher.Filter = $"(cn={Encoder.LdapFilterEncode(name)})"; // ok
        new DirectorySearcher(new DirectoryEntry(), $"(cn={name})", new[] { "mail" }); // ! ldap-injection
      }
      public void Query(Container people, string name) {
        people.GetItemQueryIterator<Person>($"select * from p where p.name = '{name}'"); // ! nosql-injection
        people.GetItemQueryIterator<Person>(new QueryDefinition("select * from p where p.name = @n").WithParameter("@n", name)); // ok
      }
    }
