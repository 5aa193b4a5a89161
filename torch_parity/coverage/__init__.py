"""What is checked and what is not, computed from the installed torch and libtorch."""
