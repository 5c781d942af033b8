"""How well real people are heard, in measured rooms and among real talkers."""
