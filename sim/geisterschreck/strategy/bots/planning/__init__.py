"""What the hider and the planner work out before they decide."""
