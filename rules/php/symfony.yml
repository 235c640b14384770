library: Symfony and Doctrine
packages: [Symfony, Sensio, Doctrine]

names:
  Foundation: Symfony.Component.HttpFoundation
  SymfonyRequest: "{<Request>,<Foundation>.{Request,RequestStack.get{Current,Main}Request()},Illuminate.Http.Request}"
  SymfonyController: "Symfony.Bundle.FrameworkBundle.Controller.{AbstractController,Controller}"
  SymfonyRoute: "{Symfony.Component.Routing.{Attribute,Annotation},Sensio.Bundle.FrameworkExtraBundle.Configuration}.Route"
  QueryBuilder: "{Doctrine.{ORM,DBAL.Query}.QueryBuilder,*.createQueryBuilder(),?$qb,*ueryBuilder}{,.*}"

operations:
  - { does: look-up, method: "*", on: ["Doctrine.*", "*.getRepository()"] }

remedies:
  sql-injection: Write `:name` in the query, and give the value with `setParameter`. Choose column names from a fixed list.
  open-redirect: Use `redirectToRoute`, or allow only a path that starts with one `/`.
  xss: Render a template, or escape the value with `htmlspecialchars`.

sources:
  - call: <SymfonyRequest>.{{query,request,cookies,headers,getPayload()}.{get,getString,all},get,getContent,toArray,getQueryString}
  - { call: "<SymfonyRequest>.{getPathInfo,getRequestUri,getUri}", safeFor: <OwnAddress> }
  # A form's types and constraints are not read.
  - { call: "<SymfonyController>.createForm(){,.get()}.getData", checkedNear: /./, safeFor: mass-assignment }

parameters:
  - { functionAnnotation: <SymfonyRoute>, type: "?string", bare: true, stepWhen: ["{…}"] }
  - {
      functionAnnotation: <SymfonyRoute>,
      exceptType: "*",
      bare: true,
      name: '/^\$(?!request$)/',
      stepWhen: ["{…}"],
    }
  - annotation: Symfony.Component.HttpKernel.Attribute.Map{QueryParameter,QueryString,RequestPayload}

sinks:
  - weakness: sql-injection
    call:
      - "*.{createQuery,createNativeQuery,executeQuery,executeStatement,executeUpdate,andWhere,andHaving,addOrderBy}"
      - "{Doctrine.DBAL.Connection,<Connection>}.{fetchAllAssociative,fetchAssociative,fetchOne,fetchFirstColumn,fetchAllKeyValue,query,exec,prepare}"
      - <QueryBuilder>.{where,orWhere,having,groupBy,orderBy,select,addSelect}
    when: [{ on: 0, named: "*.expr()*", not: true }]
    operand: 0
    shallow: true
  - {
      weakness: sql-injection,
      call: "<QueryBuilder>.{orderBy,addOrderBy}",
      when: [{ near: /^createQueryBuilder$|^QueryBuilder$/ }],
      operand: 1,
    }
  - {
      weakness: xss,
      call: "<Foundation>.Response{,.setContent}",
      when: [{ near: /^content-type$/i, not: true }],
      operand: 0|content,
    }
  - {
      weakness: open-redirect,
      call: [<Foundation>.RedirectResponse, <SymfonyController>.redirect],
      operand: 0|url,
    }
  - {
      weakness: path-traversal,
      call: [<Foundation>.BinaryFileResponse, <SymfonyController>.file],
      operand: 0|file,
    }

models:
  - call:
      - <SymfonyController>.{render,renderView,json,generateUrl,redirectToRoute,createForm,getParameter}
      - <Foundation>.JsonResponse
      - Symfony.Component.{Routing.*.generate,String.Slugger.*.slug,PasswordHasher.*.{hash,hashPassword},Uid.{Uuid,Ulid}.fromString}
    sanitizes: all

channels:
  - { name: twig, call: "<SymfonyController>.{render,renderView,renderForm}", key: 0, sends: 1 }
  - {
      name: twig,
      returnedBy:
        {
          functionAnnotation: "{Symfony.Bridge.Twig.Attribute,Sensio.Bundle.FrameworkExtraBundle.Configuration}.Template",
        },
      key: annotation,
    }
  - { name: session, call: "*{getSession(),SessionInterface}.set", key: 0, sends: 1 }
  - { name: session, call: "*{getSession(),SessionInterface}.get", key: 0, receives: result }

examples:
  src/Controller/PostController.php: |
    <?php
    namespace App\Controller;
    use App\Repository\PostRepository;
    use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
    use Symfony\Component\HttpFoundation\{Request, Response};
    use Symfony\Component\Routing\Attribute\Route;
    class PostController extends AbstractController {
      public function __construct(private readonly PostRepository $posts) {}
      #[Route('/posts/{name}/{page}')]
      public function list(Request $request, string $name, int $page): Response {
        $this->posts->search($request->query->get('q'), $request->query->getInt('size'));
        if ($page) return new Response("<b>$page</b>"); // ok
        if (rand()) return $this->redirect($request->get('next')); // ! open-redirect
        return $this->render('post/list.html.twig', ['name' => $name]);
      }
      /** @Route("/old/{name}", methods={"GET"}) */
      public function old($name) {
        return new Response("<b>$name</b>"); // ! xss
      }
    }
  src/Repository/PostRepository.php: |
    <?php
    namespace App\Repository;
    class PostRepository extends \Doctrine\ORM\EntityRepository {
      public function search(string $term, $size) {
        $this->createQueryBuilder('p')->where('p.title = :t')->setParameter('t', $term)->andWhere("p.size = $size"); // ok
        $this->createQueryBuilder('p')->where("p.title = '$term'"); // ! sql-injection
        $this->getEntityManager()->createQuery("SELECT p FROM Post p WHERE p.title = '$term'"); // ! sql-injection
      }
    }
  templates/post/list.html.twig: |
    {{ name|raw }} # ! xss
