library: Sinatra and Grape
packages: [Sinatra, Grape, Erubi]

names:
  OtherThanPage: /^(content_type|attachment)$/

remedies:
  xss: "Escape the value with `Rack::Utils.escape_html`, or turn escaping on for all views with `set :erb, escape_html: true`."

sinks:
  # A route's block is a method that is named after its verb and its path.
  - weakness: xss
    returnedBy: { functionName: "/^(GET|POST|PUT|PATCH|DELETE)( |$)|^(not_found|error) /" }
    when: [&page { near: <OtherThanPage>, not: true }]
    shallow: true
  - { weakness: xss, call: "{halt,body}", when: [*page], operand: last, shallow: true }
  - { weakness: open-redirect, call: redirect, operand: 0 }
  - { weakness: template-injection, call: "{erb,haml,slim}", operand: 0, shallow: true }
  - weakness: xss
    call: <Template>.erb.raw
    operand: 0
    remedy: "Write the value with `<%= h(…) %>`, or with `<%= … %>` where that escapes. If it must be HTML, sanitize it first."
  - weakness: xss
    call: <Template>.haml.raw
    operand: 0
    remedy: Write the value with `=`. If it must be HTML, sanitize it first.

misuses:
  - { rule: csrf-disabled, call: disable, when: [{ on: 0+, is: protection }] }
  - { rule: csrf-disabled, call: set, when: [{ on: 0, is: protection }, { on: 1, is: false }] }

models:
  - { call: "{$$framework.escape,escape_html,json}", sanitizes: [xss] }
  - { call: "$$framework.{erb,haml}", carries: nothing }
  - { call: $$framework.keep, returns: 0 }
  - { call: "{to,url,uri}", when: [{ on: 0 }], wraps: 0 }
  - { call: "{halt,redirect,pass,error!}", exits: true }

channels:
  - { name: page, call: $$framework.page, key: 0, sends: 1 }
  - { name: page, engines: [erb, haml] }
  - { name: page, call: $$framework.erb, text: 0, sends: 1 }
  - { name: haml, call: $$framework.haml, text: 0, sends: 1 }
  - { name: haml, engines: [haml] }

examples:
  app.rb: |
    require 'sinatra'
    disable :protection # ! csrf-disabled
    helpers do
      def shout(text) = text.upcase
    end
    before { @theme = params[:theme] }
    get '/hello/:name' do |name|
      "<b>#{shout(name)}</b>" # ! xss
    end
    get '/plain' do
      content_type :text
      params[:name] # ok
    end
    get '/safe' do
      "<b>#{Rack::Utils.escape_html(params[:name])}</b>" # ok
    end
    get('/go') { redirect params[:to] } # ! open-redirect
    get('/inline') { erb "<b>#{params[:name]}</b>" } # ! template-injection
    get '/find' do
      @term = params[:term]
      halt 400 unless params[:page] =~ /\A\d+\z/
      erb :find, locals: { page: params[:page] }
    end
  views/find.erb: |
    <p><%= @term %></p> # ! xss
    <p><%= @theme %></p> # ! xss
    <p><%= Rack::Utils.escape_html(@term) %> <%= page %></p> # ok
