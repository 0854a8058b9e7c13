"""A live class: the one thing that the server holds from one request to the next."""
