"""Quick estimates of who is seen, for thousands of spots at once. They never decide a verdict."""
