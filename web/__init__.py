"""The page and the HTTP routes. Never holds a hidden roll."""
