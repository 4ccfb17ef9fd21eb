"""The programs that render segmentation masks: pybullet, which is the referee, and the quicker Embree."""
