library: XML parsers and XPath
packages: [javax.xml, org.xml.sax, org.dom4j, org.jdom, org.jdom2, org.apache.commons.jxpath]

names:
  SetsFeature: "*.{setFeature,setProperty,setAttribute}"
  EntitySwitch: "*.{SUPPORT_DTD,IS_SUPPORTING_EXTERNAL_ENTITIES}"

sinks:
  - weakness: xxe
    call:
      - javax.xml.parsers.{DocumentBuilder,SAXParser,*.newDocumentBuilder(),*.newSAXParser()}.parse
      - "{org.xml.sax.XMLReader,*.getXMLReader(),*.createXMLReader()}.parse"
      - javax.xml.stream.XMLInputFactory*.{createXMLStreamReader,createXMLEventReader}
      - javax.xml.transform.{Transformer,*.newTransformer()}.transform
      - org.dom4j.io.SAXReader.read
      - org.jdom{,2}.input.SAXBuilder.build
    when:
      - { on: this, labelled: no-entities, not: true }
      # A document that is already parsed has no entities left to load.
      - { on: 0, named: javax.xml.transform.dom.DOMSource, not: true }
    operand: 0
  - weakness: xpath-injection
    call:
      - "{javax.xml.xpath.XPath,*.newXPath()}.{compile,evaluate,evaluateExpression}"
      - org.dom4j.*.{selectNodes,selectSingleNode,createXPath}
      - org.apache.commons.jxpath.JXPathContext*.{getValue,iterate,selectNodes,selectSingleNode}
    operand: 0

models:
  - call: "*.setEntityResolver"
    label: &safe { on: this, as: no-entities }
  - call: <SetsFeature>
    when: [{ on: 0, matches: /disallow-doctype-decl$/ }, { on: 1, is: true }]
    label: *safe
  - call: <SetsFeature>
    when:
      - { on: 0, matches: /external-general-entities$|supportDTD$|isSupportingExternalEntities$/ }
      - { on: 1, is: false }
    label: *safe
  - call: <SetsFeature>
    when: [{ on: 0, named: <EntitySwitch> }, { on: 1, is: false }]
    label: *safe
  - call: <SetsFeature>
    when: [{ on: 0, named: <EntitySwitch> }, { on: 1, named: "*Boolean.FALSE" }]
    label: *safe
  - call: <SetsFeature>
    when: [{ on: 0, named: "*.ACCESS_EXTERNAL_DTD" }, { on: 1, is: "" }]
    label: *safe
  - call: <SetsFeature>
    when: [{ on: 0, named: "*.FEATURE_SECURE_PROCESSING" }, { on: 1, is: true }]
    label: *safe

examples:
  Page.java: |
    import javax.servlet.http.*;
    import javax.xml.parsers.DocumentBuilderFactory;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        var xpath = javax.xml.xpath.XPathFactory.newInstance().newXPath();
        xpath.evaluate("//a[@b='" + input + "']", document); // ! xpath-injection
        xpath.compile("//a").evaluate(input); // ok
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(request.getInputStream()); // ! xxe
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        factory.newDocumentBuilder().parse(request.getInputStream()); // ok
      }
    }
