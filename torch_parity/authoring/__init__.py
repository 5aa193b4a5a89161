"""What a spec's author needs before anything is built. None of it needs a compiler."""
