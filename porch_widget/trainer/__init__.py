"""What a player should practise: their costliest habits, their progress and their puzzles."""
