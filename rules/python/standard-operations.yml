# What the language's own text, collections and functions do with data.
library: Python

collections:
  - "{list,dict,set,frozenset,tuple,bytearray}{,()}"
  - collections.{deque,defaultdict,OrderedDict,Counter,ChainMap}{,()}
  - "{queue,asyncio,multiprocessing}.*Queue{,()}"
  - "{io.StringIO,io.BytesIO,configparser.*ConfigParser}{,()}"
  - typing.{List,Dict,Set}
namespaces: [str, functools, itertools, heapq, copy, asyncio]

operations:
  - { does: keep-text, method: [str, lstrip, rstrip, casefold] }
  - { does: lower-case, method: lower }
  - { does: upper-case, method: upper }
  - { does: trim, method: strip }
  - { does: length, method: len }
  - { does: measure, method: [count, endswith, isinstance, bool, hash] }
  - { does: check-characters, method: [isdigit, isdecimal, isnumeric, isalnum, isalpha, isidentifier] }
  - { does: index-of, method: [index, find], on: "?" }
  - { does: starts-with, method: [startswith, is_relative_to] }
  - { does: format, method: format }
  - { does: join, method: join }
  - { does: replace-all, method: replace }
  - { does: compile-pattern, method: compile, on: "{re,regex}{,.compile}" }
  - { does: match-whole, method: fullmatch }
  - { does: match-start, method: match }
  - { does: match-anywhere, method: search }
  - {
      does: copy,
      method: [list, dict, tuple, OrderedDict, deque],
      on: "{list,dict,tuple,collections,collections.OrderedDict,collections.deque}",
    }
  - { does: clone, method: [copy, deepcopy], on: "copy{,.copy,.deepcopy}" }
  - { does: clone, method: copy, onCollection: true }
  - { does: copy, method: copy, onCollection: true }
  - { does: measure, method: index, onCollection: true }
  - { does: same, method: [__enter__, __aenter__] }
  - { does: measure, method: [__exit__, __aexit__] }
  - {
      does: same,
      method: [create_task, ensure_future, wait_for, shield, run],
      on: "asyncio{,.create_task,.ensure_future,.wait_for,.shield,.run}",
    }
  - { does: list, method: gather, on: "asyncio{,.gather}" }
  - { does: values, method: islice, on: "itertools{,.islice}" }
  - { does: unwrap-or, method: next, on: next, onCollection: true }
  - { does: insert, method: heappush, on: "heapq{,.heappush}" }
  - { does: peek, method: heappop, on: "heapq{,.heappop}" }
  - { does: forward, method: start, arguments: 0, key: run }
  - { does: put-if-absent, method: setdefault, onCollection: true }
  - { does: append, method: [append, add] }
  - { does: append, method: [put, put_nowait], on: "*Queue()" }
  - { does: append-all, method: extend }
  - { does: prepend, method: appendleft }
  - { does: insert, method: [insert, write], onCollection: true }
  - { does: put, method: [set, put] }
  - { does: take-first, method: [get, get_nowait], on: "*Queue()" }
  - { does: get, method: get }
  - { does: keys, method: keys }
  - { does: values, method: values }
  - { does: entries, method: items }
  - { does: merge, method: update, onCollection: true }
  - { does: take-last, method: pop }
  - { does: take-first, method: popleft }
  - { does: reorder, method: [sort, reverse, remove], onCollection: true }
  - { does: clear, method: clear }
  - { does: map, method: map, on: map, functionFirst: true }
  - { does: select, method: filter, on: filter, functionFirst: true }
  - { does: reduce, method: reduce, on: "functools{,.reduce}", functionFirst: true }
  - {
      does: look-up,
      method:
        [
          "find*",
          "fetch*",
          "query*",
          "select*",
          "lookup*",
          "count*",
          "exists*",
          "load_*",
          "get_by*",
          "get_one*",
          "get_all*",
          "get_object*",
          filter_by,
          "is_*",
          "has_*",
          "delete*",
          "save*",
          "update*",
          "insert*",
          "execute*",
        ],
    }
  - { does: look-up, method: [find_one, filter_by, get_object_or_404], on: "*" }
  - {
      does: convert,
      method:
        [
          str,
          repr,
          dumps,
          jsonify,
          dict,
          join,
          "*strip",
          "encode*",
          decode,
          b64encode,
          "*Error",
          "*Exception",
        ],
    }
  - { does: resolve-path, method: [resolve, realpath, abspath, normpath, relpath] }
  - { does: respell, method: [join, joinpath, absolute, Path, PurePath, urlparse, urlsplit] }
  - { does: host, member: [host, hostname, netloc] }
