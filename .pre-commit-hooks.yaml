- id: eagereye
  name: eagereye
  description: Find TensorFlow and Keras mistakes in Python files and notebooks.
  entry: eagereye check --force-exclude
  language: python
  types_or: [python, jupyter]
  # eagereye spreads the files over the cores itself, and orders fixes across files.
  require_serial: true
  minimum_pre_commit_version: "2.9.2"
