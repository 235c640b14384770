library: Spring's core and expressions
packages: [org.springframework.core, org.springframework.util, org.springframework.expression]

names:
  Spring: org.springframework
  ReadsFile: <Spring>.core.io.{FileSystemResource,PathResource,ClassPathResource}
  DigestUtils: <Spring>.util.DigestUtils
  Deserializes: <Spring>.util.SerializationUtils.deserialize

sinks:
  - weakness: code-injection
    call: <Spring>.expression.*Parser.{parseExpression,parseRaw}
    operand: 0

behaviours:
  - call: <Spring>.util.StringUtils.{getFilename,getFilenameExtension}
    sanitizes: [path-traversal]
  - call: '*.{StreamUtils,FileCopyUtils}.copy'
    writes: { into: 1, from: 0 }
