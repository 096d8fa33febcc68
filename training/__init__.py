"""Makes the reader's two networks from rendered pictures alone. See docs/reader.md. Not part of the product."""
