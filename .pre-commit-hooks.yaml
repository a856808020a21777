# The hooks are given every file of a commit, and `--as-walk` picks those that a walk would read.
- id: specdef
  name: specdef check
  description: Find faults in the defenses of monster stat blocks.
  entry: specdef check --as-walk
  language: rust
  require_serial: true
- id: specdef-fmt
  name: specdef fmt
  description: Rewrite the defense notation in its canonical spelling.
  entry: specdef fmt --as-walk
  language: rust
  require_serial: true
