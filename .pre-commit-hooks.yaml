- id: permlens
  name: Check agent policies with Permlens
  entry: permlens check --fail-on warning .
  language: golang
  pass_filenames: false
  # A policy's files can have any name, and a deleted one matters too.
  always_run: true
