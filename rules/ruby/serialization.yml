library: Marshal, YAML, JSON and XML
packages: [Marshal, YAML, Psych, Oj, Nokogiri, REXML, LibXML]

remedies:
  unsafe-deserialization: Use `JSON.parse` or `YAML.safe_load`, which make only plain values.
  xxe: Leave out `noent` and `dtdload`, which are off by default.
  xpath-injection: "Write `$name` in the path, and give the value apart: `doc.xpath(path, nil, name: value)`."

sinks:
  - weakness: unsafe-deserialization
    call:
      ["Marshal.{load,restore}", "{YAML,Psych}.{unsafe_load,load_stream,load_documents}", "Oj.object_load"]
    operand: 0
  - { weakness: unsafe-deserialization, call: "{YAML,Psych}.{parse,parse_stream}().to_ruby", operand: this }
  - weakness: unsafe-deserialization
    call: "{YAML,Psych}.load"
    operand: 0
    versions: { psych: "<4" }
    confidence: medium
    note: From Ruby 3.1 on, `load` makes only plain values.
  - weakness: unsafe-deserialization
    call: Oj.load
    when: [{ on: mode, matches: "/strict|compat|null|json|rails/", not: true }]
    operand: 0
    confidence: medium
    note: It makes objects unless `Oj.default_options` has another mode.
  - {
      weakness: unsafe-deserialization,
      call: "JSON.{load,restore,unsafe_load}",
      operand: 0,
      severity: medium,
      confidence: low,
      note: It makes objects of the classes that have `json_create`.,
    }
  - weakness: xxe
    call: ["Nokogiri.XML{,.parse,.Document.parse}", "LibXML.XML.{Parser,Document}.string"]
    when: [{ near: "/^(noent|NOENT|dtdload|DTDLOAD)$/" }]
    operand: 0
  - {
      weakness: xxe,
      call: "Nokogiri.XML{,.parse,.Document.parse}",
      when: [{ on: last, uses: /^(noent|dtdload)$/ }],
      operand: 0,
    }
  - { weakness: xpath-injection, call: "*.{xpath,at_xpath}", operand: 0 }
  - { weakness: xpath-injection, call: "REXML.XPath.{first,each,match}", operand: 1 }

models:
  # Active Support writes `<` as an escape, and Sinatra's clients get data.
  - { call: ["*.to_json", "JSON.{generate,dump,pretty_generate}"], sanitizes: [xss, log-injection] }

examples:
  imports_controller.rb: |
    class ImportsController < ApplicationController
      def create
        Marshal.load(Base64.decode64(cookies[:state])) # ! unsafe-deserialization
        Marshal.load(cookies.signed[:state]) # ok
        YAML.unsafe_load(request.raw_post) # ! unsafe-deserialization
        YAML.load(params[:file].read) # ! unsafe-deserialization
        YAML.parse(params[:text]).to_ruby # ! unsafe-deserialization
        YAML.safe_load(request.body.read) # ok
        Nokogiri::XML(params[:xml]).xpath("//user[@name='#{params[:name]}']") # ! xpath-injection
      end
      def update
        Nokogiri::XML(params[:xml]) { |config| config.noent } # ! xxe
      end
    end
