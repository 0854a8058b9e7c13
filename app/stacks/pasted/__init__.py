"""Reads a pasted network. The text is parsed, and never run."""
