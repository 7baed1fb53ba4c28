"""Bots that ask the engine what each move does, and learn only what that is worth."""
