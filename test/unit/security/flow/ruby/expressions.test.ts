import { test } from 'vitest';
import { expectFlows } from '../../../../support/flows';

test('texts, here-documents and operators', () =>
  expectFlows({
    'a.rb': `def texts
  x = params[:x]
  eval("a #{x}") # ! code-injection
  eval('a #{x}') # ok
  eval('a' "#{x}") # ! code-injection
  eval(:"a#{x}".to_s) # ! code-injection
  eval('a %s' % x) # ! code-injection
  eval('%d %s' % [x, 'a']) # ok
  eval(format('%s', x)) # ! code-injection
  eval(x[1..] + x[0, 2]) # ! code-injection
  eval((x == 'a').to_s + x.length.to_s) # ok
  eval(<<~A.strip + <<~B) # ! code-injection
    a
  A
    #{x}
  B
  eval(<<~'A') # ok
    #{x}
  A
end
def changed_in_place
  a = +'a'
  a << 'b' << params[:x]
  eval(a) # ! code-injection
  b = 'b'
  b += params[:x]
  eval(b) # ! code-injection
  b.gsub!(/[^a-z]/, '')
  eval(b) # ok
  c = nil
  c ||= params[:x]&.strip
  eval(c) # ! code-injection
  d = 'd'
  d ||= params[:x]
  eval(d) # ok
  eval($1) if params[:x] =~ /a(.*)/ # ! code-injection
  eval(rest) if /a(?<rest>.*)/ =~ params[:x] # ! code-injection
end`,
  }));

test('branches, loops, patterns and exceptions', () =>
  expectFlows({
    'a.rb': `def branches
  x = params[:x]
  eval(if other then x else 'a' end) # ! code-injection
  eval(false ? x : 'a') # ok
  eval(x) unless true # ok
  y = case other when 1 then 'a' else x end
  eval(y) # ! code-injection
  a, (b, c), *d = 'a', ['b', x], 'd'
  eval(a + b) # ok
  eval(c) # ! code-injection
  a, c = c, a
  eval(c) # ok
  for item in ['a', x] do eval(item) end # ! code-injection
  z = 'z'
  while other
    eval(z) # ! code-injection
    z = x
    next if other
    break
  end
  loop { return }
  eval(x) # ok
end
def patterns
  case { name: params[:x], kind: 'a', rows: [1, params[:y]] }
  in { name: String => name, kind:, rows: [first, *others] }
    eval(name) # ! code-injection
    eval(kind + first) # ok
    eval(others.join) # ! code-injection
  end
  { id: params[:x] } => { id: }
  eval(id) # ! code-injection
end
def exceptions
  x = 'a'
  raise ArgumentError, params[:x]
rescue ArgumentError => e
  eval(e.message) # ! code-injection
ensure
  eval(x) # ok
end`,
  }));

test('guards', () =>
  expectFlows({
    'a.rb': `class Pages < ApplicationController
  ALLOWED = %w[a b].freeze
  def listed
    eval(params[:a]) if ALLOWED.include?(params[:a]) # ok
    eval(params[:b]) if params[:b].in?(%i[a b]) # ok
    eval(params[:c].presence_in(ALLOWED) || 'a') # ok
    eval({ 'a' => '1' }.fetch(params[:d], '2')) # ok
    eval(params[:e]) if params[:e].present? # ! code-injection
    case params[:f]
    when 'a', 'b' then eval(params[:f]) # ok
    when /a/ then eval(params[:f]) # ! code-injection
    end
  end
  def matched
    eval(params[:a]) if params[:a].match?(/\\A\\w+\\z/) # ok
    eval(params[:b]) if params[:b] =~ /^\\w+$/ # ! code-injection
    eval(params[:c]) if plain?(params[:c]) # ok
    raise 'no' if params[:d] !~ /\\A\\d+\\z/
    eval(params[:d]) # ok
    head(:bad_request) and return unless params[:e] == 'a'
    eval(params[:e]) # ok
  end
  private
  def plain?(text) = /\\A[a-z]+\\z/.match?(text)
end`,
  }));

test('collections', () =>
  expectFlows({
    'a.rb': `def arrays
  x = params[:x]
  list = ['a']
  list << x
  eval(list[0] + list.first) # ok
  eval(list.last) # ! code-injection
  eval(list.join(' ')) # ! code-injection
  eval(list.map(&:to_i).join) # ok
  eval(list.map { _1.strip }.compact.uniq.sort.reverse.flatten.join) # ! code-injection
  eval(list.select { |item| item.size > 1 }.first) # ! code-injection
  eval(list.inject('') { |all, item| all + item }) # ! code-injection
  list.each_with_index { |item, _| eval(item) } # ! code-injection
  eval(list.each_with_object([]) { |item, all| all << item }.join) # ! code-injection
  list.each_slice(2) { |pair| eval(pair.join) } # ! code-injection
  eval(list.group_by(&:size).values.join) # ! code-injection
  eval(([] + list - ['a']).to_sentence) # ! code-injection
  eval(Array(x).first) # ! code-injection
  list.pop
  eval(list.join) # ok
end
def hashes
  x = params[:x]
  table = { a: 'a', x:, 'deep' => { b: x, c: 'c' } }
  eval(table[:a] + table.dig('deep', :c) + table.fetch(:a)) # ok
  eval(table.dig('deep', :b)) # ! code-injection
  eval({ **table }[:x]) # ! code-injection
  eval(table.merge(b: 'b')[:x]) # ! code-injection
  eval(table.merge(x: 'b')[:x]) # ok
  eval(table.slice(:x).values.join) # ! code-injection
  table.each { |key, _| eval(key) } # ok
  eval(table.map { |_, value| value }.join) # ! code-injection
  params.each { |key, _| eval(key) } # ! code-injection
  other = Hash.new
  other[:k] = x
  eval(other[:j]) # ok
  eval(other.tap { |own| own[:j] = 'j' }[:k]) # ! code-injection
  x.split(',').each { |part| eval(part) } # ! code-injection
  eval(x.then { |text| text.strip }) # ! code-injection
end`,
  }));
