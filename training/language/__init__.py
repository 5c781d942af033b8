"""Fits the line between English and other languages."""
