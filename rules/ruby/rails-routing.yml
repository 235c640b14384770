# src/languages/ruby/frameworks/routes.ts turns config/routes.rb into these calls, and each way to add a filter into an annotation.
library: Rails' routes and filters

routing:
  name: Rails
  mentions: [routes.draw, routes.append, routes.prepend]
  middleware: { continues: unless-stopped }
  routers: [{ name: rails.Routes, shared: true, root: true }]
  routes:
    - {
        call: $$framework.route,
        on: rails.Routes,
        methods: 0,
        path: 1,
        handlers: 2,
        member: 3,
        guards: 4,
        template: 5,
      }
    - {
        call: $$framework.serve,
        when: [{ on: 4, isFunction: true, not: true }],
        on: rails.Routes,
        methods: 0,
        path: 1,
        handlers: 2,
        guards: 3,
      }
  groups:
    - { call: $$framework.group, on: rails.Routes, path: 0, guards: 1, callback: 2 }
    - { call: $$framework.serve, on: rails.Routes, guards: 3, callback: 4, path: 5 }
  filters: { adds: before_action, removes: skip_before_action, only: only, except: except, condition: if }

guards:
  - { call: $$framework.authenticate, grants: authenticated }
  - { call: $$framework.authorize, grants: role }
  - { call: $$framework.constrain, grants: unknown }
  - { call: $$framework.signIn, grants: public }
  - { call: redirect, grants: nothing }
  # Devise names its methods after the model.
  - { call: "authenticate_admin{,_user}!", grants: role }
  - call:
      - "authenticate_{user,account,member,customer,person,client,employee,student,api_user,api_v1_user,scope}!"
      - "{authenticate_or_request_with_http_{basic,token,digest},http_basic_authenticate_{,or_request_}with}"
      - "{require_login,doorkeeper_authorize!,acts_as_token_authentication_handler_for,Rack.Auth}"
      - "*warden.authenticate!"
    grants: authenticated
  # Pundit and CanCanCan.
  - { call: authorize, asks: policy-class }
  - { call: "{authorize!,authorize_resource,load_and_authorize_resource}", asks: ability }
  - call: "{verify_authenticity_token,verify_authorized,skip_authorization,policy_scope,set_paper_trail_whodunnit,$$framework.permit,*.permit!,*.permitted?}"
    grants: nothing

context:
  - {
      call: "{current_{user,account,member,admin,admin_user,customer},{user,admin}_signed_in?,signed_in?,logged_in?}",
      gives: user,
    }
  - { of: "*", key: /^@current_user$/, gives: user }
  - { call: "{sign_in,sign_in_and_redirect,auto_login,bypass_sign_in}", gives: sign-in }
  - { call: params, input: query }

# An answer ends the chain of filters.
refusals:
  - { name: "/^(redirect_to|redirect_back|redirect_back_or_to)$/", diverts: true, throws: true }
  - name: /^redirect(_to)?$/
    when: [{ on: 0, matches: "/(log|sign)_?in|new_(\\w+_)?session/i" }]
    denies: true
  - name: /^(head|render)$/
    when: [{ on: 0|status, matches: "/^(40[13]|unauthorized|forbidden)$/" }]
    denies: true
    throws: true
  - name: /^(head|render)$/
    when:
      [
        {
          on: 0|status,
          matches: "/^([45]\\d\\d|not_found|bad_request|gone|unprocessable_\\w+|too_many_requests)$/",
        },
      ]
    throws: true
  - { name: /^request_http_\w+_authentication$/, when: [{ on: 0+ }], denies: true, throws: true }

examples:
  config/routes.rb: |
    Rails.application.routes.draw do
      root 'pages#home' # route GET / public
      get 'about' => 'pages#about' # route GET /about public
      match '/find(/:term)', to: 'pages#find', via: %i[get post] # route GET /find(/:term) public, POST /find(/:term) public
      get '/old', to: redirect('/about') # route GET /old public
      devise_for :users # route GET /users/sign_in public, POST /users/sign_in public
      concern :flaggable do
        resource :flag, only: :create # route POST /notes/:note_id/flag authenticated
      end
      resources :notes, except: %i[new edit], concerns: :flaggable do # route GET /notes public, GET /notes/:id authenticated, PATCH /notes/:id role, PUT /notes/:id role
        get :print, on: :member # route GET /notes/:id/print authenticated
        collection { post :import } # route POST /notes/import unknown
        resources :flags, only: %i[create destroy], shallow: true # route POST /notes/:note_id/flags authenticated, DELETE /flags/:id authenticated
      end
      scope '/v1', module: :api do
        %w[a b].each { |name| get "ping_#{name}", to: 'pings#show' } # route GET /v1/ping_a authenticated, GET /v1/ping_b authenticated
      end
      namespace :admin do
        draw :admin
      end
      authenticate :user, ->(user) { user.admin? } do
        mount Sidekiq::Web => '/jobs' # route ANY /jobs/* role
        mount Blog::Engine, at: '/news'
        mount Flags::Engine => '/flags' # route ANY /flags/* role
      end
    end
  engines/blog/config/routes.rb: |
    Blog::Engine.routes.draw do
      resources :posts, only: :index # route GET /news/posts role
    end
  engines/blog/app/controllers/blog/posts_controller.rb: |
    class Blog::PostsController < ActionController::Base
      def index; end
    end
  engines/wiki/config/routes.rb: |
    Wiki::Engine.routes.draw do
      get 'help', to: redirect('/about') # route GET /help public
    end
  config/routes/admin.rb: |
    resources :users, only: :index # route GET /admin/users role
  app/controllers/application_controller.rb: |
    class ApplicationController < ActionController::Base
      before_action :authenticate_user!
    end
  app/controllers/pages_controller.rb: |
    class PagesController < ApplicationController
      skip_before_action :authenticate_user!
      def home; end
      def find; end
    end
  app/views/pages/about.html.erb: |
    <h1>About</h1>
  app/controllers/notes_controller.rb: |
    class NotesController < ApplicationController
      skip_before_action :authenticate_user!, only: :index
      skip_before_action :authenticate_user!, only: :import, if: :local?
      def index; end
      def show; end
      def print; end
      def import; end
      def update
        authorize Note.find(params[:id])
      end
    end
  app/policies/note_policy.rb: |
    class NotePolicy
      def initialize(user, note) = @user = user
      def update? = @user.admin?
    end
  app/controllers/flags_controller.rb: |
    class FlagsController < ApplicationController
      def create; end
      def destroy; end
    end
  app/controllers/concerns/tokens.rb: |
    module Tokens
      included { before_action :check_token }
      def check_token
        head :unauthorized unless User.find_by(token: request.headers['Authorization'])
      end
    end
  app/controllers/api/pings_controller.rb: |
    class Api::PingsController < ActionController::API
      include Tokens
      def show = head(:ok)
    end
  app/controllers/admin/users_controller.rb: |
    module Admin
      class UsersController < ApplicationController
        before_action { redirect_to root_path unless current_user.admin? }
        def index; end
      end
    end
