import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { LANGUAGES } from '../../../../src/languages/registry';
import { facts } from '../../../../src/languages/ruby/facts';
import { rubyTests } from '../../../../src/languages/ruby/tests';
import { empty, graphOf } from './graph-of';

test('files are found by what requires them, and by their constants', async () => {
  const { targetsOf, external, unresolved } = await graphOf({
    Rakefile: "require_relative 'config/application'\nrequire File.expand_path('../tasks/a', __FILE__)",
    'lib/shop.rb':
      "require 'json'\nrequire 'active_support/core_ext'\nrequire 'shop/cart'\nrequire_relative 'gone'\nmodule Shop\n  autoload :Tax, 'shop/tax'\nend",
    'app/controllers/admin/users_controller.rb':
      'module Admin\n  class UsersController < BaseController\n    User.all\n    ::User::ROLES\n    String.new\n  end\nend',
    'app/controllers/admin/base_controller.rb': 'class Admin::BaseController\n  User\nend',
    'app/controllers/base_controller.rb': 'class BaseController; end',
    'app/models/admin/user.rb': 'module Admin\n  class User; end\nend',
    'app/models/user.rb': 'class User\n  ROLES = []\n  has_many :replies\nend',
    'app/models/reply.rb': 'class Reply; end',
    'lib/core.rb': 'class String; end',
    ...empty('config/application.rb', 'tasks/a.rb', 'lib/shop/cart.rb', 'lib/shop/tax.rb', 'app/json.rb'),
  });
  expect(targetsOf('Rakefile')).toEqual(['config/application.rb', 'tasks/a.rb']);
  expect(targetsOf('lib/shop.rb')).toEqual(['lib/shop/cart.rb', 'lib/shop/tax.rb']);
  expect(targetsOf('app/controllers/admin/users_controller.rb')).toEqual([
    'app/controllers/admin/base_controller.rb',
    'app/models/admin/user.rb',
    'app/models/user.rb',
  ]);
  // `class A::B` does not open `A`.
  expect(targetsOf('app/controllers/admin/base_controller.rb')).toEqual(['app/models/user.rb']);
  expect(targetsOf('app/models/user.rb')).toEqual(['app/models/reply.rb']);
  expect([external, unresolved]).toEqual([['active_support'], ['./gone']]);
});

test('symbols have their owners, visibility and complexity', async () => {
  const text = `class Shop::Cart
  LIMIT = 3
  scope :open, -> { where(open: true) }
  def total = a && b ? 1 : 2
  private def one; end
  def self.build; end
  protected
  def other; end
end
def main; end`;
  const symbols = (await withTree(LANGUAGES, 'a.rb', text, (parsed) => facts.symbols?.(parsed))) ?? [];
  expect(
    symbols.map((one) => `${one.parent}.${one.name} ${one.kind} ${one.visibility} ${one.complexity}`),
  ).toEqual([
    'Shop.Cart class public 0',
    'Cart.LIMIT variable public 0',
    'Cart.open method public 1',
    'Cart.total method public 3',
    'Cart.one method private 1',
    'Cart.build method public 1',
    'Cart.other method protected 1',
    'undefined.main function public 1',
  ]);
});

test('the cases of RSpec and Minitest, and whether they assert or are skipped', async () => {
  const text = `RSpec.describe Cart do
  it('adds') { expect(cart.total).to eq 1 }
  it { is_expected.to be_empty }
  it('only runs') { cart.total }
  it 'is not written yet'
  xdescribe('later') { it('waits') { expect(1).to eq 1 } }
end
class CartTest < Minitest::Test
  def test_empty = refute(cart.full?)
  test 'skips' do
    skip
  end
  def check_total = assert(cart.total)
end`;
  const { cases, helpers } = await withTree(LANGUAGES, 'cart_spec.rb', text, rubyTests);
  expect(cases.map(({ range, asserts, skipped }) => [range.line, skipped ? 'skipped' : asserts])).toEqual([
    [2, true],
    [3, true],
    [4, false],
    [5, 'skipped'],
    [6, 'skipped'],
    [9, true],
    [10, 'skipped'],
  ]);
  expect(helpers).toMatchObject([{ name: 'check_total', asserts: true }]);
});
