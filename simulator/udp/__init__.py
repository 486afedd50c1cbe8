"""The simulator as a UDP server that speaks rcssserver's protocol."""
