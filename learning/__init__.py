"""Q-learners, decision trees and their model files."""
