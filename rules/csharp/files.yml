# Making a path or a `FileInfo` is harmless, and is how a path gets checked. Only using it counts.
library: Files and archives
packages: [System.IO, ICSharpCode.SharpZipLib]

names:
  ReadsFile:
    [
      "File.{ReadAll{Text,Bytes,Lines},ReadLines}{,Async}",
      "File.{Open,OpenRead,OpenText,OpenHandle}",
      FileStream,
      "ZipFile.Open{,Read}{,Async}",
      Image.FromFile,
    ]
  FileInfo: "{File,Directory}Info"
  AStream: ["*Stream{,()}", "*.{Body,BaseStream}", "*.Open*()", "*Stream*()", "*Reader{,()}"]

remedies:
  path-traversal: Use `Path.GetFileName`, or take `Path.GetFullPath` and refuse the result unless it starts with the folder. `Path.Combine` drops the folder when a later part is absolute.

sources:
  - {
      kind: archive,
      read: ["{ZipArchiveEntry,*.Entries[]}.FullName", "{ZipEntry,TarEntry,*.GetNextEntry()}.Name"],
    }

sinks:
  - weakness: path-traversal
    call:
      - <ReadsFile>
      - File.{{Write,Append}All{Text,Bytes,Lines}{,Async},OpenWrite,Create,CreateText,AppendText,Delete}
      - Directory.{Delete,CreateDirectory,{Get,Enumerate}{Files,Directories,FileSystemEntries}}
      - "*.{{ExtractToFile,CreateEntryFromFile}{,Async},SaveAs}"
      - PhysicalFileProvider
      - "{<FileInfo>}.{CopyTo,MoveTo}"
    operand: 0|path
    shallow: true
  - {
      weakness: path-traversal,
      call:
        ["File.{Copy,Move,Replace}", Directory.Move, "{Zip,Tar}File.{ExtractTo,CreateFrom}Directory{,Async}"],
      operand: 0|1,
      shallow: true,
    }
  - weakness: path-traversal
    call: "Stream{Reader,Writer}"
    when: [{ on: 0, named: <AStream>, not: true }, { on: 0, written: "/stream|body|^ms$|^fs$/i", not: true }]
    operand: 0
    shallow: true
  - weakness: path-traversal
    call: <FileInfo>.{Open,OpenRead,OpenText,OpenWrite,Create,CreateText,AppendText,Delete,CopyTo,MoveTo,GetFiles,GetDirectories,EnumerateFiles}
    operand: this
  - { weakness: path-traversal, call: "WebClient.DownloadFile{,Async,TaskAsync}", operand: 1|fileName }
  - { weakness: path-traversal, call: "{File,Directory}.Exists", operand: 0, severity: low }

models:
  - { call: "Path.GetFileName{,WithoutExtension}", sanitizes: [path-traversal], leavesDots: true }
  - { call: Path.GetExtension, sanitizes: [path-traversal, open-redirect, ssrf] }
  - { call: "Path.{Combine,Join}", carries: 0+ }
  # What a file holds is not its name.
  - { call: <ReadsFile>, sanitizes: all }

examples:
  FilesController.cs: |
    public class FilesController : Controller {
      public void Read(string name) {
        System.IO.File.ReadAllText(Path.Combine("files", name)); // ! path-traversal
        System.IO.File.ReadAllText(Path.Combine("files", Path.GetFileName(name))); // ok
        new StreamReader(Request.Body).ReadToEnd(); // ok
        var full = Path.GetFullPath(Path.Combine("/files", name));
        if (full.StartsWith("/files/", StringComparison.Ordinal)) System.IO.File.Delete(full); // ok
      }
      public void Remove(string name) => new FileInfo("files/" + name).Delete(); // ! path-traversal
      public void Pack(string a, string b, string c, string d) {
        ZipFile.Open("all.zip", ZipArchiveMode.Create).CreateEntryFromFile(a, "first"); // ! path-traversal
        TarFile.ExtractToDirectoryAsync("all.tar", b, true); // ! path-traversal
        new WebClient().DownloadFile("https://example.com/logo", c); // ! path-traversal
        new PhysicalFileProvider("/files/" + d); // ! path-traversal
      }
      void Unpack(ZipArchive archive) {
        foreach (var entry in archive.Entries) entry.ExtractToFile(Path.Combine("out", entry.FullName)); // ! path-traversal
      }
    }
