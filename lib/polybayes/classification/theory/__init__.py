"""What a rule costs under its own model: boundaries, exact risk, minimax, ROC and bounds."""
