- id: specdef
  name: specdef check
  description: Find faults in the defenses of monster stat blocks.
  entry: specdef check
  language: rust
  files: &bestiary '(?i)\.(md|markdown|txt|ya?ml|jsonc?|jsonl|ndjson|toml|csv|tsv|html?|xml)$'
  require_serial: true
- id: specdef-fmt
  name: specdef fmt
  description: Rewrite the defense notation in its canonical spelling.
  entry: specdef fmt
  language: rust
  files: *bestiary
  require_serial: true
