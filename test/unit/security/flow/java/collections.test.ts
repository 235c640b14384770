import { describeFeatures } from '../../../../support/features';
import { JAVA } from './examples';

describeFeatures(JAVA, 'Java arrays', {
  'constant positions': `
    String[] parts = new String[3];
    parts[0] = "x"; parts[1] = input;
    found(parts[1]);
    clean(parts[0]);
    parts[1] = "x";
    clean(parts[1]);`,
  'unknown positions': `
    String[] parts = {"x", "y"}, fixed = {"x", "y"};
    parts[flag ? 0 : 1] = input;
    found(parts[0]);
    clean(fixed[input.length() % 2]);
    found(parts[parts.length - 1]);`,
  'several dimensions': `
    String[][] grid = {{"x", input}, {"y", "z"}};
    found(grid[0][1]);
    clean(grid[0][0]);
    clean(grid[1][1]);
    for (String[] row : grid) for (String cell : row)
      found(cell);`,
  'several dimensions made empty': `
    String[][][] cube = new String[2][2][2];
    cube[1][0][1] = input; cube[0][0][1] = "x";
    found(cube[1][0][1]);
    clean(cube[0][0][1]);
    String[] row = cube[0][1];
    row[0] = input;
    found(cube[0][1][0]);`,
  copies: `
    String[] parts = {input, "x"}, target = new String[2], early = {"x"}, copy = early.clone();
    System.arraycopy(parts, 0, target, 0, 2);
    early[0] = input;
    found(target[0]);
    found(parts.clone()[0]);
    clean(copy[0]);
    found(Arrays.copyOf(parts, 2)[0]);
    found(Arrays.copyOfRange(parts, 0, 1)[0]);`,
  Arrays: `
    String[] filled = new String[2], made = new String[2], sorted = {"z", input};
    Arrays.fill(filled, input); Arrays.setAll(made, at -> input); Arrays.sort(sorted);
    found(filled[1]);
    found(made[1]);
    found(sorted[0]);
    found(Arrays.toString(filled));
    found(Arrays.asList("x", input).get(1));
    clean(Arrays.asList("x", input).get(0));
    found(Arrays.asList(filled).get(1));`,
  'bytes and characters': `
    found(new String(input.getBytes()));
    found(String.valueOf(input.toCharArray()));
    char[] letters = new char[4];
    input.getChars(0, 4, letters, 0);
    found(new String(letters));
    clean(new String(new char[input.length()]));`,
});

