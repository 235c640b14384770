library: Serializers
packages: [System.Runtime.Serialization, System.Text.Json, Newtonsoft.Json, YamlDotNet, MessagePack, fastJSON]

names:
  Formatter: "{BinaryFormatter,SoapFormatter,NetDataContractSerializer,LosFormatter,ObjectStateFormatter}"
  NamesTypes: /^TypeNameHandling\.(All|Auto|Objects|Arrays)$/

remedies:
  unsafe-deserialization: Read it with `System.Text.Json` into a fixed type. In Json.NET, leave `TypeNameHandling` at `None`.

sinks:
  - weakness: unsafe-deserialization
    call:
      - <Formatter>.{Deserialize,UnsafeDeserialize,ReadObject}
      - "{XamlReader,XamlServices}.{Load,Parse}"
      - "{MessagePackSerializer.Typeless.Deserialize,JSON.ToObject,ResourceReader}"
    operand: 0
  - weakness: unsafe-deserialization
    call: JsonConvert.{DeserializeObject,DeserializeAnonymousType,PopulateObject}
    when: [{ on: last.TypeNameHandling, matches: <NamesTypes> }, { on: last.SerializationBinder, off: true }]
    operand: 0
  - {
      weakness: unsafe-deserialization,
      call: "JsonSerializer{,.Create{,Default}()}.Deserialize",
      when: [{ near: <NamesTypes> }],
      operand: 0,
    }
  - {
      weakness: unsafe-deserialization,
      call: "JavaScriptSerializer.Deserialize{,Object}",
      when: [{ near: /^SimpleTypeResolver$/ }],
      operand: 0,
    }
  - weakness: unsafe-deserialization
    call: "{XmlSerializer,DataContract{,Json}Serializer}"
    operand: 0
    note: The input chooses the type that is read.

misuses:
  - rule: unsafe-deserialization
    call: <Formatter>.{Deserialize,UnsafeDeserialize}
    confidence: low
    note: &untraced Where the data comes from was not traced.
  - rule: unsafe-deserialization
    assign: "*.SerializerSettings.TypeNameHandling"
    matches: <NamesTypes>
    confidence: medium
    note: It holds for the body of every request.

examples:
  StateController.cs: |
    public class StateController : Controller {
      public void Load(string state) {
        new BinaryFormatter().Deserialize(new MemoryStream(Convert.FromBase64String(state))); // ! unsafe-deserialization
        JsonConvert.DeserializeObject(state, new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.All }); // ! unsafe-deserialization
        JsonConvert.DeserializeAnonymousType(state, new { Item = new object() }, new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.Auto }); // ! unsafe-deserialization
        JsonConvert.DeserializeObject<Cart>(state); // ok
        new XmlSerializer(typeof(Cart)).Deserialize(new StringReader(state)); // ok
      }
    }
