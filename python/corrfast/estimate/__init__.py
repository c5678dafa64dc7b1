"""From returns to matrices. Nothing here alters a return."""
