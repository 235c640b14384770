# What the language's own text, arrays and functions do with data.
# Those that read or assign variables are in src/languages/php/lower/standard-calls.ts.
library: PHP
packages: [ArrayObject, ArrayIterator, Spl, DateTime, Exception]

collections: ["{ArrayObject,ArrayIterator,SplStack,SplQueue,SplDoublyLinkedList,SplObjectStorage}"]
harmlessTypes: [int, float, bool, void, never, DateTime, DateTimeImmutable, DateTimeInterface]

names:
  # An operation on an array needs `on`, which for a function is its own name.
  Function: "{array_*,%merge,clone,iterator_to_array,sort,rsort,asort,arsort,ksort,krsort,usort,uasort,uksort,shuffle,natsort,reset,end,current,next,prev,key,map_deep}"

operations:
  - { does: keep-text, method: [strval, __toString] }
  - { does: lower-case, method: [strtolower, mb_strtolower] }
  - { does: upper-case, method: [strtoupper, mb_strtoupper] }
  - { does: trim, method: [trim, ltrim, rtrim, chop, mb_trim] }
  - { does: length, method: [count, sizeof, strlen] }
  - {
      does: check-characters,
      method: "{is_{numeric,int,integer,long,float,double,bool},ctype_{digit,alpha,alnum,xdigit,lower,upper}}",
    }
  - { does: equals, method: hash_equals }
  - { does: contains, method: [str_contains, "{,mb_}str{,i}{pos,str}", substr_count] }
  - { does: starts-with, method: str_starts_with }
  - { does: ends-with, method: str_ends_with }
  - { does: format, method: sprintf }
  - { does: join, method: [implode, join], on: "{implode,join}" }
  - { does: replace-all, method: [str_replace, str_ireplace, preg_replace], subjectAt: 2 }
  - { does: match-anywhere, method: [preg_match, preg_match_all] }
  - { does: clone, method: clone, on: <Function> }
  - { does: assign, method: "%merge", on: <Function> }
  - { does: append, method: array_push, on: <Function> }
  - { does: prepend, method: array_unshift, on: <Function> }
  - { does: take-last, method: array_pop, on: <Function> }
  - { does: take-first, method: array_shift, on: <Function> }
  - { does: peek, method: [reset, end, current, next, prev, array_first, array_last], on: <Function> }
  - { does: keys, method: [array_keys, key, array_key_first, array_key_last], on: <Function> }
  - { does: values, method: [array_values, array_slice], on: <Function> }
  - { does: same, method: [array_unique, array_filter, iterator_to_array], on: <Function>, arguments: 0 }
  - { does: same, method: ["array_{diff,intersect}{,_key,_assoc}", array_change_key_case], on: <Function> }
  - { does: reversed, method: array_reverse, on: <Function> }
  - { does: chain, method: array_merge, on: <Function> }
  - { does: splice, method: array_splice, on: <Function> }
  - { does: reorder, method: ["{,r,a,ar,k,kr,u,ua,uk,nat}sort", shuffle], on: <Function> }
  - { does: map, method: array_map, on: <Function>, functionFirst: true }
  - { does: map, method: map_deep, on: <Function> }
  - { does: select, method: array_filter, on: <Function> }
  - { does: find, method: array_find, on: <Function> }
  - { does: some, method: array_any, on: <Function> }
  - { does: iterate, method: [array_walk, array_walk_recursive, array_all], on: <Function> }
  - { does: reduce, method: array_reduce, on: <Function> }
  - { does: copy, method: "{ArrayObject,ArrayIterator}", on: "{ArrayObject,ArrayIterator}" }
  - { does: append, method: [append, push, enqueue, attach], onCollection: true }
  - { does: take-last, method: pop, onCollection: true }
  - { does: take-first, method: [shift, dequeue], onCollection: true }
  - { does: peek, method: [top, bottom, current, first, last], onCollection: true }
  - { does: same, method: [getArrayCopy, getIterator, toArray, all], onCollection: true }
  - { does: put, method: [offsetSet, put], onCollection: true }
  - { does: get, method: [offsetGet, get], onCollection: true }
  - { does: map, method: map, onCollection: true }
  - { does: select, method: filter, onCollection: true }
  - { does: iterate, method: each, onCollection: true }
  - does: look-up
    method: "{find,fetch,query,select,where,orWhere,andWhere,first,count,exists,load,get,list,search,is,has,delete,save,update,insert,create,execute,bind,setParameter,order,limit,offset,skip,take,paginate,appends,with}*"
  - does: convert
    method:
      - "{,mb_}{substr,str_pad,str_split,strrev,convert_encoding,convert_case,strimwidth}"
      - "{explode,implode,join,strtok,strtr,strrchr,str_repeat,str_getcsv,substr_replace,chunk_split,wordwrap,nl2br,iconv}"
      - "{ucfirst,lcfirst,ucwords,utf8_encode,utf8_decode,vsprintf,sprintf,print_r,var_export,serialize,str_replace}"
      - "{preg_replace,preg_replace_callback,preg_split,preg_grep,gzinflate,gzuncompress,gzdecode,str_rot13,pathinfo,dirname}"
      - array_*
      - "{max,min,reset,end,current,key,iterator_to_array}"
  - { does: resolve-path, method: realpath }
  - { does: respell, method: parse_url, arguments: 0 }
  - { does: host, member: host }
  - { does: host, method: getHost }
  - { does: judge, method: [gethostbyname, gethostbynamel, dns_get_record, ip2long, inet_pton] }

