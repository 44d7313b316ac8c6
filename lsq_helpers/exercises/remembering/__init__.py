"""What a learner has done, kept in their own folder."""
