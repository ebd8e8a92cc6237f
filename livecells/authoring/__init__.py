"""The Markdown extension: turns a page's fences into cells, exercises and questions."""
