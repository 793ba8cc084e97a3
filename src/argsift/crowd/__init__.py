"""Private. One label an item from crowd votes."""
