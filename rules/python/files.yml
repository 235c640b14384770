library: Files and paths
packages: [os, io, pathlib, shutil, codecs, gzip, bz2, tarfile, zipfile, shelve, aiofiles]

names:
  Path: '{pathlib.*,?path}'

sinks:
  - weakness: path-traversal
    call:
      - open
      - '{builtins,io,os,codecs,aiofiles,gzip,bz2,tarfile,shelve}.open'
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

behaviours:
  - call: '{os.path,posixpath,ntpath}.basename'
    sanitizes: [path-traversal]
  - call: '*.resolve().is_relative_to'
    validates: { operand: this, for: [path-traversal] }
  - call: '*.resolve().relative_to'
    validates: { operand: this, for: [path-traversal], orThrows: true }
  # What a file holds is not its name.
  - call: <Path>.{read_text,read_bytes}
    sanitizes: all
