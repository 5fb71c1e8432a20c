"""For teachers: keys, and a folder of hand-ins turned into marks. docs/marking.md describes it."""
