"""Photos: kept out of sight as sent, made safe in a child process, read, and in time deleted."""
