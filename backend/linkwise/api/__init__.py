"""What is built on the paper's steps: `Linker`, and a module or a package for each of its uses."""
