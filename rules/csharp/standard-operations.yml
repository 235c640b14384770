# What the language's own text, collections and functions do with data.
library: The .NET base class library

collections:
  - "{,System.}{StringBuilder,StringWriter,MemoryStream,Lazy}"
  - "{,System.}{,I,IReadOnly}{List,Collection,Dictionary,Set}"
  - "{IEnumerable,%array,*Queue,*Stack,HashSet,Concurrent*,Immutable*,NameValueCollection,Hashtable}"
namespaces:
  - "{,System.}{String,Enumerable,Array,Task,Object,Char,Regex}"
  - "{char,Parallel}"

operations:
  - { does: keep-text, method: [ToString, Normalize, AsSpan, TrimStart, TrimEnd], arguments: 0 }
  - { does: lower-case, method: "ToLower{,Invariant}" }
  - { does: upper-case, method: "ToUpper{,Invariant}" }
  - { does: trim, method: Trim }
  - { does: is-empty, method: IsNullOrEmpty }
  # A blank text is a plain one.
  - { does: check-characters, method: IsNullOrWhiteSpace }
  - { does: ends-with, method: EndsWith }
  - { does: substring, method: Substring, arguments: 1 }
  - { does: length, member: [Length, Count] }
  - {
      does: measure,
      method: [GetHashCode, "Compare{,To,Ordinal}", LastIndexOf, "{,Long}Count{,Async}", Sum, Average],
    }
  - { does: measure, method: GetType, arguments: 0 }
  - { does: equals, method: Equals, arguments: 1 }
  - { does: equals-in-any-case, method: Equals }
  - { does: contains, method: [Contains, ContainsKey] }
  - { does: index-of, method: IndexOf }
  - { does: starts-with, method: StartsWith }
  - { does: format, method: Format, on: "{,System.}String" }
  - { does: concatenate, method: Concat, on: "{,System.}String" }
  - { does: join, method: Join, on: "{,System.}String" }
  - { does: overwrite, method: Replace, on: "{,System.}StringBuilder" }
  - { does: replace-all, method: Replace }
  - { does: compile-pattern, method: Regex, on: "{,System.}Regex" }
  - { does: match-anywhere, method: IsMatch }
  - { does: clone, method: [MemberwiseClone, Clone] }
  - { does: same, method: [AsEnumerable, AsQueryable, AsReadOnly, AsParallel, Cast, OfType], arguments: 0 }
  - {
      does: values,
      method:
        ["To{List,Array}{,Async}", "To{HashSet,ImmutableList,ImmutableArray,FrozenSet}", Distinct, Order],
      arguments: 0,
      onCollection: true,
    }
  - { does: values, method: [Skip, Take, SkipLast, TakeLast, Except, Intersect], onCollection: true }
  - { does: chain, method: [Concat, Union], onCollection: true }
  - { does: reorder, method: [Sort, Reverse, RemoveAll, RemoveRange], onCollection: true }
  - { does: append, method: [Add, Append, AppendLine, AddLast, Enqueue, Push, TryAdd], arguments: 1 }
  - { does: append-all, method: [AddRange, UnionWith] }
  - { does: prepend, method: AddFirst }
  - { does: insert-at, method: Insert, on: "{,System.}{,I}List" }
  - { does: overwrite, method: [Insert, Write, WriteLine], onCollection: true }
  - { does: put-entry, method: [Add, Set], arguments: 2, onCollection: true }
  - { does: put-if-absent, method: TryAdd, onCollection: true }
  - { does: compute, method: [GetOrAdd, AddOrUpdate] }
  - {
      does: get,
      method: [TryGetValue, GetValueOrDefault, Get, ElementAt, ElementAtOrDefault],
      onCollection: true,
    }
  - { does: get, method: "First{,OrDefault}", onCollection: true, arguments: 0, key: 0 }
  - { does: get, method: "Last{,OrDefault}", onCollection: true, arguments: 0, key: -1 }
  - { does: peek, method: ["{First,Last,Single}{,OrDefault}{,Async}", Peek, Min, Max], arguments: 0 }
  - { does: peek, method: "Try{Peek,Dequeue,Pop,Take}" }
  - { does: take-first, method: Dequeue }
  - { does: take-last, method: Pop }
  - { does: remove, method: RemoveAt, onCollection: true }
  - { does: remove-item, method: Remove, arguments: 1, onCollection: true }
  - { does: clear, method: Clear }
  - { does: map, method: [Select, ConvertAll] }
  - { does: flat-map, method: SelectMany, arguments: 1 }
  - { does: combine, method: Zip, arguments: 2 }
  - { does: select, method: [Where, FindAll, "{Order,Then}By{,Descending}", "{Take,Skip}While", DistinctBy] }
  # Dynamic LINQ's conditions are texts, which are no part of the items.
  - { does: same, method: [Where, "{Order,Then}By{,Descending}"] }
  - { does: find, method: ["{First,Last,Single}{,OrDefault}{,Async}", "{Min,Max}By"] }
  - { does: find, method: [Find, FindLast], onCollection: true }
  - { does: some, method: ["Any{,Async}"] }
  - { does: some, method: Exists, on: "{,System.}{Array,List}" }
  - { does: iterate, method: [ForEach, ForEachAsync, All] }
  - { does: continue, method: ContinueWith }
  - { does: list, method: WhenAll, on: "{,System.}Task" }
  - does: look-up
    method:
      [
        "Find*",
        "Fetch*",
        "Query*",
        "Lookup*",
        "Exists*",
        "Load*",
        "Get*By*",
        "GetAll*",
        "Search*",
        "Is*",
        "Has*",
        "Delete*",
        "Save*",
        "Update*",
        "Insert*",
        "Execute*",
        "Count*",
      ]
  - does: convert
    method:
      [
        String,
        ToString,
        Join,
        Concat,
        Trim,
        "*Encode",
        "*Decode",
        "Serialize{,Object}",
        GetBytes,
        GetString,
        ToBase64String,
        "*Exception",
      ]
  - { does: resolve-path, method: GetFullPath }
  - { does: resolve-path, method: [FileInfo, DirectoryInfo], on: "{,System.}{File,Directory}Info" }
  - { does: respell, method: [Combine, Join, MapPath, Uri, UriBuilder, TryCreate] }
  - { does: respell, member: [AbsoluteUri, OriginalString] }
  - { does: host, member: [Host, DnsSafeHost, IdnHost, Authority] }
  - { does: judge, member: [IsLoopback, IsAbsoluteUri] }
