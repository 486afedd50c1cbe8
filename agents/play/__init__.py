"""Team play without the ball, in goal and at restarts."""
