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

models:
  - call: org.apache.commons.io.FilenameUtils.{getName,getBaseName,getExtension}
    sanitizes: [path-traversal]
  - call: "*.IOUtils.copy"
    writes: { into: 1, from: 0 }

examples:
  Page.java: |
    import java.io.*;
    import javax.servlet.http.*;
    import org.apache.commons.io.*;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        FileUtils.readLines(new File("/data", input)); // ! path-traversal
        FileUtils.readLines(new File("/data", FilenameUtils.getName(input))); // ok
        FileUtils.writeStringToFile(new File("/data/log"), input); // ok
      }
    }
