"""What bokf asks of other machines, and only when told to."""
