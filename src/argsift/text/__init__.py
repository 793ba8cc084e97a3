"""Sentences, words and languages."""
