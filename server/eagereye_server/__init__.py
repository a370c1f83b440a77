"""The language server and the command line: transport and presentation only."""