describeFeatures(JAVA, 'Java lists, sets and queues', {
  'positions in a list': `
    List<String> list = new ArrayList<>();
    list.add("x"); list.add(input);
    clean(list.get(0));
    found(list.get(1));
    found(list.get(list.size() - 1));
    clean("" + list.size() + list.contains(input) + list.indexOf(input));`,
  'removing from a list': `
    List<String> list = new ArrayList<>(List.of("x", input, "y"));
    list.remove(0);
    found(list.get(0));
    clean(list.get(1));
    found(list.remove(0));`,
  'inserting and replacing': `
    List<String> one = new ArrayList<>(List.of("x")), two = new ArrayList<>(List.of(input, "x"));
    one.add(0, input);
    found(one.get(0));
    two.set(0, "y");
    clean(two.get(0));
    two.set(1, input);
    found(two.get(1));`,
  clearing: `
    List<String> list = new LinkedList<>();
    list.add(input);
    found(list.toString());
    list.clear(); list.add("x");
    clean(list.get(0));`,
  'lists from lists': `
    List<String> list = List.of(input), all = new ArrayList<>(), early = new ArrayList<>(all);
    all.addAll(list);
    found(all.get(0));
    clean(early.toString());
    found(List.copyOf(list).get(0));
    found(list.subList(0, 1).get(0));
    found(list.toArray(new String[0])[0]);
    found(String.join(",", list));`,
  'lists in lists': `
    List<List<String>> rows = new ArrayList<>();
    rows.add(new ArrayList<>()); rows.add(new ArrayList<>());
    rows.get(1).add(input);
    found(rows.get(1).get(0));
    clean(rows.get(0).toString());`,
  'callbacks of a list': `
    List<String> list = new ArrayList<>(List.of(input)), fixed = new ArrayList<>(List.of("x")), copy = new ArrayList<>();
    list.forEach(text ->
      found(text));
    fixed.forEach(text ->
      clean(text));
    list.forEach(copy::add);
    found(copy.get(0));
    fixed.replaceAll(text -> text + input);
    found(fixed.get(0));`,
  iterators: `
    Iterator<Box> boxes = List.of(new Box(input, "x")).iterator();
    while (boxes.hasNext()) { Box box = boxes.next();
      found(box.a);
      clean(box.b); }
    List<String> list = new ArrayList<>();
    list.listIterator().add(input);
    found(list.get(0));
    found(new Vector<>(list).elements().nextElement());
    list.iterator().forEachRemaining(text ->
      found(text));`,
  sets: `
    Set<String> set = new HashSet<>(), fixed = new LinkedHashSet<>(Set.of("x"));
    set.add(input); fixed.contains(input); fixed.remove(input);
    for (String text : set)
      found(text);
    clean(fixed.iterator().next());
    found(new TreeSet<>(set).first());`,
  queues: `
    Queue<String> queue = new LinkedList<>();
    queue.offer("x"); queue.add(input);
    clean(queue.poll());
    found(queue.peek());
    found(queue.remove());
    Queue<String> sorted = new PriorityQueue<>();
    sorted.add("z"); sorted.add(input);
    found(sorted.poll());`,
  deques: `
    Deque<String> deque = new ArrayDeque<>();
    deque.addLast("x"); deque.addFirst(input);
    found(deque.peekFirst());
    clean(deque.peekLast());
    clean(deque.pollLast());
    found(deque.pollFirst());`,
  stacks: `
    Stack<String> stack = new Stack<>();
    stack.push(input); stack.push("x");
    clean(stack.pop());
    found(stack.peek());
    Deque<String> deque = new ArrayDeque<>();
    deque.push("x"); deque.push(input);
    found(deque.pop());
    clean(deque.pop());`,
  'a deque used from both ends': `
    Deque<String> deque = new ArrayDeque<>(), other = new ArrayDeque<>();
    deque.push("x"); deque.push(input); other.push("x");
    found(deque.poll());
    clean(other.poll());`,
  Collections: `
    List<String> list = new ArrayList<>(), turned = new ArrayList<>(List.of("x", input));
    Collections.addAll(list, "x", input); Collections.reverse(turned);
    found(list.get(1));
    found(turned.get(0));
    found(Collections.unmodifiableList(list).get(1));
    found(Collections.singletonList(input).get(0));
    found(Collections.nCopies(2, input).get(1));
    found(Collections.min(list));
    clean(Collections.singletonMap(input, "x").get(input));`,
  'a view of a list': `
    List<String> list = new ArrayList<>(), view = Collections.synchronizedList(list), copy = List.copyOf(list);
    list.add(input);
    found(view.get(0));
    clean(copy.toString());`,
});

