"""The widgets. One front end draws them all, from the snapshots that their scenes write."""
