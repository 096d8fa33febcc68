"""The referee: rules, the table, its store, the box and the command line."""
