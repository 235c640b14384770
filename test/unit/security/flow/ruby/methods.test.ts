import { test } from 'vitest';
import { expectFlows } from '../../../../support/flows';

test('arguments, blocks and procs', () =>
  expectFlows({
    'a.rb': `def second(_a, b = 'b') = b
def named(a: 'a', **others) = others[:b] || a
def options(_a, opts = {}) = opts[:b]
def all(*items) = items.last
def onward(...) = second(...)
def with(value)
  yield value, 'a'
end
def later(value, &block) = block.call(value)
def found(items)
  items.each { |item| return item if other }
  'a'
end
def run
  x = params[:x]
  eval(second(x)) # ok
  eval(second 'a', x) # ! code-injection
  eval(named(b: x)) # ! code-injection
  eval(named(c: x)) # ok
  eval(options('a', b: x)) # ! code-injection
  eval(options('a', c: x, b: 'b')) # ok
  eval(all(x, 'a')) # ok
  eval(onward('a', x)) # ! code-injection
  with(x) { |a, _| eval(a) } # ! code-injection
  with(x) { |_, b| eval(b) } # ok
  later(x) { eval(it) } # ! code-injection
  eval(found([x])) # ! code-injection
  same = ->(a) { a }
  eval(same.(x)) # ! code-injection
  eval(same.call('a')) # ok
  eval([x].map(&same).join) # ! code-injection
  kept = 'a'
  proc { kept = x }.call
  eval(kept) # ! code-injection
  ['a'].each { |x| eval(x) } # ok
  eval(send(:second, 'a', x)) # ! code-injection
end`,
  }));

test('classes, mixins and constants across files', () =>
  expectFlows({
    'app/services/service.rb': `class Service
  def self.call(*args) = new(*args).call
end`,
    'app/services/shop/export.rb': `module Shop
  class Export < Service
    include Quoting
    attr_reader :name
    attr_accessor :format
    def initialize(name, folder: 'a')
      @name = name
      @folder = folder
    end
    def call
      eval(name) # ! code-injection
      eval(@folder + quoted(name)) # ok
    end
    class << self
      def build(name) = new(name)
    end
  end
end`,
    'lib/more.rb': `class Shop::Export
  def again = eval(format) # ! code-injection
end`,
    'lib/quoting.rb': `module Quoting
  def quoted(text) = text.to_i.to_s
  def self.same(text) = text
end`,
    'lib/export.rb': `class Export
  def self.call(text) = eval(text) # ok
end`,
    'app/controllers/shop/exports_controller.rb': `module Shop
  Row = Struct.new(:title, :body)
  class Loud < Export
    def initialize(name)
      super
    end
    def quoted(text) = super + text
    alias shout quoted
  end
  class ExportsController < ApplicationController
    def create
      Export.call(params[:x])
      export = Export.build('a')
      eval(export.name) # ok
      export.format = params[:x]
      export.again
      export.instance_eval { eval(@format) } # ! code-injection
      eval(Quoting.same(params[:x])) # ! code-injection
      eval(Loud.new(params[:x]).name) # ! code-injection
      eval(Loud.new('a').shout(params[:x])) # ! code-injection
      row = Row.new('a', params[:x])
      eval(row.title) # ok
      eval(row.body) # ! code-injection
    end
  end
end`,
  }));

test('what is the request, and what only has its name', () =>
  expectFlows({
    'app/controllers/concerns/sorted.rb': `module Sorted
  extend ActiveSupport::Concern
  included { before_action :set_order }
  def set_order = @order = params[:order]
end`,
    'app/controllers/items_controller.rb': `class ItemsController < ApplicationController
  include Sorted
  def index
    eval(@order) # ! code-injection
    eval(params[:action]) # ok
    eval(item_params[:name]) # ! code-injection
    eval(item_params[:other]) # ok
    respond_to do |format|
      format.html { session[:last] = request.headers['X-Last'] }
    end
  end
  def last = eval(session[:last]) # ! code-injection
  private
  def item_params = params.expect(item: [:name])
end`,
    'app/mailers/note_mailer.rb': `class NoteMailer < ApplicationMailer
  def note = eval(params[:user]) # ok
end`,
    'app/services/job.rb': `class Job
  attr_reader :params
  def run = eval(params[:a]) # ok
end`,
  }));
