"""boardspace."""
