"""A real language model, EleutherAI's Pythia-14M, in NumPy."""

from .loading import language_model
from .model import Guess, LanguageModel, Reading

__all__ = ["Guess", "LanguageModel", "Reading", "language_model"]
