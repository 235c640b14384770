# What the language's own text, collections and functions do with data.
library: Java

collections:
  - "*{List,Map,Set,Vector,Deque,Queue,Stack,Hashtable,Properties,Builder,Buffer,StringWriter,Array}{,()}"
  - "*.{Collection,Iterable,AtomicReference,ThreadLocal}"
namespaces: ["*{String,Objects,StringUtils,CompletableFuture}"]

operations:
  - { does: keep-text, method: [toString, valueOf, intern, stripLeading, stripTrailing] }
  - { does: lower-case, method: toLowerCase }
  - { does: upper-case, method: toUpperCase }
  - { does: trim, method: [trim, strip] }
  - { does: character-at, method: charAt }
  - { does: length, method: [length, size] }
  - { does: length, member: length }
  - {
      does: measure,
      method: [count, isEmpty, isBlank, hashCode, compareTo, endsWith, lastIndexOf, hasNext, hasMoreElements],
    }
  - { does: equals, method: [equals, equalsIgnoreCase, contentEquals] }
  - { does: contains, method: [contains, containsKey] }
  - { does: index-of, method: indexOf }
  - { does: starts-with, method: startsWith }
  - { does: format, method: [format, formatted] }
  - { does: concatenate, method: concat }
  - { does: join, method: join }
  - { does: replace-all, method: [replace, replaceAll] }
  - { does: replace-first, method: replaceFirst }
  - { does: compile-pattern, method: compile, on: "*Pattern{,.compile}" }
  - { does: matcher, method: matcher }
  - { does: match-whole, method: matches }
  - { does: match-anywhere, method: find }
  - { does: append, method: [add, append, addLast, addElement, offer, offerLast, push] }
  - { does: append-all, method: addAll }
  - { does: insert, method: [addFirst, offerFirst] }
  - { does: insert, method: [insert, write], onCollection: true }
  - { does: put-entry, method: [put, putIfAbsent] }
  - { does: put, method: [set, setProperty, setAttribute] }
  - { does: get, method: [get, getOrDefault, getProperty, getAttribute, elementAt] }
  - { does: keys, method: keySet }
  - { does: values, method: values }
  - { does: merge, method: putAll, onCollection: true }
  - { does: take-last, method: [pop, removeLast, pollLast] }
  - { does: take-first, method: [remove, poll, removeFirst, pollFirst] }
  - { does: select, method: peek }
  - { does: peek, method: [peek, getFirst, getLast, next, nextElement] }
  - { does: reorder, method: [sort, reverse] }
  - { does: clear, method: clear }
  - { does: set-property, method: "set{A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W,X,Y,Z}*" }
  - { does: get-property, method: "get*" }
  - {
      does: continue,
      method:
        [
          thenApply,
          thenAccept,
          thenCompose,
          thenApplyAsync,
          thenAcceptAsync,
          thenComposeAsync,
          ifPresent,
          subscribe,
        ],
    }
  - { does: map, method: [map, flatMap, mapToObj] }
  - { does: select, method: [filter, sorted] }
  - { does: iterate, method: [forEach, anyMatch, allMatch, noneMatch] }
  - { does: reduce, method: reduce }
  - { does: recover, method: [exceptionally, orElseGet] }
  - { does: supply, method: supplyAsync }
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
          "load*",
          "getBy*",
          "getOne*",
          "getAll*",
          "getObject*",
          "is*",
          "has*",
          "delete*",
          "save*",
          "update*",
          "insert*",
          "execute*",
        ],
    }
  - { does: look-up, method: [findById, findAll, findOne], on: "*" }
  - {
      does: convert,
      method:
        [
          String,
          toString,
          valueOf,
          join,
          concat,
          trim,
          "encode*",
          decode,
          orElse,
          writeValueAsString,
          "*Error",
          "*Exception",
        ],
    }
  - { does: resolve-path, method: [normalize, toRealPath, getCanonicalPath, getCanonicalFile] }
  - {
      does: respell,
      method:
        [
          resolve,
          toAbsolutePath,
          getAbsolutePath,
          getAbsoluteFile,
          File,
          toFile,
          toPath,
          getPath,
          get,
          of,
          parse,
          create,
          URL,
          URI,
          toURL,
          toURI,
        ],
    }
  - { does: host, method: [getHost, getAuthority] }
