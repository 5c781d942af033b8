"""Adapts Whisper base to short turns in noisy rooms."""
