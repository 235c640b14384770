library: Rails' controllers, views and settings
packages: [Rails, ActionController, ActionView, ActionDispatch, ActiveSupport, ApplicationController]

names:
  Field: "{{text,hidden,password,email,url,search,number}_field,text_area,textarea,check_box,checkbox,radio_button}"
  # Such a controller is not called from a page with a session.
  NoForms: /api|hook|callback|oauth|omniauth|saml|oidc|inbound|request|stripe|paypal|slack|twilio|health|csp/i

remedies:
  xss: Leave out `raw` and `html_safe`. If the value must be HTML, pass it through `sanitize`.
  open-redirect: Call `redirect_to url_from(target) || root_path`, which allows only this site.
  template-injection: Render a template from a file, and give it the value in `locals`.
  csrf-disabled: "Keep `protect_from_forgery with: :exception`, and send the token with each form and request."
  insecure-cookie: "Pass `secure: true`, or set `config.force_ssl = true`."

sinks:
  - weakness: xss
    call: "{raw,safe_concat,ActiveSupport.SafeBuffer}"
    operand: 0
    fix: { title: Escape the value, replace: "/^raw\\b/", with: h }
  - weakness: xss
    call: "*.html_safe"
    operand: this
    fix: { title: Escape the value, replace: '/\.html_safe$/', with: "" }
  - { weakness: xss, call: render, when: [{ on: content_type, matches: /html/ }], operand: plain|body }
  - {
      weakness: xss,
      call: render,
      when: [{ on: 0|content_type, not: true }],
      operand: text,
      versions: { actionpack: "<5.1" },
    }
  - { weakness: xss, call: render, operand: js }
  - { weakness: xss, call: javascript_tag, operand: 0 }
  - { weakness: xss, call: content_tag, operand: 0, note: It is the name of the tag. }
  - { weakness: xss, call: content_tag, when: [{ on: 3, is: false }], operand: 1 }
  - {
      weakness: xss,
      call: "{simple_format,highlight}",
      when: [{ on: sanitize|2.sanitize, is: false }],
      operand: 0,
    }
  - { weakness: xss, call: truncate, when: [{ on: escape, is: false }], operand: 0 }
  - { weakness: xss, call: "{text_area,textarea}_tag", when: [{ on: escape, is: false }], operand: 1 }
  - weakness: xss
    call: "{link_to,button_to}"
    when: [{ on: 1, matches: /^(…|javascript:)/ }, { on: 1, named: <Model>, not: true }]
    operand: 1
    shallow: true
    unlessSafeFor: open-redirect
    severity: medium
    note: &starts It starts an address, which may then be a `javascript:` one.
    remedy: &schemes Allow only addresses that start with `https:` or `/`.
  - weakness: xss
    call: link_to_{if,unless}
    when: [{ on: 2, matches: /^(…|javascript:)/ }, { on: 2, named: <Model>, not: true }]
    operand: 2
    shallow: true
    unlessSafeFor: open-redirect
    severity: medium
    note: *starts
    remedy: *schemes
  - { weakness: template-injection, call: "{render,render_to_string}", operand: inline }
  - {
      weakness: template-injection,
      call: "{ERB,Erubi.Engine,Erubis.Eruby,Haml.Engine}",
      operand: 0,
      notFrom: [stored],
    }
  - { weakness: path-traversal, call: "{render,render_to_string}", operand: file }
  - weakness: path-traversal
    call: "{render,render_to_string}"
    when: [{ on: 0|template|partial|action, matches: /./ }]
    operand: 0|template|partial|action
    shallow: true
    notFrom: [stored]
    severity: medium
    confidence: medium
    note: It chooses the view, which may be one that is meant for other users.
    remedy: Choose the view from a fixed list.
  - weakness: open-redirect
    call: redirect_to
    when: [{ on: allow_other_host, is: true }]
    operand: 0
    shallow: true
  - weakness: open-redirect
    call: redirect_to
    when: [{ on: allow_other_host, not: true }, { on: 0, named: <Model>, not: true }]
    operand: 0
    shallow: true
    confidence: medium
    note: &refused With the defaults of Rails 7 or later, which are not read, another host is refused.
  - weakness: open-redirect
    call: redirect_back{,_or_to}
    when: [{ on: 0|fallback_location, named: <Model>, not: true }]
    operand: 0|fallback_location
    shallow: true
    notFrom: [stored]
    confidence: medium
    note: *refused
  - { weakness: secret-in-response, call: render, operand: json|plain|html|xml }
  - { weakness: stack-trace-exposure, call: render, operand: json|plain|html|text|xml }

