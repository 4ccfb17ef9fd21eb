"""The only code that knows pybullet. Its interface is pieces, poses and millimetres."""
