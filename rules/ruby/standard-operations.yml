# What the core's and Active Support's text, collections and procs do with data.
# A method with `!` that changes its receiver is lowered to an assignment of the one without.
library: Ruby

collections:
  - "{Array,Hash,Set,Queue,StringIO,OpenStruct,Thread.Queue,Concurrent.Map,HashWithIndifferentAccess}{,()}"
namespaces: [Kernel]

operations:
  - { does: join, method: join }
  - { does: append, method: ["<<", push, append, add, enq], onCollection: true }
  - { does: append-all, method: concat, onCollection: true }
  - { does: prepend, method: [unshift, prepend], onCollection: true }
  - { does: insert-at, method: insert, onCollection: true }
  - { does: overwrite-all, method: replace, onCollection: true }
  - { does: concatenate, method: ["<<", concat] }
  - {
      does: keep-text,
      method: [to_s, to_str, to_sym, intern, chomp, lstrip, rstrip, squish, force_encoding, scrub],
    }
  - { does: lower-case, method: downcase }
  - { does: upper-case, method: upcase }
  - { does: trim, method: strip }
  - { does: length, method: [length, size] }
  - {
      does: measure,
      method: [bytesize, "respond_to?", "frozen?", "zero?", "positive?", "between?", casecmp, object_id],
    }
  - { does: is-empty, method: "empty?" }
  - { does: equals, method: ["eql?", "equal?"] }
  - { does: equals-in-any-case, method: "casecmp?" }
  - { does: ends-with, method: ["end_with?", "ends_with?"] }
  - { does: starts-with, method: ["start_with?", "starts_with?"] }
  - { does: contains, method: ["include?", "member?", "key?", "has_key?", "value?", "has_value?", "cover?"] }
  - { does: index-of, method: index, arguments: 1 }
  - { does: format, method: [format, sprintf], on: "{format,sprintf,Kernel}" }
  - { does: replace-first, method: sub }
  - { does: replace-all, method: [gsub, tr] }
  - { does: compile-pattern, method: [Regexp, compile], on: Regexp }
  - { does: match-anywhere, method: [match, "match?", "==="] }
  - { does: equals, method: "===" }
  - { does: clone, method: [dup, clone] }
  - { does: clone-deeply, method: deep_dup }
  - does: same
    method:
      [
        dup,
        clone,
        to_a,
        to_set,
        to_hash,
        to_proc,
        lazy,
        compact,
        compact_blank,
        with_indifferent_access,
        symbolize_keys,
        stringify_keys,
        deep_symbolize_keys,
        deep_stringify_keys,
        to_h,
        each,
        each_entry,
      ]
    arguments: 0
  - { does: same, method: [except, without, excluding], onCollection: true }
  - { does: list, method: [Array, wrap], on: Array }
  - { does: assign, method: ["merge!", "reverse_merge!", "deep_merge!"] }
  - { does: merge, method: update, onCollection: true }
  - { does: put-entry, method: store, onCollection: true }
  - { does: get, method: [fetch, require, at], arguments: 1 }
  - { does: get, method: fetch }
  - { does: keys, method: keys }
  - { does: values, method: [values, values_at, fetch_values] }
  - { does: pairs, method: "%pairs" }
  - { does: get, method: first, arguments: 0, key: 0, onCollection: true }
  - { does: get, method: last, arguments: 0, key: -1, onCollection: true }
  - { does: peek, method: [first, last, sample, min, max], arguments: 0 }
  - { does: take-first, method: [shift, deq] }
  - { does: take-last, method: pop }
  - { does: take-first, method: delete, onCollection: true }
  - { does: reversed, method: reverse, onCollection: true }
  - { does: sorted, method: [sort, shuffle, uniq, rotate, take, drop, first, last], onCollection: true }
  - { does: flatten, method: flatten, onCollection: true }
  - { does: zip, method: zip, onCollection: true }
  - { does: clear, method: clear }
  - { does: map, method: [map, collect, filter_map, with_index, to_h] }
  - { does: flat-map, method: [flat_map, collect_concat] }
  - {
      does: select,
      method:
        [
          select,
          filter,
          reject,
          find_all,
          take_while,
          drop_while,
          sort_by,
          uniq,
          keep_if,
          delete_if,
          group_by,
          partition,
          index_by,
          each_slice,
          each_cons,
          in_groups_of,
          transform_values,
          transform_keys,
          deep_transform_keys,
          deep_transform_values,
        ],
    }
  - { does: find, method: [find, detect, min_by, max_by] }
  - {
      does: iterate,
      method:
        [
          each,
          each_pair,
          each_value,
          each_entry,
          each_with_index,
          each_key,
          each_line,
          reverse_each,
          find_each,
          "all?",
        ],
    }
  - { does: some, method: "any?" }
  - { does: none, method: "none?" }
  - { does: reduce, method: [reduce, inject] }
  - { does: continue, method: [then, yield_self] }
  - { does: run-with, method: [instance_eval, instance_exec] }
  - { does: supply, method: [Thread, Fiber], on: "{Thread,Fiber}" }
  - does: look-up
    method:
      [
        "find*",
        "fetch*",
        "lookup*",
        "count*",
        "exists*",
        "load_*",
        "delete*",
        "destroy*",
        "save*",
        "update*",
        "create*",
        "insert*",
        "search*",
        "page*",
        "per",
        "*?",
      ]
  - { does: convert, method: [to_s, inspect, to_json, join, strip, pack, encode, "*Error"] }
  - { does: resolve-path, method: [expand_path, realpath, realdirpath, absolute_path, cleanpath] }
  - { does: respell, method: [join, dirname, Pathname, URI, parse, to_path] }
  - { does: judge, member: ["private?", "loopback?", "link_local?"] }
  - { does: host, member: [host, hostname] }
