- id: pollux
  name: Pollux
  description: Finds the security flaws and secrets that a commit brings in.
  language: node
  entry: pollux security --staged --runtime none
  args: [--fail-on, high]
  # Pollux asks git what is staged. A commit that only deletes a file can open a flaw too.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
