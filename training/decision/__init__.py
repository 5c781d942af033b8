"""Fits the numbers in audio/recognition/decision.json, on people whom the small network has not heard."""
