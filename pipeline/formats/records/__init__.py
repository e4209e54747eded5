"""Files with an article in each record. They are streamed, and so have no limit on their size."""
