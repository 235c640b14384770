library: libxmljs and xpath
packages: [libxmljs, libxmljs2, xpath]

sinks:
  - weakness: xxe
    call: libxmljs{,2}.{parseXml,parseXmlString,parseXmlAsync}
    when: [{ on: 1.noent|1.replaceEntities, is: true }]
    operand: 0
  - weakness: xpath-injection
    call:
      - xpath.{select,select1,evaluate,parse}
      - xpath.useNamespaces()
      - libxmljs*.{get,find}
    operand: 0
