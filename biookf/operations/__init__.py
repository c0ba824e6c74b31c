"""One typed function for each action. They never print or exit; front ends only translate."""
