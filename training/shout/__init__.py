"""Rebuilds the two small networks in audio/shout/ from synthetic speech."""
