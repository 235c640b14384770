# Since .NET Framework 4.5.2 no parser loads entities unless it is given a resolver.
library: XML parsers and XPath
packages: [System.Xml]

names:
  Resolver: ["Xml{Url,Secure}Resolver", XmlResolver.FileSystemResolver]
  OpensXml:
    [
      "{XmlDocument,XDocument,XElement}.{Load,Save}",
      XmlReader.Create,
      XPathDocument,
      "DataSet.{Read,Write}Xml",
    ]

remedies:
  xxe: Leave `XmlResolver` null, and `DtdProcessing` at `Prohibit`.
  xpath-injection: Find the nodes with LINQ to XML, or give the value as a variable through an `XsltContext`.

sinks:
  - {
      weakness: xxe,
      call: "XmlDocument.Load{,Xml}",
      when: [{ on: this.XmlResolver, named: <Resolver> }],
      operand: 0,
    }
  - { weakness: xxe, assign: XmlDocument.InnerXml, when: [{ near: /^XmlUrlResolver$/ }] }
  - weakness: xxe
    call: XmlReader.Create
    when: [&parses { on: 1.DtdProcessing, is: DtdProcessing.Parse }, { on: 1.XmlResolver, named: <Resolver> }]
    operand: 0
  - weakness: xxe
    call: XmlReader.Create
    when: [*parses, { near: /^XmlResolver$/, not: true }]
    operand: 0
    confidence: low
    note: &old Before .NET Framework 4.5.2 it loads external entities without being given a resolver.
  - { weakness: xxe, call: XmlTextReader, when: [{ near: /^XmlUrlResolver$/ }], operand: 0 }
  - weakness: xxe
    call: XmlTextReader
    when: [{ near: "/^(XmlResolver|ProhibitDtd|DtdProcessing\\.(Prohibit|Ignore))$/", not: true }]
    operand: 0
    confidence: medium
    note: *old
  # Given a text, these take it for the place of the document.
  - {
      weakness: path-traversal,
      call: <OpensXml>,
      when: [{ on: 0, matches: '/^[^<]*[\/\\]…|\.xml$/' }],
      operand: 0,
      shallow: true,
    }
  - {
      weakness: path-traversal,
      call: <OpensXml>,
      when: [{ on: 0, named: ["*MapPath()", "Path.Combine()"] }],
      operand: 0,
      shallow: true,
    }
  - weakness: xpath-injection
    call:
      - "*.{SelectNodes,SelectSingleNode,XPathSelectElement,XPathSelectElements,XPathEvaluate}"
      - "{XPathNavigator,*.CreateNavigator()}.{Select,Evaluate,Compile}"
      - XPathExpression.Compile
    operand: 0
    shallow: true
  - weakness: code-injection
    call: "Xsl{,Compiled}Transform.Load"
    operand: 0
    confidence: medium
    note: A stylesheet can read files, and run code if scripts are on.
    remedy: Use only your own stylesheets.

models:
  - { call: "{XmlDocument,DataSet}.{Load,LoadXml,ReadXml}", writes: { into: this, from: 0 } }

examples:
  XmlController.cs: |
    public class XmlController : Controller {
      public void Read(string xml, string name) {
        var open = new XmlDocument { XmlResolver = new XmlUrlResolver() };
        open.LoadXml(xml); // ! xxe
        new XmlDocument().LoadXml(xml); // ok
        var settings = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse, XmlResolver = new XmlUrlResolver() };
        XmlReader.Create(new StringReader(xml), settings); // ! xxe
        XmlReader.Create(new StringReader(xml), new XmlReaderSettings()); // ok
        open.SelectNodes($"//user[@name='{name}']"); // ! xpath-injection
      }
      public void Open(string a, string b) {
        XDocument.Load("data/" + a + ".xml"); // ! path-traversal
        new XmlDocument().Load(Path.Combine("data", b)); // ! path-traversal
        XDocument.Load(Request.Body); // ok
        new XmlDocument { XmlResolver = XmlResolver.FileSystemResolver }.LoadXml(a); // ! xxe
      }
    }
