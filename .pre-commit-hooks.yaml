- id: cue-ledger-audit
  name: Audit the figures in Markdown
  description: Checks quoted figures against the ledger, or against the file given with --bindings.
  entry: cue-ledger audit
  language: python
  # A figure goes stale when its value changes, while its page stays as it was.
  always_run: true
  pass_filenames: false
