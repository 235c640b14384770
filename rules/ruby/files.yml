library: Files, uploads and archives
packages: [File, IO, Dir, Pathname, CSV, Zip, Tempfile]

names:
  Path: "{Pathname(),Pathname.pwd,Rails.root,Rails.public_path}{,.*}"

remedies:
  path-traversal: Take `File.basename(name)`, or refuse the path unless `File.expand_path(path)` starts with the folder.
  unrestricted-upload: Compare `File.extname(name)` with a list of allowed ones before the file is written.

sources:
  - { kind: archive, read: [Zip.Entry.name, "Zip.InputStream*.get_next_entry.name", Zip.Entry.full_name] }

sinks:
  - weakness: path-traversal
    call:
      - File
      - "{File,IO}.{open,read,binread,readlines,foreach,write,binwrite,delete,unlink,truncate}"
      - Dir.{glob,entries,children,foreach,each_child,mkdir,rmdir}
      - FileUtils.{rm,rm_f,rm_r,rm_rf,remove,remove_dir,remove_entry,mkdir,mkdir_p,touch}
      - CSV.{open,read,foreach}
      - "{YAML,Psych,JSON}.{load_file,safe_load_file,unsafe_load_file,parse_file}"
      - send_file
    operand: 0
    shallow: true
  - weakness: path-traversal
    call:
      [
        "FileUtils.{cp,cp_r,copy,copy_file,mv,move,ln_s,install}",
        "File.{rename,symlink,link}",
        IO.copy_stream,
      ]
    operand: 0|1
    shallow: true
  - weakness: path-traversal
    call: "{open,Kernel.open}"
    when: [{ on: 0, matches: '/^(…|\||https?:)/', not: true }]
    operand: 0
  - weakness: path-traversal
    call: <Path>.{read,binread,readlines,open,write,binwrite,delete,unlink,rmtree,mkpath,children}
    operand: this
  - { weakness: path-traversal, call: "{Zip.Entry,Zip.File}.extract", operand: 0|1 }
  - weakness: unrestricted-upload
    call: "File.{open,write,binwrite}"
    when:
      - &served { near: "/^(public|public_path|public_folder)$|(^|/)public//" }
      - &named { near: /^(original_filename|filename)$/ }
      - &unchecked { near: /extname|content_type|extension|mime|allowed/i, not: true }
      - { near: /^(write|binwrite|copy_stream)$/ }
    operand: 0
    confidence: medium
  - weakness: unrestricted-upload
    call: FileUtils.{cp,copy,mv,move}
    when: [*served, *named, *unchecked]
    operand: 1
    confidence: medium

models:
  - { call: "Zip.File.{open,open_buffer}", callback: [Zip.File] }
  - { call: ["Zip.File{,()}.{each,foreach,glob}", "Gem.Package.TarReader*.each"], callback: [Zip.Entry] }
  - { call: "{File.basename,*.basename}", sanitizes: [path-traversal], leavesDots: true }
  - { call: [File.extname, "*.original_filename"], sanitizes: [path-traversal] }
  - { call: ActiveStorage.Filename().sanitized, sanitizes: [path-traversal] }
  # Rack chooses where an upload lies.
  - {
      call: "*.tempfile",
      sanitizes: &chosen [path-traversal, command-injection, argument-injection, unrestricted-upload],
    }
  - {
      call: "*.path",
      when: [{ on: this, named: "{URI,Addressable,request}*", not: true }],
      sanitizes: *chosen,
    }
  - { call: "File.{size,mtime,exist?,exists?,file?,directory?}", sanitizes: all }

examples:
  files_controller.rb: |
    class FilesController < ApplicationController
      def show
        File.read("/srv/#{params[:a]}") # ! path-traversal
        File.read(File.join('/srv', File.basename(params[:b]) + '.txt')) # ok
        send_file Rails.root.join('files', params[:c]) # ! path-traversal
        Rails.root.join('files', params[:d]).read # ! path-traversal
        FileUtils.cp(params[:upload].path, '/srv/last') # ok
        path = File.expand_path(params[:e], '/srv')
        send_file path if path.start_with?('/srv/') # ok
      end
      def create
        upload = params[:upload]
        File.open(Rails.root.join('public', upload.original_filename), 'wb') { |file| file.write(upload.read) } # ! unrestricted-upload
      end
    end
  unpack.rb: |
    def unpack(archive)
      Zip::File.open(archive) do |zip|
        zip.each { |entry| entry.extract(File.join('/srv', entry.name)) } # ! path-traversal
      end
    end
