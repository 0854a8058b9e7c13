"""What a class takes home from a scene: a script and a worksheet."""
