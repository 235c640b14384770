library: WordPress
packages: [WP_, wp_, wpdb]

names:
  Wpdb: "*wpdb"

remedies:
  sql-injection: Build the statement with `$wpdb->prepare`, with `%s`, `%d` or `%i` for each value.
  open-redirect: Use `wp_safe_redirect`.
  ssrf: Use `wp_safe_remote_get` or its like.
  xss: Write the value with `esc_html`, `esc_attr` or `esc_url`. If it must be HTML, use `wp_kses_post`.

sources:
  - call: "{<Request>,WP_REST_Request}.{get_param,get_params,get_json_params,get_body,get_body_params,get_query_params,get_url_params,get_header}"
  - { read: WP_REST_Request, key: '/^(?!(get|set|has|is)_)\w+$/' }
  - call: get_query_var
  - { call: get_search_query, when: [{ on: 0, is: false }] }
  # Without an address, these build on the one that was asked for.
  - { call: remove_query_arg, when: [{ on: 1, not: true }], safeFor: [open-redirect, ssrf, sql-injection] }
  # Any author of a post chooses these.
  - { call: shortcode_atts, kind: stored }

sinks:
  - { weakness: sql-injection, call: "<Wpdb>.{query,get_results,get_row,get_var,get_col}", operand: 0 }
  - { weakness: open-redirect, call: wp_redirect, operand: 0 }
  - { weakness: ssrf, call: "{wp_remote_{get,post,head,request,fopen}}", operand: 0 }
  - { weakness: xss, call: "{wp_die,_e}", operand: 0, shallow: true }
  - {
      weakness: xss,
      returnedBy: { functionName: /./ },
      when: [{ near: /^shortcode_atts$/ }, { on: 0, matches: /</ }],
      shallow: true,
    }
  - {
      weakness: path-traversal,
      call: ["{wp_delete_file,load_template}", "*wp_filesystem.{get_contents,put_contents,delete}"],
      operand: 0,
    }
  - weakness: mass-assignment
    call: "{update_option,add_option,delete_option}"
    when: [{ on: 0, matches: /^…$/ }]
    operand: 0
    severity: high
    note: The sender chooses which option is set, such as the role of new users.
    remedy: Choose the option's name from a fixed list.
  - { weakness: mass-assignment, call: "wp_{insert,update}_user", operand: 0, ownKeys: true, severity: high }

models:
  - { call: "{esc_html,esc_attr,esc_textarea,esc_xml}", carries: 0, sanitizes: xss, onlyInText: true }
  - call: "{wp_strip_all_tags,sanitize_text_field,sanitize_textarea_field}"
    carries: 0
    sanitizes: xss
    onlyInText: true
    leavesQuotes: true
  - { call: "{esc_html,esc_attr}", escapesQuotes: true }
  - { call: "{sanitize_text_field,sanitize_email}", sanitizes: [header-injection, log-injection] }
  - {
      call: "{esc_url,esc_url_raw,sanitize_url,esc_js,wp_json_encode,wp_kses,wp_kses_post,wp_kses_data,wp_filter_kses,wp_filter_nohtml_kses,sanitize_email,sanitize_user}",
      carries: 0,
      sanitizes: xss,
    }
  - { call: esc_sql, escapesQuotes: true }
  - { call: sanitize_sql_orderby, sanitizes: all }
  - { call: sanitize_file_name, sanitizes: [xss, path-traversal, header-injection], escapesQuotes: true }
  - { call: wp_validate_redirect, sanitizes: [open-redirect, ssrf] }
  - { call: "{admin,home,site,network_admin,plugins,rest}_url", sanitizes: [open-redirect, ssrf] }
  - { call: "<Wpdb>.prepare", wraps: 0 }
  - { call: "{apply_filters,shortcode_atts}", returns: 1 }
  - {
      call: "{__,_x,_n,esc_html__,esc_attr__,trailingslashit,untrailingslashit,wp_normalize_path,wpautop,do_shortcode}",
      carries: 0,
    }
  - { call: "{add,remove}_query_arg", when: [{ on: 1 }], carries: 0+ }
  - { call: validate_file, validates: { operand: 0, for: path-traversal, byNull: true } }
  - { call: is_email, validates: { operand: 0, for: <NotForBrowsers> } }
  # Keys, numbers, and what is looked up by them.
  - call:
      - "sanitize_{key,title,title_with_dashes,html_class,hex_color,mime_type}"
      - "{wp_parse_id_list,wp_verify_nonce,wp_create_nonce,wp_hash,checked,selected,disabled,number_format_i18n,date_i18n,size_format}"
      - "get_{post,posts,page,user_by,userdata,users,term,terms,term_by,category,comment,comments,permalink,the_title,post_type,post_status,post_type_object,taxonomy,edit_post_link,transient,site_option,attached_file,term_link,avatar}"
      - "wp_{get_attachment_{url,image,image_src,metadata},insert_post,update_post,insert_user,nonce_field,nonce_url,handle_upload,upload_dir}"
      - "{WP_Query,WP_User,WP_User_Query,wp_safe_remote_{get,post},<Wpdb>.{insert,update,delete,replace}}"
    sanitizes: all
  - { call: "{get_option,get_{post,user,term,comment}_meta}", sanitizes: all }
  - { call: "{wp_die,wp_send_json,wp_send_json_success,wp_send_json_error}", exits: true }
  - { call: register_rest_route, callback: [WP_REST_Request] }
  - { call: add_shortcode, callback: [stored, ""] }

