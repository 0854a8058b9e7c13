"""Which usual mistake, if any, explains a student's answer."""
