"""What a learner calls in a notebook, and what they then see."""
