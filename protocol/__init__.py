"""rcssserver's messages, commands and log formats."""
