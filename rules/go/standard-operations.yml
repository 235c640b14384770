# What the language's own text, collections and functions do with data.
library: Go

collections:
  ["{strings.Builder,bytes.Buffer,sync.Map,sync/atomic.Value,container/list.List,container/list.New()}"]
namespaces: [strings, bytes, slices, maps, sort]

operations:
  - { does: keep-text, method: [String, string] }
  - { does: lower-case, method: ToLower }
  - { does: upper-case, method: ToUpper }
  - { does: trim, method: TrimSpace }
  - { does: length, method: [len, Len] }
  - { does: measure, method: [HasSuffix, LastIndex, Count] }
  - { does: equals, method: [EqualFold, Equal] }
  - { does: contains, method: Contains }
  - { does: index-of, method: Index }
  - { does: starts-with, method: HasPrefix }
  - { does: join, method: Join }
  - { does: replace-all, method: [Replace, ReplaceAll] }
  - { does: compile-pattern, method: [Compile, MustCompile], on: "regexp{,.*}" }
  - { does: match-anywhere, method: [MatchString, Match] }
  - { does: append, method: PushBack }
  - { does: insert, method: [WriteString, WriteByte, WriteRune, PushFront] }
  - { does: insert, method: Write, onCollection: true }
  - { does: clone, method: Clone, on: "{slices,maps}" }
  - { does: merge, method: Copy, on: maps }
  - { does: keys, method: Keys, on: maps }
  - {
      does: reorder,
      method: [Sort, SortFunc, SortStableFunc, Reverse, Strings, Slice, SliceStable],
      on: "{slices,sort}",
    }
  - { does: put, method: Store, onCollection: true, arguments: 1, key: value }
  - { does: get, method: Load, onCollection: true, arguments: 0, key: value }
  - { does: put, method: [Set, Add, Store] }
  - { does: get, method: [Get, Load] }
  - {
      does: look-up,
      method:
        [
          "Find*",
          "Fetch*",
          "Query*",
          "Select*",
          "Lookup*",
          "Count*",
          "Exists*",
          "Load*",
          "GetBy*",
          "GetOne*",
          "GetAll*",
          "GetObject*",
          "Is*",
          "Has*",
          "Delete*",
          "Save*",
          "Update*",
          "Insert*",
          "Execute*",
          "find*",
          "fetch*",
          "query*",
          "lookup*",
        ],
    }
  - {
      does: convert,
      method: [String, string, "Marshal*", Join, "Trim*", "Encode*", "Sprint*", Errorf, "*Error"],
    }
  - { does: resolve-path, method: [Join, Clean, Abs, Rel, EvalSymlinks] }
  - { does: respell, method: [Parse, ParseRequestURI, FromSlash, ToSlash] }
  - { does: host, member: Host }
  - { does: host, method: Hostname }
