# What the language's own text, collections and functions do with data.
library: Java

collections:
  - "*{List,Map,Set,Vector,Deque,Queue,Stack,Hashtable,Properties,Builder,Buffer,StringWriter,Array}{,()}"
  - "*.{Collection,Iterable,AtomicReference,ThreadLocal,InheritableThreadLocal,CompletableFuture}"
namespaces:
  - "*{String,Objects,StringUtils,CompletableFuture}"
  - "java.util.{Arrays,Collections,List,Set,Map,Optional,stream.Stream}"
  - java.lang.ThreadLocal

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
  - { does: insert, method: replace, onCollection: true, arguments: 3 }
  - { does: put-if-absent, method: replace, onCollection: true, arguments: 2 }
  - { does: put, method: setValue, onCollection: true, arguments: 1, key: 1 }
  - { does: update, method: [removeIf, replaceAll, updateAndGet, getAndUpdate], arguments: 1 }
  - { does: replace-all, method: [replace, replaceAll] }
  - { does: replace-first, method: replaceFirst }
  - { does: compile-pattern, method: compile, on: "*Pattern{,.compile}" }
  - { does: matcher, method: matcher }
  - { does: match-whole, method: matches }
  - { does: match-anywhere, method: find }
  - { does: class-of, member: class }
  - { does: class-of, method: getClass, key: class }
  - { does: class-named, method: forName, on: java.lang.Class, key: class }
  - { does: method-named, method: [getMethod, getDeclaredMethod] }
  - { does: field-named, method: [getField, getDeclaredField] }
  - { does: constructor-of, method: [getConstructor, getDeclaredConstructor] }
  - { does: invoke, method: invoke }
  - { does: instantiate, method: newInstance }
  - { does: read-field, method: get, arguments: 1 }
  - { does: write-field, method: set, arguments: 2 }
  - {
      does: copy,
      method:
        [
          "{Array,Linked,CopyOnWriteArray}List",
          Vector,
          ArrayDeque,
          "{Hash,LinkedHash,Tree,ConcurrentHash}{Set,Map}",
        ],
      on: "java.util.{,concurrent.}{ArrayList,LinkedList,Vector,ArrayDeque,CopyOnWriteArrayList,HashSet,LinkedHashSet,TreeSet,HashMap,LinkedHashMap,TreeMap,ConcurrentHashMap}",
    }
  - { does: copy, method: copyOf, on: "java.util.{List,Set,Map,Arrays}" }
  - { does: clone, method: clone }
  - { does: list, method: [asList, of], on: "java.util.{Arrays,stream.Stream}" }
  - { does: pair-up, method: [of, singletonMap], on: "java.util.{Map,Collections}" }
  - { does: same, method: "{unmodifiable,synchronized}*", on: java.util.Collections }
  - {
      does: wrap,
      method: [of, ofNullable, completedFuture],
      on: "java.util.{Optional,concurrent.CompletableFuture}",
    }
  - {
      does: values,
      method: [stream, parallelStream, iterator, elements, distinct, limit, skip, toList, findFirst, findAny],
      onCollection: true,
    }
  - { does: values, method: stream, on: java.util.Arrays }
  - { does: values, method: toArray }
  - { does: values, method: collect, given: "*to{List,Set,UnmodifiableList,UnmodifiableSet,Collection}()" }
  - { does: slice, method: subList }
  - { does: insert, method: [add, offer], on: "*Priority{,Blocking}Queue" }
  - { does: insert, method: fill, on: java.util.Arrays }
  - { does: insert, method: [complete, compareAndSet], onCollection: true }
  - { does: update, method: setAll, on: java.util.Arrays }
  - { does: prepend, method: push, on: "*{Deque,LinkedList}" }
  - { does: take-first, method: pop, on: "*{Deque,LinkedList}" }
  - { does: append, method: [add, append, addLast, addElement, offer, offerLast, push] }
  - { does: append, method: put, onCollection: true, arguments: 1 }
  - { does: append-all, method: addAll }
  - { does: prepend, method: [addFirst, offerFirst] }
  - { does: insert, method: [insert, write], onCollection: true }
  - { does: put-entry, method: put }
  - { does: put-if-absent, method: putIfAbsent }
  - { does: compute, method: [compute, computeIfAbsent, computeIfPresent, merge] }
  - { does: put, method: [set, lazySet], onCollection: true, arguments: 1, key: value }
  - {
      does: get,
      method: [getFirst, peekFirst, firstElement, getKey],
      onCollection: true,
      arguments: 0,
      key: 0,
    }
  - { does: get, method: [getLast, peekLast, lastElement], onCollection: true, arguments: 0, key: -1 }
  - { does: get, method: getValue, onCollection: true, arguments: 0, key: 1 }
  - { does: peek, method: [get, join, take, element], onCollection: true, arguments: 0 }
  - { does: peek, method: orElseThrow, onCollection: true }
  - { does: unwrap-or, method: [orElse, getNow], onCollection: true }
  - { does: unwrap-or, method: orElseGet }
  - { does: entries, method: entrySet }
  - { does: put, method: [set, setProperty, setAttribute] }
  - { does: get, method: [get, getOrDefault, getProperty, getAttribute, elementAt] }
  - { does: keys, method: keySet }
  - { does: values, method: values }
  - { does: merge, method: putAll, onCollection: true }
  - { does: take-last, method: [pop, removeLast, pollLast] }
  - { does: take-first, method: [remove, poll, removeFirst, pollFirst] }
  - { does: tap, method: [peek, whenComplete, whenCompleteAsync] }
  - { does: peek, method: [peek, getFirst, getLast, next, nextElement] }
  - { does: reorder, method: [sort, reverse, listIterator, removeAll, retainAll] }
  - { does: reorder, method: [sort, reverse, shuffle, swap, rotate], on: "java.util.{Arrays,Collections}" }
  - { does: clear, method: clear }
  - { does: set-property, method: "set{A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W,X,Y,Z}*" }
  - { does: get-property, method: "get*" }
  - { does: continue, method: [subscribe, transform] }
  - { does: map, method: [map, mapToObj, "{thenApply,thenAccept,handle}{,Async}"] }
  - { does: flat-map, method: [flatMap, "thenCompose{,Async}"] }
  - { does: combine, method: "{thenCombine,thenAcceptBoth}{,Async}" }
  - { does: select, method: [filter, sorted] }
  - { does: iterate-entries, method: forEach }
  - {
      does: iterate,
      method: [forEachRemaining, forEachOrdered, anyMatch, allMatch, noneMatch, ifPresent, ifPresentOrElse],
    }
  - { does: reduce, method: reduce }
  - { does: recover, method: [exceptionally, or] }
  - { does: supply, method: [submit, schedule, scheduleAtFixedRate, scheduleWithFixedDelay] }
  - { does: supply, method: execute, on: "*Executor*" }
  - {
      does: supply,
      method: [supplyAsync, runAsync, withInitial, generate, FutureTask, Thread],
      on: "java.{lang.{Thread,ThreadLocal},util.stream.Stream,util.concurrent.{CompletableFuture,FutureTask}}",
    }
  - { does: supply-all, method: invokeAll }
  - { does: supply-any, method: invokeAny }
  - { does: forward, method: start, arguments: 0, key: run }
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
