library: Kotlin's standard library
packages:
  [kotlin, kotlinx.coroutines, kotlinx.serialization, kotlinx.datetime, mu, io.github.oshai.kotlinlogging]

harmlessTypes: ["{Int,UInt,ULong,UShort,Uuid}"]

names:
  # What `java.io.File` and `java.nio.file.Path` are made by, or are got from.
  FileOrPath:
    - <File>{,.resolve*(),.normalize(),.getParentFile()}
    - "{java.nio.file.Path,kotlin.io.path.Path,*.toPath()}{,.*()}"
    - java.nio.file.Paths.get(){,.*()}
  Reads: "{read{Text,Bytes,Lines},{use,forEach}Line{,s},inputStream,{r,bufferedR}eader}"
  Writes: "{{write,append}{Text,Bytes,Lines},outputStream,{w,bufferedW,printW}riter,createFile,createDirector{y,ies}}"

sources:
  - kind: random
    call: kotlin.random.Random{,.Default}.next{Int,Long,Double,Float,Bytes,Bits}
  - kind: random
    call: "*.random"
    when: [{ on: 0, not: true }]

sinks:
  - weakness: path-traversal
    call: <FileOrPath>.{<Reads>,<Writes>,delete{Recursively,Existing,IfExists},walk{,TopDown,BottomUp},listDirectoryEntries}
    operand: this
  - weakness: path-traversal
    call: <FileOrPath>.{copyTo,copyRecursively,copyToRecursively,moveTo}
    operand: this|0|target
  - weakness: path-traversal
    call: java.io.File.{resolve*(),normalize(),getParentFile()}.{delete,createNewFile,mkdir,mkdirs,list,listFiles}
    operand: this
  - weakness: ssrf
    call: java.net.{URL,URI*.toURL()}.{readText,readBytes}
    operand: this
  - weakness: regex-injection
    call: Regex
    operand: 0|pattern
    remedy: &quote Put the value through `Regex.escape`, or use `contains` or `replace` with a string, which take plain text.
  - weakness: regex-injection
    call: "*.{toRegex,toPattern}"
    operand: this
    remedy: *quote
  - weakness: secret-in-log
    call: [print, println]
    operand: 0

models:
  - call: "*.to{Int,Long}{,OrNull}"
    counts: this
  - call: "*.{to{Short,UInt,ULong,Double,Float,BigDecimal,BigInteger,BooleanStrict}{,OrNull},toBoolean}"
    sanitizes: all
  - call: "*.to{Int,Long,Double}"
    validates: { operand: this, for: all, orThrows: true }
  - call: "*.{toRegex,toPattern}"
    wraps: this
  - call: Regex.escape
    sanitizes: [regex-injection]
  - call: kotlin.uuid.Uuid.parse
    sanitizes: all
  # What a file holds is not its name.
  - call: <FileOrPath>.<Reads>
    sanitizes: all
  - call: <FileOrPath>.{getName,getNameWithoutExtension,getFileName}
    sanitizes: [path-traversal]
    leavesDots: true
  - call: "*.substringAfterLast"
    when: [{ on: 0, is: "/" }]
    sanitizes: [path-traversal]
    leavesDots: true
  - call: <FileOrPath>.div
    carries: this|0
  - call: java.io.*.copyTo
    writes: { into: 0, from: this }
  - call: kotlin.system.exitProcess
    exits: true

examples:
  Page.kt: |
    import java.io.File
    import java.net.URL
    import java.nio.file.Path
    import javax.servlet.http.*
    import kotlin.io.path.*
    import kotlin.random.Random
    class Page(val db: java.sql.Statement, val base: Path) : HttpServlet() {
      override fun doGet(request: HttpServletRequest, response: HttpServletResponse) {
        val input = request.getParameter("q")
        File("/data", input).readText() // ! path-traversal
        File("/data").resolve(request.getParameter("a")).writeBytes(bytes) // ! path-traversal
        (base / request.getParameter("b")).deleteExisting() // ! path-traversal
        Path(request.getParameter("c")).readLines() // ! path-traversal
        File("/data/upload").writeText(input) // ok
        File("/data", File(input).name).readText() // ok
        val file = File("/data", input).canonicalFile
        if (file.startsWith("/data")) file.readText() // ok
        URL(input).readText() // ! ssrf
        Regex("^$input") // ! regex-injection
        input.toRegex() // ! regex-injection
        Regex(Regex.escape(input)) // ok
        "a,b".split(input) // ok
        db.execute("select ${input.toIntOrNull()} ${input.toBoolean()}") // ok
        println(System.getenv("API_TOKEN")) // ! secret-in-log
        val token = Random.nextLong().toString() // ! weak-randomness
        val secret = (1..9).map { LETTERS.random() }.joinToString("") // ! weak-randomness
        val nonce = LETTERS.random(secure) // ok
      }
    }
