"""Picture files in, grids of numbers out."""
