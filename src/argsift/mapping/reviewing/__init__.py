"""Reviewing a stored map: the public class, its open folder, and learning from labels."""
