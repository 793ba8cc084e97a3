"""Private. Tables and documents as users save them."""
