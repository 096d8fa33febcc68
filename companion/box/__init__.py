"""The box's buttons, dial and lights. docs/buttons.md is their manual."""
