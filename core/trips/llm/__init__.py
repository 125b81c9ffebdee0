"""The trip engines that use a language model."""
