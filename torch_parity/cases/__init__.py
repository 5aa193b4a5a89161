"""Turns specs into calls with real tensors, and derives variants of them."""
