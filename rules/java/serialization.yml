library: Serializers that can build any class
packages: [java.beans, com.thoughtworks.xstream, org.yaml.snakeyaml, com.esotericsoftware.kryo]

names:
  Deserializes:
    - com.thoughtworks.xstream.XStream.fromXML
    - org.yaml.snakeyaml.Yaml.{load,loadAll}
    - com.esotericsoftware.kryo.Kryo.readClassAndObject

sinks:
  - weakness: unsafe-deserialization
    call:
      - java.io.ObjectInput{,Stream}.{readObject,readUnshared}
      - java.beans.XMLDecoder.readObject
    when: [{ on: this, labelled: restricted, not: true }]
    operand: this
  - weakness: unsafe-deserialization
    call: <Deserializes>
    when:
      - { on: this, labelled: restricted, not: true }
      - { on: this, named: restricted, not: true }
    operand: 0

models:
  - call:
      - java.io.ObjectInputStream.setObjectInputFilter
      - com.thoughtworks.xstream.XStream.allowTypes{,ByWildcard}
    label: { on: this, as: restricted }
  - call: org.yaml.snakeyaml.Yaml
    when: [{ on: 0, named: "*.SafeConstructor" }]
    type: restricted

examples:
  Page.java: |
    import java.io.*;
    import javax.servlet.http.*;
    import org.yaml.snakeyaml.Yaml;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        new ObjectInputStream(request.getInputStream()).readObject(); // ! unsafe-deserialization
        new ObjectInputStream(new FileInputStream("state")).readObject(); // ok
        new Yaml().load(input); // ! unsafe-deserialization
        new Yaml(new org.yaml.snakeyaml.constructor.SafeConstructor()).load(input); // ok
      }
    }
