"""What a language model does for a map, if the user has one: docs/llm.md."""
