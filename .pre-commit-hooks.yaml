- id: cue-ledger-audit
  name: Audit the figures in Markdown
  description: Checks quoted figures against the ledger, or against the file given with --bindings.
  entry: cue-ledger audit
  language: python
  types: [markdown]
  require_serial: true # one process, so that --min-matched counts over all the files