channels:
  - { name: hook, call: do_action, key: 0, sends: 1+ }
  - { name: hook, call: add_action, key: 0, receives: callback }
  - { name: meta, call: "{update,add}_{post,user,term,comment}_meta", key: 1, sends: 2 }
  - { name: meta, call: "get_{post,user,term,comment}_meta", key: 1, receives: result }
  - { name: option, call: "{update,add}_option", key: 0, sends: 1 }
  - { name: option, call: get_option, key: 0, receives: result }

examples:
  plugin.php: |
    <?php
    add_action('wp_ajax_find', 'notes_find');
    function notes_find() {
      global $wpdb;
      $term = sanitize_text_field(wp_unslash($_POST['term']));
      $wpdb->get_results("SELECT * FROM {$wpdb->prefix}notes WHERE title = '$term'"); // ! sql-injection
      $wpdb->get_results($wpdb->prepare("SELECT * FROM {$wpdb->prefix}notes WHERE title = %s", $term)); // ok
      $wpdb->get_var($wpdb->prepare("SELECT 1 FROM a WHERE b = %s ORDER BY $term", 1)); // ! sql-injection
      $wpdb->query('DELETE FROM a WHERE id = ' . esc_sql($term)); // ! sql-injection
      $wpdb->query('DELETE FROM a WHERE id = ' . absint($term) . " OR b = '" . esc_sql($term) . "'"); // ok
      echo esc_html($_GET['a']), '<a href="', esc_url($_GET['b']), '">'; // ok
      echo "<b>$term</b>", '<input value="', esc_attr($term), '">'; // ok
      $field = '<input value="' . $term . '">';
      echo $field; // ! xss
      update_option($_POST['name'], 1); // ! mass-assignment
      update_post_meta(1, 'subtitle', $_POST['subtitle']);
      do_action('notes_found', $_GET['c']);
      wp_safe_redirect($_GET['to']); // ok
      wp_redirect($_GET['to']); // ! open-redirect
    }
    add_action('notes_found', function ($text) { echo $text; }); // ! xss
    function notes_title() { echo get_post_meta(1, 'subtitle', true); } // ! xss
    add_shortcode('note', 'notes_box');
    function notes_box($given) {
      $options = shortcode_atts(['color' => 'red'], $given);
      return '<div class="' . $options['color'] . '">'; // ! xss
    }
    class Api {
      function start() { register_rest_route('notes/v1', '/feed', ['callback' => [$this, 'feed']]); }
      function feed($given) { return wp_remote_get($given['url']); } // ! ssrf
    }
