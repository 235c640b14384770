# From GitHub's documentation of workflow syntax, contexts, events and secure use.
library: GitHub Actions
names:
  PrivilegedTrigger:
    [pull_request_target, workflow_run, issue_comment, issues, discussion, discussion_comment]
  ScriptField: [run, with.script, with.inlineScript]
  OutsiderText:
    - /^github\.(head_ref|event)$/
    - /^github\.event\.(issue|pull_request|discussion|comment|review|review_comment|answer)(\.(title|body))?$/
    - /^github\.event\.changes\.(title|body)\.from$/
    - /^github\.event\.pull_request\.head\.(ref|label|repo\.(default_branch|description|homepage))$/
    - /^github\.event\.workflow_run\.(head_branch|display_title|head_repository\.description|pull_requests\.[^.]+\.head\.ref)$/
    - /^github\.event\.(workflow_run\.head_commit|head_commit|commits\.[^.]+)(\.(message|(author|committer)\.(name|email)))?$/
    - /^github\.event\.(commits|pages|pages\.[^.]+\.(page_name|title)|forkee\.(description|homepage))$/
  OutsideCode:
    - /^github\.(head_ref|event\.pull_request\.(head\.(sha|ref|repo\.full_name)|merge_commit_sha))$/
    - /^github\.event\.workflow_run\.(head_(sha|branch|commit\.id|repository\.full_name)|pull_requests\..*head)/
    - /^github\.event\.(number|(issue|pull_request)\.number)$/
    - /^(steps|needs)\.[\w-]+\.outputs\.(.*\.)?(pr[_-]?)?head[._-]?(sha|ref)$/
  Gate: /label|author_association|head\.repo\.(full_name|fork)|head_repository|\.merged|user\.login|workflow_run\.event *(== *'push'|!= *'pull_request')|needs\.[\w-]+\.outputs/
  RunsProject: /(^|[\s(])(\.\/\S|[\w-]+\/[\w\/.-]+\.sh\b|(deno|ruby|php|pipenv|mix|sbt|ant|bazel|task|just|source|eslint|jest|pre-commit|npm|npx|yarn|pnpm|bun|make|cmake|mvn|gradle|pip3?|poetry|uv|tox|pytest|python3?|node|go|cargo|dotnet|bundle|rake|composer|bash|sh|terraform|docker)(\s|$))/
  BuildingAction: /^\.\/|build|test|gradle|maven|install|goreleaser|pre-commit|cypress|chromatic/
  FetchesPull: /^(gh pr checkout|git (fetch|pull) .*pull\/|git (checkout|switch) .*(head[._](sha|ref|branch)))/i
  Unpinned: /^([^0-9a-f]|.{0,39}$|.{41,70}$)/

infrastructure:
  - weakness: workflow-injection
    resource: github.step
    each: expressions
    where: { field: <ScriptField>, gives: <OutsiderText>, $.triggers: <PrivilegedTrigger> }
    severity: critical
    note: Anyone can start this workflow, and it has the repository’s secrets.
  - weakness: workflow-injection
    resource: github.step
    each: expressions
    where:
      {
        field: <ScriptField>,
        gives: <OutsiderText>,
        $.triggers: pull_request,
        $not: { $.triggers: [push, workflow_call] },
        $.job.runs-on: /^(ubuntu|windows|macos)-/,
      }
    severity: medium
    note: For a fork’s pull request, this job has no secrets and a token that only reads.
  - weakness: workflow-injection
    resource: github.step
    each: expressions
    where: { field: <ScriptField>, gives: <OutsiderText> }
  - weakness: workflow-injection
    resource: github.step
    each: expressions
    where:
      field: <ScriptField>
      gives: /^(github\.event\.)?inputs\.|^github\.(ref|ref_name|event\.(client_payload\..*|release\.(name|body|tag_name)))$|^steps\.[\w-]+\.outputs\.\w*(changed|modified|added)_files$/
    severity: low
    confidence: low
    note: The text comes from the workflow’s caller, or is the name of a branch or a file. It matters if an outsider can choose it.
  - weakness: workflow-injection
    resource: github.{workflow,job,step}
    where: { env.ACTIONS_ALLOW_UNSECURE_COMMANDS: true }
    note: This lets any line that a step prints set variables for the steps after it.
    remedy: Remove the variable, and write to $GITHUB_ENV or $GITHUB_PATH.
  - weakness: workflow-injection
    resource: github.step
    where:
      commands: /\$.*>> *"?\$\{?GITHUB_(ENV|PATH)/
      triggers: <PrivilegedTrigger>
      $any:
        - expressions: { field: /^env\./, gives: /\.(body|message)$/ }
        - earlier.action: /download-artifact$/
          commands: /\$\((cat|<) .*GITHUB_(ENV|PATH)/
    confidence: medium
    note: An outsider’s text may be written to the environment of later steps, where a line break in it sets any variable.
    remedy: Check the value against a strict pattern, and pass it on through $GITHUB_OUTPUT.

  - weakness: untrusted-checkout
    resource: github.step
    where:
      expressions: { field: [with.ref, with.repository], gives: <OutsideCode> }
      action: actions/checkout
      triggers: [pull_request_target, issue_comment]
      $any: &builds [{ later.commands: <RunsProject> }, { later.action: <BuildingAction> }]
      $not: &gated
        $any:
          [
            { job.environment: {} },
            { "{if,job.if}": <Gate> },
            { workflow.on.pull_request_target.types: labeled },
            { workflow.on.workflow_run.branches: {} },
          ]
    note: The steps after this one build or run the pull request’s code.
  - weakness: untrusted-checkout
    resource: github.step
    where:
      expressions: { field: [with.ref, with.repository], gives: <OutsideCode> }
      action: actions/checkout
      triggers: workflow_run
      $any: *builds
      $not: *gated
    severity: high
    confidence: medium
    note: The job builds the commit of an earlier run, and does not test that it came from this repository.
    remedy: Run the job only if `github.event.workflow_run.head_repository.full_name` is `github.repository`.
  - weakness: untrusted-checkout
    resource: github.step
    where:
      commands: <FetchesPull>
      triggers: <PrivilegedTrigger>
      "{commands,later.commands}": <RunsProject>
      $not: *gated
    severity: high
    note: The job fetches the pull request’s code, and then builds or runs something.
  - weakness: untrusted-checkout
    resource: github.step
    where:
      expressions: { field: [with.ref, with.repository], gives: <OutsideCode> }
      action: actions/checkout
      triggers: <PrivilegedTrigger>
    severity: medium
    confidence: low
    note: The job has a condition or an approval, or no later step is known to run the code.
  - weakness: untrusted-checkout
    resource: github.step
    where: { commands: <FetchesPull>, triggers: <PrivilegedTrigger> }
    severity: medium
    confidence: low
    note: This fetches the pull request as it is now, which may be newer than what someone approved.

  - weakness: workflow-trigger
    resource: github.{job,step}
    where:
      if: /github\.(triggering_)?actor *== *'[\w-]+\[bot\]'/
      triggers: [pull_request_target, workflow_run]
      $not: { if: /pull_request\.user\.login/ }
    severity: medium
    note: The actor is whoever last acted, and an outsider can make a bot act on their own pull request.
    remedy: Test `github.event.pull_request.user.login`.
  - weakness: workflow-trigger
    resource: github.job
    where: { "runs-on.{,labels}": self-hosted, triggers: [pull_request, pull_request_target] }
    note: If the repository is public, a pull request can run code on your own machine, and stay there.
  - weakness: workflow-trigger
    resource: github.workflow
    where:
      triggers: [pull_request_target, workflow_run]
      permissions: null
      jobs.*: { permissions: null }
    note: It runs for pull requests from forks, with the secrets and the repository’s default token.

  - weakness: workflow-permissions
    resource: github.{workflow,job}
    where: { permissions: write-all, triggers: <PrivilegedTrigger> }
    severity: high
    note: Anyone can start this workflow.
  - weakness: workflow-permissions
    resource: github.{workflow,job}
    where: { permissions: write-all }
  - weakness: workflow-permissions
    resource: github.workflow
    where:
      permissions.{contents,actions,packages,id-token,deployments,pages,pull-requests,issues,attestations}: write
      $not: { jobCount: 1 }
      jobs.*: { permissions: null }
    severity: low
    note: All jobs inherit the right to write.

  - weakness: leaked-build-secret
    resource: github.{workflow,job,step}
    each: expressions
    where: { gives: secrets }
    severity: high
    note: This hands over every secret of the repository and the organisation.
  - weakness: leaked-build-secret
    resource: github.job
    where: { secrets: inherit, action: "/^[^.]/", version: <Unpinned> }
    confidence: medium
    note: A workflow of another repository, which can change, gets every secret.
  - weakness: leaked-build-secret
    resource: github.step
    each: commands
    where:
      .: /^(echo|printf) [^|>]*\$\{\{ *secrets\.[^|>]*\| *(base64( -w ?0)?|rev|xxd( -p)?|od [^|>]*|sed [^|>]*|fold[^|>]*)$/
    severity: high
    note: The log hides a secret only as it is, and this prints it in another form.
  - weakness: leaked-build-secret
    resource: github.step
    each: commands
    where:
      .: /^(echo|printf) [^|>]*\$\{\{ *secrets\.[\w-]+ *\}\}[^|>]*$/
      $not: { .: "/::add-mask::/" }
    severity: low
    note: This prints a secret, and relies on the log to hide it.
  - weakness: leaked-build-secret
    resource: github.step
    where:
      with.path: /^(\.\/?|\$\{\{ *github\.workspace *\}\}\/?)$/
      action: actions/upload-artifact
      $any: [{ with.include-hidden-files: true }, { version: '/^v[123]\b/' }]
      earlier: { action: actions/checkout, $not: { with.persist-credentials: false } }
    note: The artifact holds `.git/config`, where the checkout may have left its token.
    remedy: "Upload only the build’s output, and check out with `persist-credentials: false`."

  - weakness: unpinned-action
    resource: github.{job,step}
    where: { version: <Unpinned>, $not: { action: /^(actions|github)\// } }
    once: action
  - weakness: unpinned-action
    resource: github.{job,step}
    where: { version: <Unpinned>, action: /^(actions|github)\// }
    once: action
    severity: info
    confidence: low
    note: The action is GitHub’s own, so it matters mostly where a policy asks that all be pinned.

examples:
  .github/workflows/comment.yml: |
    on: [issue_comment, pull_request_target] # ! workflow-trigger:low
    env:
      TITLE: ${{ github.event.issue.title }}
      ACTIONS_ALLOW_UNSECURE_COMMANDS: true # ! workflow-injection:high
    jobs:
      greet:
        runs-on: [self-hosted, linux] # ! workflow-trigger:low
        outputs:
          said: ${{ steps.read.outputs.said }}
        steps:
          - run: |
              echo "$TITLE" # ok
              echo "${{ env.TITLE }}" # ! workflow-injection:critical
              echo ${{ github.event.issue.number }} ${{ contains(github.event.comment.body, 'x') }} # ok
              echo ${{ github.event.issue.title == 'a' && 'b' || 'c' }} # ok
              echo ${{ format('{0}', github.event['comment'].body) }} # ! workflow-injection:critical
          - uses: actions/github-script@v7 # ! unpinned-action:info?
            with:
              script: console.log(`${{ github.event.comment.body }}`) # ! workflow-injection:critical
          - id: read
            env:
              SAID: ${{ github.event.comment.body }} # ok
            run: |
              echo "said=$SAID" >> "$GITHUB_OUTPUT"
              echo "SAID=$SAID" >> "$GITHUB_ENV" # ! workflow-injection:high
      build:
        permissions: write-all # ! workflow-permissions:high
        if: github.actor == 'dependabot[bot]' # ! workflow-trigger:medium
        steps:
          - run: echo ${{ needs.greet.outputs.said }} # ! workflow-injection:critical
          - uses: actions/checkout@v4 # ! unpinned-action:info?
            with:
              ref: ${{ github.event.pull_request.head.sha }} # ! untrusted-checkout:critical
          - run: gh pr checkout "$NUMBER" # ! untrusted-checkout:high
          - run: npm ci
      approved:
        environment: review
        steps:
          - uses: actions/checkout@v4
            with:
              ref: refs/pull/${{ github.event.number }}/merge # ! untrusted-checkout:medium?
          - run: gh pr checkout "$NUMBER" # ! untrusted-checkout:medium?
          - run: make
      base:
        steps:
          - uses: actions/checkout@v4
            with:
              ref: ${{ github.event.pull_request.base.sha }} # ok
          - run: make
  .github/workflows/test.yml: |
    on:
      pull_request:
    permissions:
      contents: write # ! workflow-permissions:low
    jobs:
      test:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
            with:
              ref: ${{ github.event.pull_request.head.sha }} # ok
          - run: npm test -- ${{ github.head_ref }} # ! workflow-injection:medium
          - uses: some/linter@v2 # ! unpinned-action:low
          - uses: some/linter@v3 # ok
          - uses: other/tool@0123456789abcdef0123456789abcdef01234567 # ok
          - uses: ./.github/actions/own # ok
          - env:
              ALL: ${{ toJSON(secrets) }} # ! leaked-build-secret:high
              ONE: ${{ secrets.KEY }} # ok
            run: |
              echo "${{ secrets.KEY }}" | base64 # ! leaked-build-secret:high
              echo "${{ secrets.KEY }}" # ! leaked-build-secret:low
              echo "${{ secrets.KEY }}" | base64 -d > key.pem # ok
              echo "${{ secrets.KEY }}" | docker login --password-stdin # ok
          - uses: actions/upload-artifact@v4 # ! unpinned-action:info?
            with:
              path: . # ! leaked-build-secret:medium
              include-hidden-files: true
      release:
        permissions: write-all # ! workflow-permissions:medium
        uses: other/flows/.github/workflows/release.yml@main # ! unpinned-action:low
        secrets: inherit # ! leaked-build-secret:medium
  .github/workflows/after.yml: |
    on: workflow_run
    permissions: {}
    jobs:
      build:
        steps:
          - uses: actions/checkout@v4
            with:
              ref: ${{ github.event.workflow_run.head_sha }} # ! untrusted-checkout:high
          - run: make
  tools/notify/action.yml: |
    runs:
      using: composite
      steps:
        - shell: bash
          run: >
            notify
            "${{ github.event.head_commit.message }}" # ! workflow-injection:high
            "${{ inputs.channel }}" # ! workflow-injection:low?
