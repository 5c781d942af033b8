"""Spots "TOP FACE!" in a continuous stream."""
