"""What makes this site the Forward Pass lesson: its theme and its MkDocs hooks."""

from pathlib import Path

# The folder that holds forward_pass, lesson_code and livecells, in a checkout or once installed.
PACKAGES = Path(__file__).parents[1]
