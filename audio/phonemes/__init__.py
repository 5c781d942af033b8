"""Hears the sounds of speech, and weighs every expected phrase against them."""
