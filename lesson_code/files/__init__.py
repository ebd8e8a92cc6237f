"""Tables and networks from other tools. A library is imported only once a file needs it."""
