import { test } from 'vitest';
import { expectFindings } from '../../../../support/flows';

test('a stored column has passed its validations', () =>
  expectFindings({
    'app/models/concerns/named.rb': `module Named
  included do
    validates :name, format: { with: /\\A[a-z]+\\z/ }
  end
end`,
    'app/models/shop.rb': `class Shop < ApplicationRecord
  include Named
  ADDRESS = %r{\\Ahttps?://[^/]+}
  validates :name, :motto, presence: true, length: { maximum: 80 }
  validates :kind, inclusion: { in: %w[food tools] }
  validates :size, :floor, numericality: true
  validates_format_of :code, with: /\\A\\d+\\z/
  validates :mail, format: /\\A[^@]+@[^@]+\\z/
  validates :lines, format: { with: /^\\w+$/, multiline: true }
  validates :phone, phone: true
  validates :city, format: { with: /\\A\\w+\\z/ }, if: :open?
  validates :site, format: { with: ADDRESS }
  validate :feed_is_an_address
  validate do
    if map.present?
      errors.add(:map, 'is no address') unless map.match?(ADDRESS)
    end
    if open?
      errors.add(:menu, 'is no address') unless menu.match?(ADDRESS)
    end
  end
  def feed_is_an_address
    return if feed.blank?
    errors.add(:feed, 'is no address') if feed !~ ADDRESS
  end
end`,
    'app/controllers/shops_controller.rb': `class ShopsController < ApplicationController
  def create
    @shop = Shop.new(params.permit(:name, :motto, :kind, :floor, :code, :mail, :lines, :phone, :city, :site, :map, :menu, :feed))
    render :new unless @shop.save
  end
  def show = @shop = Shop.find(params[:id])
end`,
    'app/views/shops/new.html.erb': `<%= form_with model: @shop do |form| %>
  <%= raw form.object.name %> # ! xss:high
  <%= raw form.object.id %> <%= raw form.text_field(:name) %> # ok
<% end %>`,
    'app/views/shops/show.html.erb': `<%= raw @shop.name %> # ok
<%= raw @shop.kind %> # ok
<%= raw @shop.floor %> # ok
<%= raw @shop.code %> # ok
<%= raw @shop.motto %> # ! xss:medium
<%= raw @shop.mail %> # ! xss:medium
<%= raw @shop.lines %> # ! xss:medium
<%= raw @shop.phone %> # ! xss:low
<%= raw @shop.city %> # ! xss:low
<%= raw @shop.site %> # ! xss:medium
<a href="<%= @shop.site %>">Site</a> # ok
<%= link_to 'Map', @shop.map %> # ok
<%= link_to 'Feed', @shop.feed %> # ok
<%= link_to 'Menu', @shop.menu %> # ! xss:medium
<%= link_to @shop do %>Shop<% end %> # ok`,
  }));

test('a row keeps its columns apart, or its data is in doubt', () =>
  expectFindings({
    'app/models/note.rb': `class Note < ApplicationRecord
  def self.first_step(notes) = second_step(notes, 'a')
  def self.second_step(notes, step) = third_step(notes, step)
  def self.third_step(notes, step) = fourth_step(notes, step)
  def self.fourth_step(notes, step) = fifth_step(notes, step)
  def self.fifth_step(notes, step) = sixth_step(notes, step)
  def self.sixth_step(notes, step) = last_step(notes, step)
  def self.last_step(notes, step)
    notes.first.html.html_safe # ! xss:low
  end
end`,
    'app/controllers/notes_controller.rb': `class NotesController < ApplicationController
  def preview = Note.first_step([Note.new(text: params[:text])])
  def update
    note = Note.find(params[:id])
    note.attributes = params.permit(:title)
  end
  def edit = @note = Note.first
  def show
    [@note].flatten.each { |note| raw(note.html) } # ! xss:low
  end
  def index
    [Note.first, Note.where(pinned: true)].flatten.each do |note|
      raw(note.html) # ok
      raw(note.title) # ! xss:medium
    end
  end
end`,
  }));

test('a key of the session that code computes may be any other', () =>
  expectFindings({
    'app/controllers/steps_controller.rb': `class StepsController < ApplicationController
  def update
    session["step_#{Time.now.to_i}"] = params[:answer]
    session[:name] = params[:name]
  end
  def show
    raw(session[:theme]) # ! xss:low
    raw(session[:name]) # ! xss:high
  end
end`,
  }));
