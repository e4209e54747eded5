"""Documents made for people to read: pages, Markdown, mail, subtitles, DOCX and PDF."""
