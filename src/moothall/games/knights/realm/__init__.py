"""Time and rule: the calendar, Tasks and Domains."""
