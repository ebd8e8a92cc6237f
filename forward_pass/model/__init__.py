"""Gets the language model's published files, and writes what `lesson_code.language` reads."""
