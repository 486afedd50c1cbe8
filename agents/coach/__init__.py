"""The online coach's decisions, whichever server it is on."""
