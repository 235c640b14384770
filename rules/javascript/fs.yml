library: Files and paths
packages: [fs, path, fs-extra, graceful-fs, sanitize-filename, filenamify, file-type, mime, mime-types]

names:
  Fs: "{fs,fs/promises,fs-extra,graceful-fs}{,.promises}"

sinks:
  - weakness: path-traversal
    call:
      - <Fs>.{readFile,writeFile,appendFile,open,opendir,readdir,readlink,unlink,rm,rmdir,mkdir,chmod,chown,truncate}{,Sync}
      - <Fs>.{readJson,writeJson,outputFile,remove,emptyDir,ensureDir}{,Sync}
      - <Fs>.{createReadStream,createWriteStream}
      - "{require,import}"
    operand: 0
    shallow: true
  - weakness: path-traversal
    call: <Fs>.{rename,copyFile,cp,link,symlink,copy,move}{,Sync}
    operand: 0|1
    shallow: true

models:
  - call: ["path{,.posix,.win32}.{basename,extname}", sanitize-filename, filenamify]
    sanitizes: [path-traversal]
  # The kind of a file is named from a fixed table.
  - call:
      - file-type.{fromBuffer,fileTypeFromBuffer}
      - "{mime,mime-types}.{getExtension,extension}"
    sanitizes: all

examples:
  files.js: |
    const fs = require('fs');
    const path = require('path');
    async function handle(req, res) {
      const { a, b, c } = req.query;
      fs.readFileSync(path.join('/srv', a)); // ! path-traversal
      await fs.promises.unlink(a.replace('../', '')); // ! path-traversal
      fs.readFileSync(path.join('/srv', path.basename(a))); // ok
      fs.writeFileSync('/srv/log', a);
      res.sendFile(a); // ! path-traversal
      res.sendFile(a, { root: '/srv' }); // ok
      fs.renameSync(req.file.path, '/srv/upload'); // ok
      fs.renameSync(req.file.path, req.file.originalname); // ! path-traversal
      const full = path.resolve('/srv', b);
      if (!full.startsWith('/srv' + path.sep) || c.includes('..')) return;
      fs.createReadStream(full);
      fs.createReadStream('/srv/' + c);
    }
