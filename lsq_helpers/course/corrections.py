"""What released lessons got wrong. Whoever holds only an earlier copy is told.

Add to the end of a lesson's list, and never take from it: a copy records how many it includes.
"""

from lsq_helpers.language import N_

CORRECTIONS = {
    "14_your_own_data.ipynb": [
        N_(
            "Lesson 14 has a correction. Its intervals were too narrow where the noise is unequal, "
            "the rows come in groups or they form a time series, and it missed an interaction in "
            "the penguins. If you used it on your own data, run the new version on them."
        )
    ],
}