describeFeatures(JAVA, 'Java maps', {
  'constant keys': `
    Map<String, String> map = new HashMap<>();
    map.put("one", input); map.put("two", "x");
    found(map.get("one"));
    clean(map.get("two"));
    map.put("one", "x");
    clean(map.get("one"));`,
  'unknown keys': `
    Map<String, String> map = new TreeMap<>(), fixed = Map.of("one", "x");
    map.put(flag ? "one" : input.substring(9), input);
    found(map.get("one"));
    clean(fixed.get(input));`,
  'keys apart from values': `
    Map<String, String> map = new HashMap<>();
    map.put(input, "x");
    for (String key : map.keySet())
      found(key);
    for (String value : map.values())
      clean(value);`,
  'generated accessors that are named like an entry’s': `
    Setting setting = new Setting();
    setting.setKey("x"); setting.setValue(input);
    found(setting.getValue());
    clean(setting.getKey());
    ---
    @lombok.Data static class Setting { String key, value; }`,
  entries: `
    Map<String, String> map = new LinkedHashMap<>();
    map.put("one", input);
    for (Map.Entry<String, String> entry : map.entrySet()) {
      found(entry.getValue());
      clean(entry.getKey());
    }
    map.forEach((key, value) -> {
      found(value);
      clean(key);
    });`,
  'maps written as values': `
    Map<String, String> map = Map.of("one", input, "two", "x");
    found(map.get("one"));
    clean(map.get("two"));
    found(Map.ofEntries(Map.entry("one", input)).get("one"));
    clean(Map.entry("one", input).getKey());`,
  defaults: `
    Map<String, String> map = new ConcurrentHashMap<>();
    found(map.getOrDefault("none", input));
    clean(map.getOrDefault(input, "x"));
    map.putIfAbsent("one", input); map.putIfAbsent("one", "x");
    found(map.get("one"));`,
  'computed values': `
    Map<String, String> one = new HashMap<>(), two = new HashMap<>(), three = new HashMap<>();
    one.computeIfAbsent("k", key -> input); two.compute("k", (key, old) -> input); three.merge("k", input, String::concat);
    found(one.get("k"));
    found(two.get("k"));
    found(three.get("k"));
    clean(one.get("other"));`,
  'lists in a map': `
    Map<String, List<String>> groups = new HashMap<>();
    groups.computeIfAbsent("one", key -> new ArrayList<>()).add(input);
    groups.computeIfAbsent("two", key -> new ArrayList<>()).add("x");
    found(groups.get("one").get(0));
    clean(groups.get("two").get(0));`,
  'maps from maps': `
    Map<String, String> map = new HashMap<>(), all = new HashMap<>();
    map.put("one", input); map.put("two", "x"); all.putAll(map);
    found(all.get("one"));
    clean(all.get("two"));
    found(new HashMap<>(map).get("one"));
    clean(new HashMap<>(map).get("two"));`,
  'removing from a map': `
    Map<String, String> map = new HashMap<>();
    map.put("one", input);
    found(map.remove("one"));
    clean(map.get("one"));`,
  Properties: `
    Properties settings = new Properties();
    settings.setProperty("one", input); settings.setProperty("two", "x");
    found(settings.getProperty("one"));
    clean(settings.getProperty("two"));`,
});