models:
  - { call: exit, exits: true }
  - { call: "{intval,floatval,doubleval,absint}", counts: 0 }
  # Numbers, flags, dates and digests.
  - call:
      - "{boolval,abs,ceil,floor,round,intdiv,number_format,ord,hexdec,bindec,dechex,crc32,range,array_sum,array_product}"
      - "{mb_strlen,str_word_count,strrpos,strripos,strcmp,strcasecmp,strncmp,strncasecmp,strspn,strcspn,version_compare,fnmatch}"
      - "{is_array,is_object,is_scalar,is_callable,is_a,is_subclass_of,gettype,get_class,get_debug_type,defined,define}"
      - "{function_exists,class_exists,method_exists,property_exists,file_exists,is_file,is_dir,is_readable,is_writable,is_uploaded_file}"
      - "{filesize,filemtime,getimagesize,mime_content_type,finfo_file,tempnam,md5_file,sha1_file,hash_file}"
      - "{date,gmdate,strftime,mktime,strtotime,checkdate,date_create,date_format,DateTime,DateTimeImmutable,DateTime.createFromFormat}"
      - "{md5,sha1,hash,hash_hmac,hash_pbkdf2,crypt,password_hash,password_verify,bin2hex,uniqid,long2ip,soundex,metaphone}"
    sanitizes: all
  - {
      call: base64_encode,
      sanitizes: [xss, sql-injection, command-injection, code-injection, header-injection, log-injection],
    }
  - {
      call: "{urldecode,rawurldecode,base64_decode,hex2bin,html_entity_decode,htmlspecialchars_decode,stripcslashes,json_decode}",
      decodes: true,
      carries: 0,
    }
  - call: "{urlencode,rawurlencode,http_build_query}"
    leavesDots: true
    sanitizes:
      [
        xss,
        sql-injection,
        command-injection,
        code-injection,
        header-injection,
        log-injection,
        path-traversal,
        ssrf,
        open-redirect,
      ]
  - { call: parse_url, when: [{ on: 1, named: "PHP_URL_{PORT,SCHEME}" }], sanitizes: all }
  - { call: array_column, carries: 0 }
  # What is left is letters, digits, spaces, dots, dashes and the like.
  - call: preg_replace
    when: [{ on: 0, matches: '/^\[\^(?=[^\]]*\.)(?:[\w .,@-]|\\[wds.-])+\][+*]?$/' }]
    leavesDots: true
    sanitizes: [xss, path-traversal, header-injection, code-injection, command-injection]
    escapesQuotes: true

channels:
  - { name: globals, holder: ["?global", "?$GLOBALS"] }

examples:
  page.php: |
    <?php
    system('ls ' . ucfirst(substr($_GET['a'], 0, 9))); // ! command-injection
    system('ls ' . md5($_GET['a']) . date('Y', $_GET['b']) . (int) $_GET['c'] . abs($_GET['d'])); // ok
    echo urlencode($_GET['a']), base64_encode($_GET['a']), preg_replace('/[^\w.-]/', '', $_GET['a']); // ok
    echo urldecode(urlencode($_GET['a'])); // ! xss