misuses:
  - rule: csrf-disabled
    call: "{skip_before_action,skip_before_filter}"
    when:
      [
        { on: 0+, is: verify_authenticity_token },
        &all { on: only|if|unless, not: true },
        &forms { near: <NoForms>, not: true },
      ]
    confidence: medium
  - { rule: csrf-disabled, call: skip_forgery_protection, when: [*all, *forms], confidence: medium }
  - rule: csrf-disabled
    call: "{skip_before_action,skip_before_filter}"
    when: [{ on: 0+, is: verify_authenticity_token }, { on: only }, *forms]
    confidence: low
    note: It is turned off only for some actions, which may not rest on a session.
  - {
      rule: csrf-disabled,
      target: /^(allow_forgery_protection|default_protect_from_forgery)$/,
      is: false,
      path: <NotProduction>,
    }
  - {
      rule: debug-mode,
      target: /^consider_all_requests_local$/,
      is: true,
      path: /environments\/production\.rb$/,
    }
  - { rule: escaping-off, target: /^escape_html_entities_in_json$/, is: false, path: <NotProduction> }
  - {
      rule: unsafe-setting,
      target: /^permit_all_parameters$/,
      is: true,
      path: <NotProduction>,
      note: Every parameter can then be assigned to a model.,
      remedy: Remove the setting and call `permit`.,
    }
  - {
      rule: unsafe-setting,
      target: /^use_yaml_unsafe_load$/,
      is: true,
      path: <NotProduction>,
      confidence: low,
      note: A column can then hold objects of any class.,
      remedy: List the classes in `yaml_column_permitted_classes`.,
    }
  - {
      rule: unsafe-setting,
      target: /^cookies_serializer$/,
      is: marshal,
      note: Whoever learns the secret key can then run code.,
      remedy: "Use `:json`.",
    }
  - { rule: script-readable-cookie, call: "*.session_store", when: [{ on: httponly, is: false }] }
  - { rule: insecure-cookie, call: "*.session_store", when: [{ on: secure, is: false }] }
  - rule: mass-assignment
    call: $$framework.permit
    when: [{ on: 0, matches: "/(^| )(admin|is_admin|superuser|super_admin)( |$)/" }]
    confidence: low
    note: The caller may set a field that gives rights. That is right only if the caller has them.

models:
  - call:
      - "{h,html_escape,html_escape_once,escape_once,json_escape,sanitize,strip_tags,simple_format,highlight,truncate,j,escape_javascript}"
      - "{raw,content_tag,link_to,button_to,mail_to,image_tag,safe_join,render,render_to_string,options_for_select,link_to_if,link_to_unless}"
      - "{<Field>,select,label,submit,button}_tag"
      - "*.<Field>"
      - "{tag.{div,span,a,p,ul,ol,li,tr,td,th,b,i,em,strong,small,code,pre,h1,h2,h3,h4,img,meta,time,button,option},*.html_safe,*.sanitize,Sanitize.{fragment,clean},Loofah.*.scrub!}"
    sanitizes: [xss]
  - { call: "{t,translate}", when: [{ on: 0, matches: "/[_.]html$/" }], sanitizes: [xss] }
  - { call: "{time_ago_in_words,l,dom_id}", sanitizes: all }
  # What is no number comes back as it is. A column that is shown so holds one.
  - call: number_{to_currency,to_percentage,to_human,to_human_size,with_delimiter,with_precision}
    when: [{ on: 0, named: "{params,cookies}*", not: true }]
    sanitizes: all
  # It leaves out raw HTML unless it is told otherwise.
  - call: "{Commonmarker,CommonMarker}.{to_html,parse,render_html,render_doc}"
    when: [{ near: /^unsafe$/i, not: true }]
    sanitizes: [xss]
  # A route's helper gives an address of this site, with its values encoded.
  - { call: "{$$framework.address,url_from}", sanitizes: [open-redirect, ssrf, xss, header-injection] }
  # It gives a text back as it is.
  - { call: url_for, when: [{ on: 0 }], returns: 0 }
  - { call: url_for, when: [{ on: 0, not: true }], carries: host|protocol }
  # So `and return` after one always returns.
  - { call: "{head,render,redirect_to,redirect_back,redirect_back_or_to}", neverNull: true }

