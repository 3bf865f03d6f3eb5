"""Questions from the public, events and RSVPs."""
