"""What each frontend offers, read from the installed torch and from libtorch's headers."""
