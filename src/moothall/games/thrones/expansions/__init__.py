"""The scenarios of the three official expansions. Their other parts are modules."""
