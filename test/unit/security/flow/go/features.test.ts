import { describeFeatures } from '../../../../support/features';
import { GO } from './go-file';

describeFeatures(GO, 'Go pointers and structs', {
  'a pointer to a variable': `
    one, two := "x", "x"
    p := &one
    *p = input
    found(one)
    found(*p)
    clean(two)`,
  'pointers to pointers': `
    text, other := "x", "x"
    p := &text
    pp := &p
    **pp = input
    found(text)
    clean(other)`,
  'pointers as arguments': `
    var one, two string
    fill(&one, input); fill(&two, "x")
    found(one)
    clean(two)
    ---
    func fill(to *string, text string) { *to = text }`,
  'pointers to fields': `
    var box Box
    p := &box.a
    *p = input
    found(box.a)
    clean(box.b)`,
  'a read through a pointer after a write': `
    text, other := "x", "x"
    p, q := &text, &other
    text = input
    found(*p)
    clean(*q)`,
  'a struct is copied into a call': `
    one, two := Box{}, Box{}
    byValue(one, input); byPointer(&two, input)
    clean(one.a)
    found(two.a)
    ---
    func byValue(box Box, text string) { box.a = text }
    func byPointer(box *Box, text string) { box.a = text }`,
  'value and pointer receivers': `
    one, two := Box{}, Box{}
    one.byValue(input); two.byPointer(input)
    clean(one.a)
    found(two.a)
    ---
    func (box Box) byValue(text string) { box.a = text }
    func (box *Box) byPointer(text string) { box.a = text }`,
  'a struct written through a pointer': `
    box := new(Box)
    *box = Box{a: input}
    found(box.a)
    clean((*box).b)`,
  'two pointers to one struct': `
    one := &Box{}
    same, outer := one, Box{next: one}
    same.a = input
    found(one.a)
    found(outer.next.a)
    clean(one.b + outer.a)`,
  'literals of structs': `
    one := Box{"x", input, nil}
    found(one.b)
    clean(one.a)
    two := struct{ a, b string }{input, "x"}
    found(two.a)
    clean(two.b)`,
  'a linked list walked in a loop': `
    for at := (&Box{next: &Box{next: &Box{a: input}}}); at != nil; at = at.next {
      found(at.a)
      clean(at.b)
    }`,
  embedding: `
    outer := Outer{Box: Box{a: input}}
    found(outer.a)
    found(outer.read())
    clean(outer.b)
    ---
    type Outer struct { Box }
    func (box Box) read() string { return box.a }`,
  'a method that hides an embedded one': `
    clean(Outer{&Box{}}.change(input))
    found(Outer{&Box{}}.Box.change(input))
    ---
    type Outer struct { *Box }
    func (*Box) change(text string) string { return text }
    func (Outer) change(text string) string { return "x" }`,
  'variables of the package': `
    keep(input)
    found(kept)
    clean(other)
    ---
    var kept, other string
    func keep(text string) { kept = text }`,
});

