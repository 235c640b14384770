library: Files and paths
packages: [os, io, pathlib, shutil, codecs, gzip, bz2, tarfile, zipfile, shelve, aiofiles]

names:
  Path: "{pathlib.*,?path}"

sinks:
  - weakness: path-traversal
    call:
      - open
      - "{builtins,io,os,codecs,aiofiles,gzip,bz2,tarfile,shelve}.open"
      - os.{remove,unlink,rmdir,removedirs,mkdir,makedirs,listdir,scandir,walk,stat,chmod,chown,truncate}
      - os.path.{exists,isfile,isdir,getsize}
      - shutil.rmtree
      - zipfile.ZipFile
    operand: 0|file|path|filename
  - weakness: path-traversal
    call:
      - shutil.{copy,copy2,copyfile,copytree,move}
      - os.{rename,replace,link,symlink}
    operand: 0|1|src|dst
  - weakness: path-traversal
    call: <Path>.{open,read_text,read_bytes,write_text,write_bytes,unlink,rmdir,mkdir,touch,exists,is_file,is_dir,iterdir,glob,stat,chmod}
    operand: this

models:
  - call: "{os.path,posixpath,ntpath}.basename"
    sanitizes: [path-traversal]
  - call: "*.resolve().is_relative_to"
    validates: { operand: this, for: [path-traversal] }
  - call: "*.resolve().relative_to"
    validates: { operand: this, for: [path-traversal], orThrows: true }
  # What a file holds is not its name.
  - call: <Path>.{read_text,read_bytes}
    sanitizes: all

examples:
  paths.py: |
    import os
    import io, shutil
    from pathlib import Path
    from flask import send_file, send_from_directory
    from werkzeug.utils import secure_filename
    from flask import request
    def handle():
        value = request.args['q']
        open(os.path.join('files', value))  # ! path-traversal
        open(os.path.join('files', os.path.basename(value)))  # ok
        open('log.txt', 'a').write(value)  # ok
        shutil.copy('a', value)  # ! path-traversal
        (Path('files') / value).read_text()  # ! path-traversal
        (Path('files') / Path(value).name).read_text()  # ok
        Path('log.txt').write_text(value)  # ok
        send_file(value)  # ! path-traversal
        send_file(io.BytesIO(value.encode()))  # ok
        send_from_directory('files', value)
        upload = request.files['file']
        upload.save('files/' + upload.filename)  # ! path-traversal
        upload.save('files/' + secure_filename(upload.filename))  # ok
        full = os.path.realpath(os.path.join('/srv/files', value))
        if full.startswith('/srv/files/'):
            open(full)  # ok
        resolved = (Path('files') / value).resolve()
        if resolved.is_relative_to(Path('files').resolve()):
            resolved.read_text()  # ok
        joined = os.path.join('/srv/files', request.args['other'])
        if joined.startswith('/srv/files/'):
            open(joined)  # ! path-traversal
