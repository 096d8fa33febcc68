"""Makes the reader's three networks from rendered pictures alone. See docs/reader.md. Not part of the product."""
