"""How run.py makes .venv. This imports only the standard library, and is not part of the wheel."""
