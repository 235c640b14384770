# What Kotlin's own text, collections and coroutines do with data. Java's operations hold too, after these.
# A property is known by its getter, `a[b]` as `get`, and a `Result` or a `Deferred` is taken for a list of one.
library: Kotlin

operations:
  - { does: length, method: [getLength, getSize], arguments: 0 }
  - { does: keep-text, method: ["trim{Indent,Margin,Start,End}", toByteArray, encodeToByteArray] }
  - { does: lower-case, method: lowercase }
  - { does: upper-case, method: uppercase }
  - { does: check-characters, method: isNullOrBlank }
  - {
      does: same,
      method: [orEmpty, asSequence, asIterable, asFlow, flowOn, buffer, receiveAsFlow],
      arguments: 0,
    }
  - { does: or-else, method: [ifEmpty, ifBlank] }
  - {
      does: measure,
      method: ["isNot{Empty,Blank}", getLastIndex, getIndices, "is{Success,Failure}"],
      arguments: 0,
    }
  - { does: compile-pattern, method: Regex }
  - { does: match-whole, method: matchEntire }
  - { does: match-anywhere, method: containsMatchIn }
  - { does: map, method: ["map{NotNull,Values,Catching,Latest}", associateWith] }
  - { does: join, method: joinToString, arguments: 1 }
  - { does: convert, method: [joinToString, decodeToString, "encodeTo*"] }
  - { does: clone-with, method: copy }
  - { does: get, method: component1, arguments: 0, key: 0 }
  - { does: get, method: [component2, getSecond], arguments: 0, key: 1 }
  - { does: get, method: [component3, getThird], arguments: 0, key: 2 }
  - {
      does: get,
      method: [first, firstOrNull, single, singleOrNull],
      onCollection: true,
      arguments: 0,
      key: 0,
    }
  - { does: get, method: [last, lastOrNull], onCollection: true, arguments: 0, key: -1 }
  - { does: get, method: [getValue, getOrNull, elementAtOrNull], arguments: 1 }
  - { does: peek, method: getValue, onCollection: true, arguments: 2 }
  - { does: peek, method: [getOrNull, getOrThrow, await, random, receive], onCollection: true, arguments: 0 }
  - { does: peek, method: ["await{Single,First}{,OrNull}", block], onCollection: true, arguments: 0 }
  - { does: unwrap-or, method: [getOrElse, getOrDefault], arguments: 1 }
  - { does: compute, method: getOrPut }
  - { does: put-entry, method: set, on: "*Map", arguments: 2 }
  - { does: append, method: [appendLine, emit, yield, send, trySend], onCollection: true }
  - { does: append-all, method: [emitAll, yieldAll], onCollection: true }
  - { does: keys, method: getKeys, arguments: 0 }
  - { does: values, method: getValues, arguments: 0 }
  - { does: entries, method: getEntries, arguments: 0 }
  - { does: copy, method: ["to{,Mutable}Map", toMutableList, toTypedArray], arguments: 0 }
  - {
      does: values,
      method: ["to{,Mutable,Sorted}Set", filterNotNull, filterIsInstance, shuffled, awaitAll],
      arguments: 0,
    }
  - { does: values, method: [take, takeLast, drop, dropLast], onCollection: true, arguments: 1, on: "?*" }
  - { does: chain, method: plus }
  - { does: flatten, method: flatten }
  - { does: enumerate, method: withIndex }
  - { does: select, method: ["filter{Not,Keys,Values,Indexed}", "sorted{By,ByDescending,With}", distinctBy] }
  - { does: find, method: [find, findLast, "{first,last,single}{,OrNull}", "{min,max}By{,OrNull}"] }
  - { does: tap, method: [onEach, onSuccess] }
  - { does: recover, method: [onFailure, recover, catch] }
  - { does: some, method: any }
  - { does: none, method: none }
  - { does: iterate, method: [all, collect, collectLatest] }
  - { does: reduce, method: fold }
  - { does: resolve-path, method: normalize }
  - { does: respell, method: [Path, div, absolute, absolutePathString, getPathString] }
