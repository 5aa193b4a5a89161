"""The subcommands of `torch-parity`. Each is a module here that defines `command`."""