describeFeatures(JAVA, 'Java streams and optionals', {
  'map and filter': `
    List<String> list = List.of(input);
    found(list.stream().filter(text -> !text.isEmpty()).map(String::trim).findFirst().get());
    clean(list.stream().map(text -> "x").toList().get(0));
    clean(Stream.of("x").filter(text -> !text.equals(input)).findAny().orElse(""));
    clean("" + list.stream().count() + list.stream().anyMatch(String::isEmpty));`,
  'fields of the items': `
    List<Box> boxes = List.of(new Box(input, "x"));
    found(boxes.stream().map(Box::getA).collect(Collectors.joining(",")));
    clean(boxes.stream().map(Box::getB).collect(Collectors.joining(",")));
    clean(boxes.parallelStream().distinct().limit(3).skip(0).collect(Collectors.toList()).get(0).b);
    found(boxes.stream().sorted(Comparator.comparing(Box::getB)).toArray(Box[]::new)[0].a);`,
  'ways to start a stream': `
    found(Arrays.stream(input.split(",")).findFirst().get());
    found(Stream.concat(Stream.of("x"), Stream.of(input)).toList().get(1));
    found(Stream.generate(() -> input).findFirst().get());
    found(Stream.iterate(input, text -> text).findFirst().get());
    found(IntStream.range(0, 2).mapToObj(at -> input).findFirst().get());
    clean(IntStream.range(0, input.length()).mapToObj(at -> "x").findFirst().get());`,
  'flatMap and reduce': `
    found(Stream.of(List.of(input)).flatMap(List::stream).findFirst().get());
    clean(Stream.of(input).flatMap(text -> Stream.of("x")).findFirst().get());
    found(Stream.of(input).reduce("", (all, text) -> all + text));
    found(Stream.of("x", input).reduce(String::concat).get());
    clean(Stream.of(input).reduce("", (all, text) -> all + "x"));`,
  'peek and forEach': `
    Stream.of(input).peek(text ->
      found(text)
    ).map(text -> "x").forEach(text ->
      clean(text));`,
  'collecting into a map': `
    List<Box> boxes = List.of(new Box(input, "x"));
    found(boxes.stream().collect(Collectors.toMap(Box::getB, Box::getA)).get("x"));
    found(boxes.stream().collect(Collectors.groupingBy(Box::getB)).get("x").get(0).a);`,
  optionals: `
    Optional<String> some = Optional.of(input), none = Optional.empty();
    found(some.get());
    found(Optional.ofNullable(input).filter(text -> true).orElseThrow());
    found(none.orElse(input));
    found(none.orElseGet(() -> input));
    found(none.or(() -> some).get());
    clean(none.orElse("x"));`,
  'callbacks of an optional': `
    Optional<Box> box = Optional.of(new Box(input, "x"));
    found(box.map(Box::getA).orElse(""));
    clean(box.map(Box::getB).orElse(""));
    found(box.flatMap(held -> Optional.of(held.a)).get());
    box.ifPresent(held ->
      found(held.a));
    box.ifPresentOrElse(held ->
      clean(held.b), () -> {});`,
});

describeFeatures(JAVA, 'Java text', {
  StringBuilder: `
    StringBuilder one = new StringBuilder(), two = new StringBuilder("x");
    one.append("a").append(input); two.append("b").append(input.length());
    found(one.toString());
    clean(two.toString());
    found(new StringBuffer(input).reverse().reverse().substring(0));`,
  'changes inside a builder': `
    StringBuilder one = new StringBuilder("x"), two = new StringBuilder("x");
    one.insert(0, input); two.replace(0, 1, input);
    found(one.toString());
    found(two.toString());`,
  'a builder that is shared': `
    StringBuilder one = new StringBuilder(), same = one.append("x");
    String before = one.toString();
    add(same, input);
    found(one.toString());
    clean(before);
    ---
    static void add(StringBuilder to, String text) { to.append(text); }`,
  'methods of String': `
    found(input.trim().strip().toUpperCase().substring(0).intern());
    found("x".concat(input));
    found("x".replace("x", input));
    found(input.repeat(2).split(",")[0]);
    found(String.format("%s %s", "x", input));
    found(input.lines().findFirst().get());
    found(input.transform(text -> text));
    clean(input.transform(text -> "x"));
    clean("" + input.hashCode() + input.indexOf("x") + input.compareTo("x"));`,
  'joiners, writers and tokenizers': `
    StringJoiner joiner = new StringJoiner(","); joiner.add(input);
    found(joiner.toString());
    StringWriter writer = new StringWriter(), other = new StringWriter();
    writer.write(input); other.write("x");
    found(writer.toString());
    clean(other.toString());
    found(new StringTokenizer(input).nextToken());
    found(new Scanner(input).next());`,
  'streams of bytes': `
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(input.getBytes());
    found(bytes.toString());
    byte[] buffer = new byte[9], other = new byte[9];
    new ByteArrayInputStream(input.getBytes()).read(buffer);
    found(new String(buffer));
    clean(new String(other));`,
  Objects: `
    found(Objects.requireNonNull(input));
    clean(Objects.requireNonNull("x", input));
    found(Objects.requireNonNullElse(null, input));
    found(Objects.toString(input));
    clean("" + Objects.equals(input, "x") + Objects.hash(input));`,
});
