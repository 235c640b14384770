# src/languages/php/deployment/pages.ts picks the files that a server runs when they are asked for.
library: Plain pages

names:
  Denial: /unauthori[sz]ed|forbidden|not (allowed|authori[sz]ed|logged|signed)|(access|permission)[ _]denied|permission|(must|please) (be )?(log|sign)|\b40[13]\b/i

routing:
  name: PHP pages
  mentions: []
  handler: { parameters: [] }
  routers:
    - { name: php.Site, root: true, shared: true }
  controllers:
    - { on: php.Site, mappedAs: page }

context:
  - { read: "{$_GET,$_REQUEST}", gives: query }
  - { read: "{$_POST,$_FILES}", gives: body }
  - { read: $_COOKIE, gives: cookie }
  - of: "$_SESSION{,.*}"
    key: /^(current_?|session_?)?(user(_?(id|name|email))?|uid|id|email|login(_?(id|user))?|(is_?)?logged(_?in)?|auth(enticated)?|account(_?id)?|member(_?id)?)$/i
    gives: user
  - {
      of: "$_SESSION{,.*}",
      key: /^(user_?)?(role|level|type)$|^(is_?)?admin(_?(id|logged_?in))?$/i,
      gives: role,
    }
  - { of: $_SERVER, key: /^(PHP_AUTH_USER|HTTP_AUTHORIZATION|HTTP_X_API_KEY)$/, gives: credential }
  - { call: password_verify, gives: sign-in }

refusals:
  - { name: /^%redirect$/, diverts: true, throws: true }
  - { name: /^exit$/, when: [{ on: 0, matches: <Denial> }], denies: true, throws: true }
  - {
      name: /^(header|http_response_code)$/,
      when: [{ on: 0, matches: '/^(HTTP\S* )?40[13]\b/' }],
      denies: true,
      throws: true,
    }
  - { name: /^exit$/, ends: true }

examples:
  public/inc/session.php: |
    <?php
    session_start();
    if (!isset($_SESSION['user_id'])) { header('Location: /login.php'); exit; }
  public/index.php: |
    <html> // route ANY /index.php public
    <?= htmlspecialchars($_GET['name']) ?>
  public/notes.php: |
    <?php // route ANY /notes.php authenticated
    require 'inc/session.php';
    echo json_encode(mysqli_query($link, 'SELECT * FROM notes WHERE id = ' . (int) $_GET['id']));
    exit;
  public/count.php: |
    <?php // route ANY /count.php authenticated
    session_start();
    if (empty($_SESSION['user_id'])) exit;
    echo (int) $_GET['count'];
  public/admin/users.php: |
    <?php // route ANY /admin/users.php role
    require __DIR__ . '/../inc/session.php';
    if ($_SESSION['role'] !== 'admin') die('Access denied');
    echo '<p>Users</p>';
