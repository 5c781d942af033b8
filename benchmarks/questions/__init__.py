"""How well questions about the evening are read."""
