"""Fits when a transcript may be given as what somebody said."""
