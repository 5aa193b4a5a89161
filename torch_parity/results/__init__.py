"""The results file, what changed between two of them, and the gate's rule."""
