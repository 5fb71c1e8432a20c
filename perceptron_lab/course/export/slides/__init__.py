"""A deck for each lesson and for the 90-minute route, from the notebook and its teaching notes."""
