"""What changed over time: periods, shares in each, and the items that rose or fell."""
