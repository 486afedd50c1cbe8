"""Team files and their typed settings."""
