"""The web app, a layer over `Review`."""
