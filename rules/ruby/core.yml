library: Ruby's core
packages:
  [Kernel, String, Array, Hash, Regexp, Time, Date, JSON, Base64, CGI, SecureRandom, Random, Logger, ENV]

names:
  # Unlike a hash, text cannot be a query operator or a whole record.
  Text: [nosql-operator, mass-assignment]
  Literal: /^[^…]+$/
  Sends: "{,*.}{send,public_send,__send__,try,try!,method,public_method}"
  # Their `send` writes a message.
  Socket: /sock|^@?(ws|s|io|res|ch|sse)$|client|conn|channel|stream|producer|mail|twilio|http/i
  SecretName: /^(?!\w*(PUBLIC|PUBLISHABLE))(\w*_)?(SECRET|PASSWORD|PASSWD|TOKEN|CREDENTIALS|(API|ACCESS|PRIVATE|SECRET|SIGNING|ENCRYPTION)_?KEY(_BASE)?)$/
  Logs: "{*logger,*LOGGER,?log,Logger()}.{debug,info,warn,error,fatal}"
  Sensitive: /^@?(((new|old|raw|plain|user|db)_)?(password|passwd)|(access|refresh|auth|bearer|session|reset)_token|client_secret|private_key|card_number|cvv)$/

remedies:
  code-injection: Read a value with `JSON.parse`, or pick the class or the method from a fixed hash.
  regex-injection: Pass the value through `Regexp.escape`.
  weak-randomness: Use `SecureRandom.hex` or `SecureRandom.random_number`.
  log-injection: Log `value.inspect`, which shows a line break as `\n`.
  stack-trace-exposure: Log the error, and answer with a fixed message.

sources:
  - { kind: secret, read: ENV, key: <SecretName> }
  - { kind: secret, call: ENV.fetch, when: [{ on: 0, matches: <SecretName> }] }
  - { kind: command-line, read: ARGV }
  - { kind: random, call: ["{,Kernel.}rand", "Random{,()}.{rand,bytes}"] }
  - { kind: trace, call: "*.{backtrace,full_message}" }

sinks:
  - weakness: code-injection
    call: ["{,Kernel.,binding.,Binding.}eval", "{,*.}{instance_eval,class_eval,module_eval}"]
    operand: 0
    shallow: true
  - weakness: code-injection
    call: "{,Kernel.}{load,require,require_relative}"
    operand: 0
    notFrom: [stored]
  - weakness: code-injection
    call: <Sends>
    when: [{ on: 0, matches: /^…$/ }, &object { on: this, written: <Socket>, not: true }]
    operand: 0
    shallow: true
    severity: high
    note: It names the method that is called, which may be any that the object has.
  - weakness: code-injection
    call: <Sends>
    when: [{ on: 0, matches: /^…$/, not: true }, *object]
    operand: 0
    shallow: true
    severity: medium
    confidence: low
    note: It is a part of the name of the method that is called.
  - weakness: code-injection
    call: "*.{constantize,safe_constantize}"
    when: [{ on: this, matches: /^…$/ }]
    operand: this
    severity: high
    note: &class It names a class, which may be any that the application can load.
  - weakness: code-injection
    call: "*.{constantize,safe_constantize}"
    when: [{ on: this, matches: /^…$/, not: true }]
    operand: this
    severity: medium
    confidence: low
    note: It is a part of the name of a class.
  - weakness: code-injection
    call: "{Object,Kernel,Module}.const_get"
    operand: 0
    severity: high
    note: *class
  - { weakness: regex-injection, call: "Regexp{,.compile}", operand: 0 }
  - { weakness: secret-in-log, call: [<Logs>, "{puts,pp,warn}"], operand: 0+ }
  # Only where an entry records who did what, so that a forged one misleads.
  - weakness: log-injection
    call: <Logs>
    when: [{ near: /^(log_?in|sign_?in|authenticate|audit|user_?name)$/i }]
    operand: 0
    shallow: true
  - weakness: weak-randomness
    target: /(^|[_.@:])(token|password|passwd|secret|nonce|salt|otp|iv|(api|secret|private|encryption|session)_?(key|id)|(reset|verification|auth)_code)$/i
    shallow: true
  - weakness: weak-randomness
    returnedBy:
      functionName: /^(gen|generate|make|create|new|random)_?\w*(token|password|secret|nonce|salt|otp|session_?id|api_?key)$/i
    shallow: true

misuses:
  - { rule: sensitive-log, call: <Logs>, when: [{ on: 0+, written: <Sensitive> }], confidence: medium }

models:
  - call:
      - "{Integer,Float,BigDecimal,Rational}"
      - "*.{to_i,to_f,to_d,to_r,hex,ord,round,floor,ceil,abs,to_date,to_time,to_datetime,strftime,iso8601,parameterize,hexdigest,hash}"
      - "{Time,Date,DateTime,Time.zone}.{parse,strptime,at}"
    sanitizes: all
  - { call: "{Integer,Float}", validates: { operand: 0, for: all, orThrows: true } }
  - { call: "Regexp.{escape,quote,union}", sanitizes: [regex-injection] }
  - { call: "*.{inspect,dump}", when: [{ on: 0+, not: true }], sanitizes: [log-injection, code-injection] }
  - call: ["CGI{,.Util}.{escapeHTML,escape_html,h}", "{ERB.Util,Rack.Utils}.{html_escape,escape_html,h}"]
    sanitizes: [xss]
  - call:
      - "{CGI,Rack.Utils}.{escape,escapeURIComponent,build_query,build_nested_query}"
      - "{ERB.Util.{url_encode,u},URI.{encode_www_form,encode_www_form_component,encode_uri_component}}"
      - "*.to_query"
    sanitizes: [xss, open-redirect, ssrf, header-injection, log-injection, path-traversal]
  - { call: "Base64.{encode64,strict_encode64,urlsafe_encode64}", sanitizes: all }
  - call:
      - "Base64.{decode64,strict_decode64,urlsafe_decode64}"
      - "{CGI,URI,Rack.Utils}.{unescape,unescapeHTML,unescape_html,decode_www_form_component}"
    decodes: true
  - { call: "{,Kernel.}{exit,exit!,abort}", exits: true }

examples:
  tools_controller.rb: |
    class ToolsController < ApplicationController
      def run
        eval(params[:code]) # ! code-injection
        eval("1 + #{params[:code].to_i}") # ok
        Report.instance_eval(params[:code]) # ! code-injection
        Report.public_send(params[:name]) # ! code-injection
        Report.public_send(:title, params[:name]) # ok
        socket.send(params[:name]) # ok
        params[:type].classify.constantize # ! code-injection
        params[:kind].constantize if %w[Note Task].include?(params[:kind]) # ok
        Object.const_get(params[:type]) # ! code-injection
        /#{params[:q]}/ # ! regex-injection
        Regexp.new(Regexp.escape(params[:q])) # ok
        logger.info("key #{ENV['API_KEY']}") # ! secret-in-log
        logger.info("given #{params[:password]}") # ! sensitive-log
        @reset_token = rand(10**8).to_s # ! weak-randomness
        @other_token = SecureRandom.hex # ok
      rescue => e
        render plain: e.backtrace.join("\n") # ! stack-trace-exposure
      end
      def login
        Rails.logger.info("Failed for #{params[:name]}") # ! log-injection
      end
    end
