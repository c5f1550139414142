"""A text classifier that tells the groups apart. It imports scikit-learn, which is slow."""
