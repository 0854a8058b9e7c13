"""One module per view: a checked request goes in, and a trace of every step comes out."""
