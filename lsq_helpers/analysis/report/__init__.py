"""An analysis in words and figures."""
