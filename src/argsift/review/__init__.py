"""The local web app in which a person corrects and checks a map."""
