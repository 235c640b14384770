import { test } from 'vitest';
import { expectFlows } from '../../../../support/flows';

test('a Rails application', () =>
  expectFlows({
    'app/models/post.rb': `class Post < ApplicationRecord
  def self.search(term, column = 'title')
    sql = <<-SQL
      SELECT * FROM posts WHERE #{column} LIKE '%#{term}%'
    SQL
    ActiveRecord::Base.connection.execute(sql) # ! sql-injection
  end
end`,
    'app/jobs/fetch_job.rb': `class FetchJob < ApplicationJob
  def perform(url) = URI.open(url) # ! ssrf
end`,
    'app/controllers/posts_controller.rb': `class PostsController < ApplicationController
  before_action :set_post, only: %i[show update]
  def index
    @posts = Post.search(params[:q])
    current_user.posts.where("a = #{params[:a]}").order(:id) # ! sql-injection
    Post.where(params.slice(:a, :b)).where(filters.merge(a: 1)).first # ok
    conditions = []
    conditions << "b = '#{params[:b]}'" if params[:b]
    Post.where(conditions.join(' AND ')) # ! sql-injection
    FetchJob.perform_later(params[:url])
  end
  def show; end
  def create
    @post = Post.new(post_params)
    respond_to do |format|
      if @post.save
        format.html { redirect_to @post } # ok
        format.json { render json: @post }
      else
        format.html { render :new }
      end
    end
  end
  def find
    @term = params[:term]
    results
  end
  def update
    @post.update(params[:post].to_unsafe_h) # ! mass-assignment
  end
  def run
    render plain: \`ls #{params[:folder]}\` # ! command-injection
    render json: { text: File.read(params[:file]) } # ! path-traversal
  end
  private
  def set_post = @post = Post.find(params[:id])
  def post_params = params.require(:post).permit(:title, :body)
  def results = render(:results)
  def newest = Post.last
  def filters = params.permit(:kind)
end`,
    'app/views/posts/show.html.erb': `<%= @post.body.html_safe %> # ! xss
<%= raw @post.id %> <%= raw @post.created_at %> <%= @post.title %> # ok
<%= raw "/posts/#{newest.id}" %> # ok
<%= raw newest.body %> # ! xss
<% Post.all.each do |post| %>
  <%= raw post.title %> # ! xss
<% end %>`,
    'app/views/posts/results.html.erb': '<%== @term %> # ! xss',
    'app/views/posts/new.html.erb': '<%== @post.title %> # ! xss',
  }));

test('a modular Sinatra application', () =>
  expectFlows({
    'app.rb': `class App < Sinatra::Base
  def db = @db ||= SQLite3::Database.new('a.db')
  post '/login' do
    query = "SELECT * FROM users WHERE name = '" + params['name'] + "'"
    db.execute(query) # ! sql-injection
    data = JSON.parse(request.body.read)
    system "echo #{data['text']}" # ! command-injection
    File.open("uploads/#{params[:file][:filename]}", 'w') { |file| file.write(params[:file][:tempfile].read) } # ! path-traversal
    redirect to('/home') # ok
  end
  get '/hello' do
    template = ERB.new("Hello #{params[:name]}") # ! template-injection
    template.result(binding) # ! xss
  end
  get '/page' do
    html = '<h1>'
    html += request.cookies['name'].to_s
    html # ! xss
  end
  get '/link' do
    @name = params[:name]
    erb 'Hello <%= @name %>' # ! xss
  end
  get '/items' do
    Item.create(name: params[:name]).to_json # ok
  end
end`,
  }));
