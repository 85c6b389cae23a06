"""What every model shares: input checks, limits, blocks of rows and validation splits."""
