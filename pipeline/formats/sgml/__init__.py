"""SGML and XML, read by a scanner that keeps offsets, so that tags can be spliced into the original."""
