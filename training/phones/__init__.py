"""Trains the network that hears phones."""
