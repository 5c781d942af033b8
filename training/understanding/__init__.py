"""Rebuilds the model that understands what no template matches."""
