import { describeFeatures } from '../../../../support/features';
import { GO } from './go-file';

describeFeatures(GO, 'Go slices and arrays', {
  positions: `
    items, grid := []string{"x", input}, [2][2]string{{"x", input}, {"y"}}
    found(items[1])
    clean(items[0])
    found(grid[0][1])
    clean(grid[1][0])
    keyed := [...]string{2: input, 0: "x"}
    found(keyed[2])
    clean(keyed[0])`,
  append: `
    items := []string{"x"}
    more := append(items, input)
    found(more[1])
    clean(more[0] + items[0])
    found(append([]string{}, more...)[1])`,
  'slices of slices': `
    items := []string{"x", input, "y"}
    found(items[1:][0])
    clean(items[:1][0])
    found(items[len(items)-2:][0])`,
  'slices that share an array': `
    items, other := make([]string, 2), make([]string, 2)
    part := items[:]
    part[0] = input
    found(items[0])
    clean(other[0])`,
  'a slice that a callee fills': `
    one, two := make([]string, 1), make([]string, 1)
    var three []string
    fill(one, &three, input); fill(two, new([]string), "x")
    found(one[0])
    clean(two[0])
    found(three[0])
    ---
    func fill(items []string, more *[]string, text string) { items[0] = text; *more = append(*more, text) }`,
  copy: `
    one, two := make([]string, 1), make([]string, 1)
    copy(one, []string{input}); copy(two, []string{"x"})
    found(one[0])
    clean(two[0])`,
  range: `
    for position, box := range []Box{{a: input}} {
      found(box.a)
      clean(box.b + fmt.Sprint(position))
    }
    text := ""
    for _, letter := range input { text += string(letter) }
    found(text)`,
  'the slices and sort packages': `
    items, turned := []string{"z", input}, []string{"x", input}
    clean(slices.Clone(items)[0] + fmt.Sprint(slices.Contains(items, "x"), slices.Index(items, "x")))
    sort.Strings(items); slices.Reverse(turned)
    found(items[0])
    found(turned[0])
    found(slices.Insert([]string{"x"}, 0, input)[0])
    found(slices.Concat([]string{"x"}, items)[1])`,
  'container/list': `
    one, two := list.New(), list.New()
    one.PushBack(input); two.PushFront("x")
    found(one.Front().Value.(string))
    clean(two.Back().Value.(string))`,
});

describeFeatures(GO, 'Go maps and text', {
  keys: `
    table := map[string]string{"a": input, "b": "x"}
    found(table["a"])
    clean(table["b"] + map[string]string{"a": "x"}[input])
    text, ok := table["a"]
    found(text)
    clean(fmt.Sprint(ok))
    delete(table, "a")
    clean(table["a"])`,
  'keys apart from values': `
    for key, value := range map[string]string{"a": input} {
      clean(key)
      found(value)
    }
    for key, value := range map[string]string{input: "x"} {
      found(key)
      clean(value)
    }`,
  'maps that are shared and nested': `
    table := make(map[string][]string)
    same := table
    same["a"] = append(same["a"], input); same["b"] = append(same["b"], "x")
    found(table["a"][0])
    clean(table["b"][0])`,
  'the maps package': `
    table, all := map[string]string{"a": input, "b": "x"}, map[string]string{}
    maps.Copy(all, table)
    found(all["a"])
    clean(maps.Clone(table)["b"])
    found(strings.Join(slices.Collect(maps.Values(table)), ""))
    clean(slices.Sorted(maps.Keys(table))[0])`,
  'sync.Map and atomic.Value': `
    var table sync.Map
    var cell atomic.Value
    table.Store("a", input); table.Store("b", "x"); cell.Store(input)
    one, _ := table.Load("a")
    two, _ := table.Load("b")
    found(one.(string))
    clean(two.(string))
    found(cell.Load().(string))`,
  'builders and buffers': `
    var one, two strings.Builder
    var three bytes.Buffer
    one.WriteString(input); two.WriteString("x"); fmt.Fprintf(&three, "%s", input)
    found(one.String())
    clean(two.String())
    found(three.String())`,
  'the strings package': `
    found(strings.Fields(strings.ToUpper(strings.TrimSpace(input)))[0])
    found(strings.Repeat(input[0:], 2))
    found(strings.ReplaceAll("x", "x", input))
    before, _, has := strings.Cut(input, "=")
    found(before)
    clean(fmt.Sprint(has, strings.Index(input, "x"), strings.HasPrefix(input, "x")))`,
});
