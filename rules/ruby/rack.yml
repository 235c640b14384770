# What Rails, Sinatra and Grape have in common. `$$framework` is in src/languages/ruby/generated-names.ts.
library: Rack
packages: [Rack, $$framework, request, response, params, cookies, session]

names:
  Request: "{request,Rack.Request(),ActionDispatch.Request()}"
  Environment: "{env,Rack.env,<Request>.env}"
  # The address that was asked for leads back to this server.
  OwnAddress: [nosql-operator, mass-assignment, open-redirect, ssrf]
  UserKey: /^(current_)?(user(_?(id|name))?|uid|logged_?in|authenticated|account(_id)?|admin(_id)?|identity|login|email)$/i

remedies:
  open-redirect: Redirect only to a path that starts with one `/`, or compare `URI.parse(target).host` with your own hosts.
  xss: Escape the value with `ERB::Util.html_escape`, or leave it to a template that escapes.
  cors-credentials: List the origins that may send credentials.

sources:
  - read: [params, "<Request>.{params,GET,POST,parameters,query_parameters,request_parameters,body}"]
  - read: <Request>.{raw_post,query_string,user_agent,headers,cookies,content_type,authorization}
    safeFor: <Text>
  - {
      read: "<Request>.{referer,referrer,url,original_url,fullpath,original_fullpath,path_info}",
      safeFor: <OwnAddress>,
    }
  - { call: <Request>.path, safeFor: <OwnAddress> }
  - {
      read: cookies,
      key: "/^(?!(signed|encrypted|signed_or_encrypted|permanent|delete|clear)$)/",
      safeFor: <Text>,
    }
  - { call: ["<Request>.get_header", cookies.fetch], safeFor: <Text> }
  - read: <Environment>
    key: /^(HTTP_(?!HOST|REFERER)\w+|QUERY_STRING|rack\.input)$/
    safeFor: <Text>
  - { read: <Environment>, key: /^(HTTP_REFERER|PATH_INFO|REQUEST_URI|REQUEST_PATH)$/, safeFor: <OwnAddress> }

parameters:
  - { name: /^env$/, position: 0, functionName: /^(call|_call|)$/, gives: Rack.env }

sinks:
  - weakness: xss
    call: $$framework.respond
    when: [{ on: 0.1.Content-Type|0.1.content-type, matches: '/^(?!text\/html|image\/svg)/', not: true }]
    operand: "0.2"
  - { weakness: open-redirect, call: $$framework.respond, operand: 0.1.Location|0.1.location }
  - { weakness: xss, call: ["{response,Rack.Response()}.write"], operand: 0 }
  - { weakness: open-redirect, call: "{response,Rack.Response()}.redirect", operand: 0 }
  - { weakness: open-redirect, assign: "{headers,response,response.headers}.{Location,location}" }
  - weakness: cors-credentials
    assign: "{headers,response,response.headers}.Access-Control-Allow-Origin"
    when: [{ near: /^Access-Control-Allow-Credentials$/ }]
  - { weakness: trust-boundary, assign: "session.{user_id,role,admin,is_admin,account_id}" }

misuses:
  - rule: cors-credentials
    call: resource
    when: [{ on: credentials, is: true }, { near: '/^\/?\.\*\/?$/' }]

channels:
  - { name: session, holder: session }

context:
  - { of: [session, "cookies.{signed,encrypted}"], key: <UserKey>, gives: user }
  - { of: [session, "cookies.{signed,encrypted}"], key: /^(session_id|\w*token)$/, gives: credential }
  - { of: [<Environment>, <Request>.headers], key: /authorization|token|api.?key/i, gives: credential }
  - { of: cookies, key: /token|session|auth/i, gives: credential }
  - { read: <Request>.authorization, gives: credential }
  - { read: "<Request>.{path,path_info}", gives: path }
  - { read: <Request>.request_method, gives: method }

examples:
  config.ru: |
    class Greeter
      def call(env)
        name = Rack::Request.new(env).params['name']
        return [302, { 'Location' => name }, []] if env['PATH_INFO'] == '/go' # ! open-redirect
        return [200, { 'Content-Type' => 'text/plain' }, [name]] if plain? # ok
        system("log #{env['HTTP_USER_AGENT']}") # ! command-injection
        system("log #{env['REMOTE_ADDR']}") # ok
        [200, { 'Content-Type' => 'text/html' }, ["<b>#{name}</b>"]] # ! xss
      end
    end
