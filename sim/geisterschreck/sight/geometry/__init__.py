"""Lines of sight among the pieces, in compiled code. Importing numba is slow, so a plain look never comes here."""
