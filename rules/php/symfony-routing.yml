# src/languages/php/deployment/ reads the routes and the access control of YAML files.
library: Symfony's routes

names:
  Security: "Symfony.{Bundle.SecurityBundle.Security,Component.Security.Core.{Security,Authorization.AuthorizationCheckerInterface}}"
  IsGranted: "{Symfony.Component.Security.Http.Attribute,Sensio.Bundle.FrameworkExtraBundle.Configuration}.{IsGranted,Security}"
  Demands: "{<IsGranted>,<SymfonyController>.denyAccessUnlessGranted}"

routing:
  name: Symfony
  mentions: [Symfony\Component\Routing, Sensio\Bundle\FrameworkExtraBundle]
  container: symfony
  handler: { parameters: [] }
  parameters:
    - { annotation: Symfony.Component.Security.Http.Attribute.CurrentUser, gives: user }
    - { annotation: Symfony.Component.HttpKernel.Attribute.MapRequestPayload, gives: body }
    - { annotation: "Symfony.Component.HttpKernel.Attribute.MapQuery{Parameter,String}", gives: query }
  routers:
    - { name: symfony.Router, root: true, shared: true }
  controllers:
    - on: symfony.Router
      named: /^/
      root: { settings: [prefix] }
      paths: [{ annotation: <SymfonyRoute>, path: 0|path }]
      routes: [{ annotation: <SymfonyRoute>, methods: methods }]
    - { on: symfony.Router, mappedAs: symfony }

guards:
  - {
      call: <Demands>,
      when: [{ on: 0|attribute, matches: /^(PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY)$/ }],
      grants: nothing,
    }
  # Every user has `ROLE_USER` by custom.
  - {
      call: <Demands>,
      when: [{ on: 0|attribute, matches: '/^(is_granted\(.)?(IS_AUTHENTICATED\w*|ROLE_USER)(.\))?$/' }],
      grants: authenticated,
    }
  - { call: <Demands>, grants: role, roles: 0|attribute }
  - {
      call:
        [
          "<SymfonyController>.isCsrfTokenValid",
          "*{Request,request,RequestStack}.getSession",
          "*AuthenticationUtils.{getLastAuthenticationError,getLastUsername}",
        ],
      grants: nothing,
    }

context:
  - { call: "{<SymfonyController>,<Security>}.getUser", gives: user }
  - { call: "{<SymfonyController>,<Security>}.isGranted", gives: role }
  - { call: "*{Request,request}.query.{get,getString,getInt,getBoolean}", input: query }

refusals:
  - { name: /createAccessDeniedException$/, denies: true }
  - { name: /redirectToRoute$/, diverts: true }

tables:
  - { call: "*.getRepository", table: 0 }
  - { call: "*.getRepository().find", id: 0 }
  - { call: "*.getRepository().{findBy,findOneBy}", where: 0 }
  - { call: "Doctrine.*Repository.find", table: this, id: 0 }
  - { call: "Doctrine.*Repository.{findBy,findOneBy}", table: this, where: 0 }
  - { call: "Doctrine.*Manager{,Interface}.persist", table: 0, does: create }
  - { call: "Doctrine.*Manager{,Interface}.remove", table: 0, does: delete }

examples:
  config/routes.yaml: |
    api: { resource: ../src/Controller/Api/, type: attribute, prefix: /api }
    about: { path: /about, controller: App\Controller\PageController::about, methods: GET }
  config/packages/security.yaml: |
    security:
      access_control:
        - { path: ^/api/(ping|status)$, roles: PUBLIC_ACCESS }
        - { path: ^/api, roles: IS_AUTHENTICATED_FULLY }
        - { path: ^/admin/, roles: [ROLE_ADMIN] }
  src/Controller/PageController.php: |
    <?php
    namespace App\Controller;
    use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
    use Symfony\Component\Routing\Attribute\Route;
    use Symfony\Component\Security\Http\Attribute\IsGranted;
    class PageController extends AbstractController {
      public function about() {} // route GET /about public
      #[Route('/admin/users', methods: ['GET', 'POST'])] // route GET /admin/users role, POST /admin/users role
      #[Route('/people', methods: 'GET')] // route GET /people public
      public function users() {}
      #[Route(path: '/profile')] // route ANY /profile authenticated
      #[IsGranted('ROLE_USER')]
      public function profile() {}
      #[Route('/posts/{id}', methods: 'DELETE')] // route DELETE /posts/{id} role
      public function delete() { $this->denyAccessUnlessGranted('ROLE_EDITOR'); }
      #[Route('/report', methods: 'GET')] // route GET /report role
      public function report() { if (!$this->isGranted('ROLE_AUDITOR')) throw $this->createAccessDeniedException(); }
    }
  src/Controller/Api/StatusController.php: |
    <?php
    namespace App\Controller\Api;
    use Symfony\Component\Routing\Annotation\Route;
    class StatusController {
      /** @Route("/ping", methods={"GET"}) // route GET /api/ping public
       */
      public function ping() {}
      #[Route('/jobs', methods: ['GET'])] // route GET /api/jobs authenticated
      public function jobs() {}
    }
