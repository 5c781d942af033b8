"""How well the host understands what people say to it."""
