"""What people run: the commands, the service, the page, the ladder and the benchmark."""
