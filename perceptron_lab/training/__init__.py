"""What the models in models.py call. Nothing here imports them back."""