describeFeatures(GO, 'Go types and functions', {
  interfaces: `
    found(run(Same{}, input))
    clean(run(&Fixed{}, input))
    ---
    type Changer interface { Change(string) string }
    type Same struct{}
    type Fixed struct{}
    func (Same) Change(text string) string { return text }
    func (*Fixed) Change(string) string { return "x" }
    func run(changer Changer, text string) string { return changer.Change(text) }`,
  'type assertions': `
    var text, box any = input, Box{a: input}
    found(text.(string))
    if held, ok := box.(Box); ok {
      found(held.a)
      clean(held.b + fmt.Sprint(ok))
    }`,
  'type switches': `
    for _, item := range []any{input, &Box{b: input}, 1} {
      switch held := item.(type) {
      case string:
        found(held)
      case *Box:
        found(held.b)
      }
    }`,
  'named types and conversions': `
    found(Name(input).text())
    clean(Name(input).fixed())
    found(string([]byte(input)))
    found(string([]rune(input)))
    clean(fmt.Sprint(len(input)))
    ---
    type Name string
    func (name Name) text() string { return string(name) }
    func (name Name) fixed() string { return "x" }`,
  'aliases of types, constraints and instantiation': `
    var (
      box  = Same{a: input, b: \`x\`}
      pick = first[string]
    )
    found(pick(box.a, box.b))
    clean(pick(box.b, box.a))
    ---
    type Same = Box
    func first[T ~string](one, _ T) T { return one }`,
  'methods of a function type': `
    found(Step(func(text string) string { return text }).run(input))
    ---
    type Step func(string) string
    func (step Step) run(text string) string { return step(text) }`,
  'generic functions': `
    found(first(input, "x"))
    clean(first[string]("x", input))
    found(each([]string{input}, func(text string) string { return text })[0])
    clean(each([]string{input}, func(string) string { return "x" })[0])
    ---
    func first[T any](one, two T) T { return one }
    func each[T, R any](items []T, change func(T) R) (all []R) {
      for _, item := range items { all = append(all, change(item)) }
      return
    }`,
  'generic types': `
    one, two := &Stack[string]{}, &Stack[string]{}
    one.push(input); two.push("x")
    found(one.top())
    clean(two.top())
    ---
    type Stack[T any] struct { items []T }
    func (s *Stack[T]) push(item T) { s.items = append(s.items, item) }
    func (s *Stack[T]) top() T { return s.items[len(s.items)-1] }`,
  'several results': `
    one, two := swap(input, "x")
    clean(one)
    found(two)
    one, two = swap(swap(input, "x"))
    found(one)
    clean(two)
    ---
    func swap(one, two string) (first, second string) { first, second = two, one; return }`,
  'variadic functions': `
    found(second("x", input))
    clean(second(input, "x"))
    found(second([]string{"x", input}...))
    ---
    func second(parts ...string) string { return parts[1] }`,
  'method values and expressions': `
    one, two := Box{a: input}.read, Box{b: input}.read
    found(one())
    clean(two())
    found(Box.read(Box{a: input}))
    clean((*Box).read(&Box{b: input}))
    ---
    func (box Box) read() string { return box.a }`,
  'closures with state': `
    put, get := cell()
    _, other := cell()
    put(input)
    found(get())
    clean(other())
    ---
    func cell() (func(string), func() string) {
      held := "x"
      return func(text string) { held = text }, func() string { return held }
    }`,
  'closures that write variables': `
    one, two := "x", "x"
    func() { one = input; two := input; _ = two }()
    found(one)
    clean(two)`,
  'functions in fields and maps': `
    tool := struct{ run func(string) string }{run: func(text string) string { return text }}
    found(tool.run(input))
    table := map[string]func(string) string{"same": tool.run, "fixed": func(string) string { return "x" }}
    found(table["same"](input))
    clean(table["fixed"](input))`,
  'functional options': `
    box := build(withA(input))
    found(box.a)
    clean(box.b)
    ---
    func withA(text string) func(*Box) { return func(box *Box) { box.a = text } }
    func build(options ...func(*Box)) *Box {
      box := &Box{}
      for _, option := range options { option(box) }
      return box
    }`,
  recursion: `
    found(down(input, "x", 2))
    clean(down("x", input, 2))
    ---
    func down(kept, lost string, left int) string {
      if left == 0 { return kept }
      return down(kept, lost, left-1)
    }`,
});

