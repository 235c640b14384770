library: Apache Commons IO
packages: [org.apache.commons.io]

names:
  FileUtils: org.apache.commons.io.FileUtils
  ReadsFile: <FileUtils>.{readFileToString,readFileToByteArray,readLines,openInputStream}

sinks:
  - weakness: path-traversal
    call:
      - <FileUtils>.{write,writeStringToFile,writeByteArrayToFile,writeLines,openOutputStream}
      - <FileUtils>.{forceDelete,deleteQuietly,deleteDirectory,cleanDirectory}
    operand: 0
  - weakness: path-traversal
    call: <FileUtils>.{copyFile,moveFile}
    operand: 0|1
  - weakness: path-traversal
    call: <FileUtils>.copyInputStreamToFile
    operand: 1

behaviours:
  - call: org.apache.commons.io.FilenameUtils.{getName,getBaseName,getExtension}
    sanitizes: [path-traversal]
  - call: '*.IOUtils.copy'
    writes: { into: 1, from: 0 }
