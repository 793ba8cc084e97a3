"""The models that judge and compare texts: their protocols, their folders and how they run."""
