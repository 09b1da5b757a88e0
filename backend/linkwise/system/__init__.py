"""What any program needs of the machine: files, signals, processes and services."""
