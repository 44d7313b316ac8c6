"""What a careful analyst would notice."""
