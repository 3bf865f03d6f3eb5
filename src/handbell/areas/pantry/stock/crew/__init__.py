"""The Storekeeper, who takes Ask Handbell's requests about stock."""
