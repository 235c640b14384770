import { expect, test } from 'vitest';
import { expectRoutes } from '../../../support/endpoints';

const BASE = 'class ApplicationController < ActionController::Base; end';

function model(name: string) {
  return { [`app/models/${name.toLowerCase()}.rb`]: `class ${name} < ApplicationRecord; end` };
}

test("a check of Pundit's demands what the record's policy does", async () => {
  const endpoints = await expectRoutes({
    'config/routes.rb': `Rails.application.routes.draw do
  get 'a', to: 'posts#index' # route GET /a public
  get 'b', to: 'posts#show' # route GET /b unknown
  get 'c', to: 'posts#create' # route GET /c authenticated
  get 'd', to: 'posts#update' # route GET /d authenticated
  get 'e', to: 'posts#destroy' # route GET /e role
  get 'f', to: 'posts#pin' # route GET /f role
  get 'g', to: 'posts#stats' # route GET /g role
  get 'h', to: 'posts#lost' # route GET /h unknown
  get 'i', to: 'posts#chosen' # route GET /i role
  get 'j', to: 'drafts#update' # route GET /j authenticated
  get 'k', to: 'drafts#destroy' # route GET /k role
  get 'l', to: 'drafts#lost' # route GET /l authenticated
end`,
    ...model('Post'),
    'app/controllers/application_controller.rb': BASE,
    'app/controllers/posts_controller.rb': `class PostsController < ApplicationController
  def index = authorize(Post)
  def show = authorize(Post.find(params[:id]))
  def create = authorize(Post.new)
  def update
    @post = current_site.posts.find(params[:id])
    authorize @post
  end
  def destroy
    found = authorize Post.find(params[:id])
    found.destroy
  end
  def pin = authorize(Post, :destroy?)
  def stats = authorize([:admin, Post])
  def lost = authorize(Tag.first)
  def chosen = authorize(Post, :stats?, policy_class: Admin::PostPolicy)
end`,
    'app/controllers/drafts_controller.rb': `class DraftsController < ApplicationController
  before_action :authenticate_user!
  before_action :load_draft
  def update; end
  def destroy; end
  def lost; end
  private
  def load_draft
    @draft = Post.find(params[:id])
    authorize @draft
  end
end`,
    'app/policies/application_policy.rb': `class ApplicationPolicy
  attr_reader :user, :record
  def initialize(user, record)
    @user = user
    @record = record
  end
  def create? = user.present?
end`,
    'app/policies/post_policy.rb': `class PostPolicy < ApplicationPolicy
  def index? = true
  def show? = record.published? || update?
  def update? = destroy? || record.author == user
  def destroy? = user&.admin?
end`,
    'app/policies/admin/post_policy.rb': `module Admin
  class PostPolicy < ApplicationPolicy
    def stats? = user.has_role?(:editor)
  end
end`,
  });
  const at = (path: string) => endpoints.find((endpoint) => endpoint.path === path);
  expect(at('/e')).toMatchObject({ roles: ['admin'], guards: [{ name: 'authorize' }] });
  expect(at('/j')?.mayCheckOwner).toBe(true);
  expect(at('/l')?.doubt).toBe('The policy that authorize asks was not found');
});

test("a check of CanCanCan's demands what the ability does", async () => {
  await expectRoutes({
    'config/routes.rb': `Rails.application.routes.draw do
  get 'a', to: 'posts#index' # route GET /a public
  get 'b', to: 'posts#new' # route GET /b authenticated
  get 'c', to: 'posts#edit' # route GET /c authenticated
  get 'd', to: 'posts#destroy' # route GET /d role
  get 'e', to: 'categories#index' # route GET /e unknown
  get 'f', to: 'categories#destroy' # route GET /f role
  get 'g', to: 'labels#destroy' # route GET /g authenticated
  get 'h', to: 'replies#destroy' # route GET /h public
  get 'i', to: 'reports#show' # route GET /i role
  get 'j', to: 'reports#update' # route GET /j authenticated
  get 'k', to: 'reports#any' # route GET /k unknown
end`,
    ...model('Post'),
    ...model('Category'),
    'app/controllers/application_controller.rb': BASE,
    ...Object.fromEntries(
      [
        ['Posts', ''],
        ['Categories', ''],
        ['Labels', ":label, class: 'Tag'"],
        ['Replies', ':post'],
      ].map(([name, options]) => [
        `app/controllers/${name!.toLowerCase()}_controller.rb`,
        `class ${name}Controller < ApplicationController
  load_and_authorize_resource ${options}
  def index; end
  def new; end
  def edit; end
  def destroy; end
end`,
      ]),
    ),
    'app/controllers/reports_controller.rb': `class ReportsController < ApplicationController
  def show = authorize!(:read, :reports)
  def update = authorize!(:update, Post.find(params[:id]))
  def any = authorize!(params[:verb].to_sym, Post)
end`,
    'app/models/ability.rb': `class Ability
  include CanCan::Ability
  def initialize(user)
    alias_action :create, :update, to: :write
    can :read, Post
    can :read, Category, visible: true
    return unless user.present?
    can :write, Post, author_id: user.id
    can :manage, [Tag, Category]
    cannot :destroy, Category
    can :manage, :all if user.admin?
  end
end`,
  });
});
