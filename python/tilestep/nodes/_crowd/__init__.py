"""A crowd on a painted layer, drawn in one batch."""
