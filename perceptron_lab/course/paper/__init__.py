"""Worksheets to print, and their keys. Each lesson's questions are in its worksheet.py."""
