"""UDP clients that join a server, and their transcripts."""
