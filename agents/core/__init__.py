"""What every layer needs: the games' descriptions, files, options and worker processes."""
