"""The rules of a game and the notation of its tiles, boards and plays, in plain Python."""
