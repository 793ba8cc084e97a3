"""Private. One label per item from crowd votes."""
