"""Answers questions about the evening, from what each game says has happened in it."""