channels:
  - { name: view, call: $$framework.view, key: 0, sends: 1 }
  - { name: view, engines: [erb, haml], folder: views }

examples:
  app/controllers/application_controller.rb: |
    class ApplicationController < ActionController::Base
      before_action :set_theme
      skip_before_action :verify_authenticity_token # ! csrf-disabled
      helper_method :term
      private
      def set_theme = @theme = cookies[:theme]
      def term = params[:term]
    end
  app/controllers/admin/notes_controller.rb: |
    module Admin
      class NotesController < ApplicationController
        before_action :set_title, only: :show
        def show; end
        def edit
          @title = 'Edit'
          @query = params[:q]
          render :form, locals: { hint: params[:hint] }
        end
        def back
          redirect_to params[:to] # ! open-redirect
          redirect_to notes_path(q: params[:q]) # ok
          redirect_to url_for(params[:back]) # ! open-redirect
          redirect_to url_for(action: :show, q: params[:q]) # ok
          redirect_back fallback_location: params[:next] # ! open-redirect
          redirect_to "/notes/#{params[:id]}" # ok
          render inline: "<b>#{params[:q]}</b>" # ! template-injection
          render html: "<b>#{params[:q]}</b>" # ok
          render html: "<b>#{params[:q]}</b>".html_safe # ! xss
          render params[:page] # ! path-traversal
          params.require(:user).permit(:name, :admin) # ! mass-assignment
        end
        private
        def set_title
          @title = params[:title]
        end
      end
    end
  app/helpers/notes_helper.rb: |
    module NotesHelper
      def bold(text)
        "<b>#{text}</b>".html_safe # ! xss
      end
      def italic(text)
        "<i>#{h(text)}</i>".html_safe # ok
      end
    end
  app/views/admin/notes/show.html.erb: |
    <%= raw @title %> # ! xss
    <%= @title %> <%= sanitize @title %> <%= raw @other %> <%# raw @title %> # ok
    <%= bold(@title) %> <%= italic(@title) %>
    <script>find(<%= @title %>);</script> # ! xss
    <script>find('<%= j @title %>', <%= raw @title.to_json %>);</script> # ok
    <%= link_to 'Back', @title %> # ! xss
    <%= link_to @title do %>Back<% end %> # ! xss
    <%= link_to_if @open, 'Back', @title %> # ! xss
    <%= link_to 'Back', @title if @title.start_with?('https://') %> # ok
    <%= link_to 'Back', @title if @title.match?(/\Ahttps?:/) %> # ok
    <%= link_to 'Back', @title if @title.match?(/^https?:/) %> # ! xss
    <%= simple_format @title %> <%= truncate @title %> <%= raw t('.hello_html', name: @title) %> # ok
    <%= simple_format @title, {}, sanitize: false %> # ! xss
    <%= truncate @title, escape: false %> # ! xss
    <%= content_tag :p, @title, nil, false %> # ! xss
    <%= raw number_to_currency(params[:price]) %> # ! xss
    <%= form_with url: notes_path do |form| %>
      <%= render 'row', text: @title, label: 'Title', hint: params[:hint] %>
    <% end %>
  app/views/admin/notes/_row.html.erb: |
    <%== text %> # ! xss
    <%== label %> # ok
    <%== local_assigns[:hint] %> # ! xss
  app/views/admin/notes/form.html.haml: |
    %h1!= @title # ok
    - if @query
      %p.a{ title: @query }= @query # ok
      %p!= @query # ! xss
    - else
      = hint.html_safe # ! xss
    -# = raw @query
    %a{ href: @query } Back # ! xss
    :javascript
      find(#{@query}); // ! xss
      find('#{j @query}'); // ok
  app/views/layouts/application.html.erb: |
    <style><%= raw @theme %></style> # ! xss
    <%= term.html_safe %> # ! xss
    <%= yield %>
  config/environments/production.rb: |
    Rails.application.configure do
      config.consider_all_requests_local = true # ! debug-mode
    end
  config/environments/test.rb: |
    Rails.application.configure do
      config.action_controller.allow_forgery_protection = false # ok
    end
