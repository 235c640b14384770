# src/languages/php/lower/wordpress-routes.ts adds the calls that start with `%`, with each endpoint's path.
library: WordPress's actions, routes and pages

routing:
  name: WordPress
  mentions:
    [add_action, register_rest_route, add_menu_page, add_submenu_page, add_options_page, add_management_page]
  handler: { parameters: [WP_REST_Request] }
  middleware: { parameters: [WP_REST_Request], continues: by-true }
  routers:
    - { name: wordpress.Site, root: true, shared: true }
  routes:
    - { call: "{%action,%publicAction,%adminPage}", on: wordpress.Site, path: 0, handlers: 1 }
    - { call: "%restRoute", on: wordpress.Site, path: 0, handlers: 1, methods: 2, guards: 3 }

guards:
  - { call: ["%action", auth_redirect], grants: authenticated }
  - { call: ["%publicAction", __return_true], grants: public }
  - { call: "%adminPage", grants: role, roles: 2 }
  # A nonce says where a request comes from, and not who may make it.
  - { call: "{check_ajax_referer,check_admin_referer,wp_verify_nonce}", grants: nothing }
  - { call: "%signedIn", grants: authenticated }

context:
  - { call: "{is_user_logged_in,get_current_user_id}", gives: user }
  - { call: "{current_user_can,user_can,is_super_admin}", gives: role }

refusals:
  - { name: /^(wp_send_json_error|wp_nonce_ays)$/, throws: true }
  - { name: /^wp_die$/, when: [{ on: 0 }], throws: true }
  - { name: "/^(wp_die|wp_send_json(_success)?)$/", ends: true }
  - name: /^(wp_die|wp_send_json_error|WP_Error)$/
    when: [{ on: 0+, matches: <Denial> }]
    denies: true
  - { name: /^WP_Error$/ }

tables:
  - { call: "<Wpdb>.insert", table: 0, does: create, values: 1 }
  - { call: "<Wpdb>.update", table: 0, does: update, values: 1, where: 2 }
  - { call: "<Wpdb>.delete", table: 0, does: delete, where: 1 }

examples:
  notes.php: |
    <?php
    /* Plugin Name: Notes */
    class Notes {
      const SPACE = 'notes/v1';
      function __construct() {
        add_action('wp_ajax_notes_list', [$this, 'all']); // route ANY /wp-admin/admin-ajax.php?action=notes_list authenticated
        add_action('wp_ajax_notes_find', [$this, 'all']);
        add_action('wp_ajax_nopriv_notes_find', [$this, 'all']); // route ANY /wp-admin/admin-ajax.php?action=notes_find public
        add_action('admin_post_notes_clear', [$this, 'clear']); // route ANY /wp-admin/admin-post.php?action=notes_clear role
        add_action('wp_ajax_notes_drop', [$this, 'drop']); // route ANY /wp-admin/admin-ajax.php?action=notes_drop role
        add_action('wp_ajax_notes_mark', [$this, 'mark']); // route ANY /wp-admin/admin-ajax.php?action=notes_mark authenticated
        add_action('wp_ajax_notes_sort', [$this, 'sort']); // route ANY /wp-admin/admin-ajax.php?action=notes_sort role
        add_action('admin_menu', function () {
          add_menu_page('Notes', 'Notes', 'manage_options', 'notes', [$this, 'all']); // route ANY /wp-admin/admin.php?page=notes role
        });
      }
      function routes() {
        register_rest_route(self::SPACE, '/notes/(?P<id>\d+)', [
          ['methods' => WP_REST_Server::READABLE, 'callback' => [$this, 'all'], 'permission_callback' => '__return_true'], // route GET /wp-json/notes/v1/notes/{id} public
          ['methods' => 'DELETE', 'callback' => [$this, 'all'], 'permission_callback' => fn () => current_user_can('delete_posts')], // route DELETE /wp-json/notes/v1/notes/{id} role
        ]);
        register_rest_route('notes/v1', 'mine', ['callback' => [$this, 'all'], 'permission_callback' => 'is_user_logged_in']); // route GET /wp-json/notes/v1/mine authenticated
      }
      function all() { check_ajax_referer('notes'); wp_send_json_success([]); }
      function drop() { if (!current_user_can('manage_options')) wp_die(); delete_option('notes'); wp_die(); }
      function mark() { if (!current_user_can('manage_options')) { update_option('asked', 1); wp_die(); } wp_die(); }
      function sort() { if (!current_user_can('manage_options')) wp_die('', '', ['response' => 400]); update_option('order', 1); }
      function clear() {
        if (!current_user_can('manage_options')) wp_die('Sorry, you are not allowed to do that.');
        wp_die();
      }
    }
