"""From a table to intervals: kinds, cases, design, solved, blocking, leave_out."""
