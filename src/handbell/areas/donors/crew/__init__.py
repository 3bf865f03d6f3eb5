"""The donors' agents. They read and draft. Nothing here may import what approves or sends."""
