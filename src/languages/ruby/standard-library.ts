/** What `require` finds without a gem, by the first step of its path. */
export const STANDARD_FEATURES = new Set(
  `English abbrev base64 benchmark bigdecimal bundler cgi coverage csv date delegate digest drb erb etc expect fcntl fiber fiddle
  fileutils find forwardable getoptlong io ipaddr irb json logger matrix mkmf monitor mutex_m net nkf objspace observer open-uri open3
  openssl optparse ostruct pathname pp prettyprint prime pstore psych pty rbconfig rdoc readline reline resolv resolv-replace ripper
  rubygems securerandom set shellwords singleton socket stringio strscan syslog tempfile thread time timeout tmpdir tsort uri weakref
  yaml zlib`.split(/\s+/),
);

/** A project that opens one of these adds to a library's, which stays what the rules know. */
export const LIBRARY_CONSTANT =
  /^(?:Object|Kernel|String|Array|Hash|Set|Integer|Time|Date|File|FileUtils|Dir|IO|Pathname|Process|Open3|Regexp|Marshal|YAML|Psych|JSON|CSV|URI|Net|CGI|ERB|Digest|OpenSSL|Base64|Logger|Rails|Rack|Sinatra|Sequel|Arel|Faraday|HTTParty|RestClient|Nokogiri|JWT|Devise|Act(?:ion|ive)(?:Record|Controller|View|Dispatch|Support|Model|Job|Mailer))(?:::|$)/;
