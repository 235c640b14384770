library: HTTP clients
packages:
  [
    Net.HTTP,
    URI,
    OpenURI,
    Faraday,
    HTTParty,
    RestClient,
    HTTP,
    Typhoeus,
    Excon,
    Curl,
    Down,
    Mechanize,
    Addressable,
  ]

names:
  Fetch: "{get,post,put,patch,delete,head}"

remedies:
  ssrf: Compare `URI.parse(url).host` with a list of allowed hosts, or put the value after a fixed host.
  tls-unverified: Leave `verify_mode` at `OpenSSL::SSL::VERIFY_PEER`, and give your own authority as `ca_file`.

sinks:
  - weakness: ssrf
    call:
      - Net.HTTP{,.start,.get,.get_response,.get_print,.post,.put,.post_form}
      - "{OpenURI.open_uri,Down.download,Down.open,TCPSocket,TCPSocket.open}"
      - "{Faraday,HTTParty,RestClient,HTTP,HTTPX,Typhoeus,Excon,Curl,HTTPClient(),Mechanize(),Faraday(),HTTP.*()}.<Fetch>"
      - "{Faraday,Excon,RestClient.Resource,Typhoeus.Request,Curl.Easy}"
    operand: 0|url
    shallow: true
  - weakness: ssrf
    call: URI.open
    operand: 0
    shallow: true
    note: What is no address is opened as a file, and up to Ruby 3 run as a command if it starts with `|`.
  - { weakness: ssrf, call: "RestClient.Request{,.execute}", operand: url }
  - { weakness: ssrf, call: "{URI(),URI.parse()}.{open,read}", operand: this }
  - { weakness: ssrf, call: "{open,Kernel.open}", when: [{ on: 0, matches: "/^https?:/" }], operand: 0 }

misuses:
  - { rule: tls-unverified, target: /^(ssl_)?verify_mode$/, is: VERIFY_NONE }
  - { rule: tls-unverified, target: /^(verify_ssl|ssl_verify_peer|ssl_verifypeer)$/, is: false }
  - { rule: tls-unverified, target: /^verify_ssl$/, is: VERIFY_NONE }
  - { rule: tls-unverified, call: "HTTParty.<Fetch>", when: [{ on: verify, is: false }] }
  - { rule: tls-unverified, call: Faraday, when: [{ on: ssl.verify, is: false }] }

models:
  # An answer does not hold the address that was asked.
  - { call: "{Net.HTTP,Faraday,Excon}{,{,()}.{<Fetch>,request,send_request}}", carries: nothing }
  - { call: "{URI,URI.parse,Addressable.URI.parse}", wraps: 0 }
  - { call: "{URI.*,URI()*}.{request_uri,query,path}", sanitizes: [ssrf, open-redirect] }

examples:
  previews_controller.rb: |
    class PreviewsController < ApplicationController
      def show
        URI.open(params[:a]) # ! ssrf
        Net::HTTP.get(URI(params[:b])) # ! ssrf
        Net::HTTP.get(URI("https://api.example.com/find?q=#{params[:c]}")) # ok
        Faraday.new(url: params[:d]) # ! ssrf
        HTTParty.post('https://api.example.com/', body: params[:e]) # ok
        RestClient::Request.execute(method: :get, url: params[:f]) # ! ssrf
        uri = URI.parse(params[:g])
        http = Net::HTTP.new(uri.host, 443) # ! ssrf
        http.verify_mode = OpenSSL::SSL::VERIFY_NONE # ! tls-unverified
        http.verify_mode = OpenSSL::SSL::VERIFY_PEER # ok
        other = URI.parse(params[:h])
        Faraday.get(other) if other.host == 'example.com' # ok
        Faraday.new(ssl: { verify: false }) # ! tls-unverified
      end
    end
