"""Telling other languages from English."""
