"""What `import kernel_geometry` offers. docs/python.md says which of it is promised."""