describeFeatures(GO, 'Go control flow', {
  'shadowing and redeclaration': `
    text, other := "x", "x"
    if text := input; flag {
      found(text)
    }
    clean(text)
    read := func() string { return other }
    other, more := input, "x"
    found(read() + more)`,
  'switches and fallthrough': `
    one, two := "x", "x"
    switch mode := Safe; mode {
    case Raw:
      one = input
    case Safe:
      fallthrough
    default:
      two = input
    }
    clean(one)
    found(two)
    ---
    const ( Raw = iota; Safe )`,
  'labels and goto': `
    one, two := "x", "x"
    outer:
    for range 2 {
      for { one = input; continue outer }
    }
    goto done
    two = input
    done:
    found(one)
    clean(two)`,
  'data that moves one step each round': `
    one, two, three, apart := "x", "x", "x", "x"
    for i := 0; i < len(input); i++ { three, two, one, apart = two, one, input, apart+"y" }
    found(three)
    clean(apart)`,
  'ranging over a function': `
    for text := range give(input, "x") {
      found(text)
    }
    for text := range give("x", input) {
      clean(text)
    }
    ---
    func give(one, two string) func(func(string) bool) { return func(yield func(string) bool) { yield(one) } }`,
  'what a deferred call sees': `
    text := "x"
    defer func() {
      found(text)
    }()
    defer func(early string) {
      clean(early)
    }(text)
    text = input`,
  'a deferred method sees later writes': `
    box := &Box{}
    defer box.run()
    box.a = input
    ---
    func (box *Box) run() {
      found(box.a)
      clean(box.b)
    }`,
  'a deferred call that changes a result': `
    found(added(input))
    clean(wiped(input))
    ---
    func added(text string) (result string) { defer func() { result += text }(); return "x" }
    func wiped(text string) (result string) { defer func() { result = "x" }(); return text }`,
  'panic and recover': `
    other := "x"
    defer func() {
      found(recover().(string))
      clean(other)
    }()
    fail(input)
    ---
    func fail(text string) { panic(text) }`,
  errors: `
    found(fmt.Errorf("failed: %w", errors.New(input)).Error())
    clean(errors.New("x").Error())
    var err error = &Failure{input, "x"}
    found(err.Error())
    var failure *Failure
    if errors.As(err, &failure) {
      found(failure.detail)
    }
    ---
    type Failure struct { detail, code string }
    func (failure *Failure) Error() string { return failure.detail }`,
});

describeFeatures(GO, 'Go goroutines and channels', {
  'arguments of a goroutine': `
    go func(one, two string) {
      found(one)
      clean(two)
    }(input, "x")`,
  'what a goroutine writes': `
    var group sync.WaitGroup
    var one, two string
    group.Add(1)
    go func() { defer group.Done(); one, two = input, "x" }()
    group.Wait()
    found(one)
    clean(two)`,
  channels: `
    one, two := make(chan string, 1), make(chan string, 1)
    one <- input; two <- "x"
    text, ok := <-one
    found(text)
    clean(<-two + fmt.Sprint(ok))`,
  'a producer': `
    for text := range produce(input) {
      found(text)
    }
    clean(<-produce("x"))
    ---
    func produce(text string) <-chan string {
      out := make(chan string)
      go func() { out <- text; close(out) }()
      return out
    }`,
  'a worker that starts before its work is sent': `
    jobs, results := make(chan Box), make(chan string)
    go work(jobs, results)
    jobs <- Box{a: input}
    found(<-results)
    ---
    func work(jobs <-chan Box, results chan<- string) {
      for job := range jobs {
        clean(job.b)
        results <- job.a
      }
    }`,
  select: `
    one, two := make(chan string, 1), make(chan string, 1)
    select { case one <- input: default: }
    select {
    case text := <-one:
      found(text)
    case text := <-two:
      clean(text)
    }`,
  'sync.Once and timers': `
    var once sync.Once
    var one, two string
    once.Do(func() { one = input })
    found(one)
    clean(two)
    time.AfterFunc(0, func() {
      found(input)
    })`,
  'values of a context': `
    ctx := context.WithValue(context.Background(), "one", input)
    found(ctx.Value("one").(string))
    clean(context.WithValue(context.Background(), "two", "x").Value("two").(string))`,
});
