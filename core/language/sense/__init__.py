"""Common sense about activities: built in, remembered from the user, or asked of a model."""

from core.language.sense.built_in import guess

__all__ = ["guess"]
