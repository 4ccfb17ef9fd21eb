"""What furniture can do, in any hall: its rests, its hollows, and the joints of two pieces.

All of it follows from the shapes alone, is worked out when it is first asked for, and is kept for the process's life.
"""
