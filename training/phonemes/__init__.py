"""Trains the network that hears phonemes."""
