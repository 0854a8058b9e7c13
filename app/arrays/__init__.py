"""Reading the arrays that people paste or drop. Nothing here runs their text."""
